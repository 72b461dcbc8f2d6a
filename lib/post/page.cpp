#include "post/page.h"

#include <fmt/core.h>

#include "pages/page.h"

namespace tcart::post {
namespace {

using pages::escape;
using pages::url;

constexpr std::string_view kStyle =
    "main{max-width:36rem}.card>*+*{margin-top:.75rem}.row{justify-content:space-between}"
    ".pixels{display:block;width:100%}.card pre{max-height:none}";

std::string media_element(const Preview& preview) {
  if (preview.media_is_video) {
    return fmt::format(
        R"(<video class="pixels" src="{}" poster="{}" autoplay loop muted playsinline controls>)"
        "</video>\n",
        url(preview.media_file), url(preview.still_file));
  }
  return fmt::format("<img class=\"pixels\" src=\"{}\" alt=\"What {} draws\">\n",
                     url(preview.media_file), escape(preview.title));
}

}  // namespace

std::string preview_page(const Preview& preview) {
  const platforms::PlatformFacts& facts = facts_of(preview.platform);
  const int length = text_length(preview.platform, preview.text);
  const std::string heading = fmt::format("{} on {}", preview.title, facts.title);
  std::string page = pages::page_start(heading, kStyle);
  page += fmt::format("<h1>{}</h1>\n", escape(heading));
  for (const std::string& warning : preview.warnings) {
    page += fmt::format("<p class=\"bad\">{}</p>\n", escape(warning));
  }
  page += fmt::format(
      "<article class=\"card\">\n<pre>{}</pre>\n"
      "<div class=\"row\">{}<span class=\"{}\">{} / {}</span></div>\n"
      "{}<p class=\"muted\">{}</p>\n</article>\n<ul>\n",
      escape(preview.text), pages::copy_button(preview.text, "Copy the text"),
      length <= facts.text_limit ? "good" : "bad", length, facts.text_limit, media_element(preview),
      escape(preview.media_summary));
  for (const Link& link : preview.files) {
    page += fmt::format("<li><a href=\"{}\">{}</a>: {}</li>\n", url(link.file), escape(link.file),
                        escape(link.label));
  }
  if (!preview.play_address.empty()) {
    page += fmt::format("<li><a href=\"{}\">Run it in PICO-8 Education Edition</a></li>\n",
                        escape(preview.play_address));
  }
  return page + "</ul>\n" + pages::page_end();
}

}  // namespace tcart::post
