#pragma once

#include <optional>
#include <string>

#include "json.h"
#include "loop/retime.h"
#include "media_options.h"
#include "platforms/platform.h"

// --fix, for `loop` and `post`.
namespace tcart::cli {

// No longer than a GIF that the platform takes.
loop::Search within_frames(loop::Search search, const platforms::PlatformFacts& platform);

// `found` is the cart's own loop, which is not exact. If nothing works, this says why.
std::vector<loop::Retiming> search_for_fixes(const Subject& subject, const loop::Loop& found,
                                             loop::Search search);

Cart fixed_cart(const Cart& cart, const loop::Retiming& retiming);

// A heading, then a line for each change.
std::string retiming_text(const Cart& cart, const loop::Retiming& retiming);

Json json_of(const loop::Loop& found);
Json json_of(const Cart& cart, const loop::Retiming& retiming);

}  // namespace tcart::cli
