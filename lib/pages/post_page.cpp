#include "pages/post_page.h"

#include <fmt/core.h>

#include "pages/page.h"

namespace tcart::pages {
namespace {

constexpr std::string_view kPostStyle = R"css(
main { max-width: 36rem; }
.card, .card > * + * { margin-top: .75rem; }
.row { justify-content: space-between; }
.pixels { display: block; width: 100%; }
.card pre { max-height: none; }
label { display: block; }
textarea { display: block; width: 100%; box-sizing: border-box; font: inherit; }
)css";

constexpr std::string_view kPostScript = R"js(
const alt = document.querySelector("textarea");
alt.oninput = () => {
  document.querySelector("#alt [data-copy]").dataset.copy = encodeURIComponent(alt.value);
};
)js";

// The bytes are in the address itself, so no server can guess at their encoding.
std::string download_link(const PostPreview::Post& post) {
  std::string address = "data:text/plain;charset=utf-8,";
  for (const char byte : post.text) address += fmt::format("%{:02X}", static_cast<uint8_t>(byte));
  return fmt::format(R"(<a class="button" download="{0}" href="{1}">Save {0}</a>)",
                     escape(post.file), address);
}

std::string media_elements(const PostPreview& preview) {
  const std::string file = url(preview.media_file);
  const std::string media =
      preview.media_is_video
          ? fmt::format(R"(<video class="pixels" src="{}" poster="{}" autoplay loop muted )"
                        "playsinline controls></video>",
                        file, url(preview.still_file))
          : fmt::format(R"(<img class="pixels" src="{}" alt="{}">)", file,
                        escape(preview.alt_text));
  return fmt::format(R"({}
<p>Attach <a href="{}" download><strong>{}</strong></a> <span class="muted">{}</span></p>
<div id="alt"><label>Alt text: say what it shows, for those who cannot see it
<textarea rows="3">{}</textarea></label>
<p>{}</p></div>
)",
                     media, file, escape(preview.media_file), escape(preview.media_summary),
                     escape(preview.alt_text), copy_button(preview.alt_text, "Copy the alt text"));
}

std::string post_card(const PostPreview& preview, size_t index) {
  const PostPreview::Post& post = preview.posts[index];
  const size_t count = preview.posts.size();
  const bool fits = preview.limit == 0 || post.length <= preview.limit;
  return fmt::format(
      "<article class=\"card\">\n{}<pre>{}</pre>\n"
      "<div class=\"row\"><span>{} {}</span><span class=\"{}\">{}{}</span></div>\n{}</article>\n",
      count > 1 ? fmt::format("<h2>Post {} of {}</h2>\n", index + 1, count) : "", escape(post.text),
      copy_button(post.text, "Copy the text"), download_link(post), fits ? "good" : "bad",
      post.length, preview.limit > 0 ? fmt::format(" / {}", preview.limit) : "",
      index == 0 ? media_elements(preview) : "");
}

}  // namespace

std::string post_page(const PostPreview& preview) {
  const std::string heading = fmt::format("{} on {}", preview.name, preview.platform);
  std::string page =
      page_start(heading, kPostStyle) + fmt::format("<h1>{}</h1>\n", escape(heading));
  for (const std::string& warning : preview.warnings)
    page += fmt::format("<p class=\"bad\">{}</p>\n", escape(warning));
  if (preview.posts.size() > 1) {
    page +=
        fmt::format("<p>Readers paste the posts into PICO-8 in order, with {} between them.</p>\n",
                    preview.needs_tight_joins ? "nothing" : "a line end or nothing");
  }
  for (size_t index = 0; index < preview.posts.size(); ++index) page += post_card(preview, index);
  page += "<ul>\n";
  for (const PostPreview::Link& link : preview.files) {
    page += fmt::format("<li><a href=\"{}\">{}</a>: {}</li>\n", url(link.file), escape(link.file),
                        escape(link.label));
  }
  if (!preview.run_address.empty()) {
    page += fmt::format("<li><a href=\"{}\">Run it in PICO-8 Education Edition</a></li>\n",
                        escape(preview.run_address));
  }
  return page + "</ul>\n" + page_end(kPostScript);
}

}  // namespace tcart::pages
