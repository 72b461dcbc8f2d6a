#pragma once

#include <string>
#include <string_view>

// The parts of the static pages that tcart writes. A page loads nothing from the network.
namespace tcart::pages {

// Any bytes as text, for an element or a quoted attribute.
std::string escape(std::string_view text);

// A relative file path as a URL, for a quoted attribute.
std::string url(std::string_view path);

// A button that copies exactly `text`, and says that it has.
std::string copy_button(std::string_view text, std::string_view label = "Copy");

// Everything up to the content of <main>, with the shared style and then `extra_style`. It has:
//   .grid    a responsive grid of cards     .card    a raised box      .row   a wrapping row
//   .pixels  a square, unsmoothed picture   .muted  .good  .bad        pre    wrapped source
//   .button  a link that looks like a button
std::string page_start(std::string_view title, std::string_view extra_style = {});

// Everything after the content of <main>, with the copy buttons' script and then `extra_script`.
std::string page_end(std::string_view extra_script = {});

}  // namespace tcart::pages
