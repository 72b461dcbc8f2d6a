#include "post/bundle.h"

#include <fmt/core.h>

#include "cart/save.h"
#include "image/png.h"
#include "pages/post_page.h"

namespace tcart::post {
namespace {

// The readable source goes in the cartridge, if it fits there.
std::optional<File> cartridge(Cart cart, const Frame& still) {
  cart.label = still;
  try {
    return File{"post.p8.png", "the whole cart, which PICO-8 loads", encode_p8_png(cart)};
  } catch (const DoesNotFit&) {
    return std::nullopt;
  }
}

std::string run_address(const Cart& cart, const std::string& code) {
  try {
    return education_link({cart.name, code});
  } catch (const DoesNotFit&) {
    return {};
  }
}

}  // namespace

std::vector<File> bundle(const Cart& cart, const std::string& name, const TextRequest& request,
                         const Text& text, const Attachment& attachment) {
  const platforms::PlatformFacts& platform =
      facts_of(platforms::platform_named(request.minify.target));
  const Media& media = attachment.animation;
  pages::PostPreview preview;
  preview.name = name;
  preview.platform = platform.title;
  preview.limit = request.minify.limit;
  preview.needs_tight_joins = text.needs_tight_joins;
  preview.media_file = fmt::format("post.{}", name_of(media.format));
  preview.media_is_video = media.format == image::Format::Mp4;
  preview.media_summary = fmt::format("{}, {}x{}, {}", length_text(media.frames, media.fps),
                                      media.side, media.side, size_text(media.bytes.size()));
  preview.still_file = "still.png";
  preview.alt_text = "A looping pixel animation, drawn by PICO-8 from the code in this post.";
  preview.run_address = run_address(cart, text.code);
  preview.warnings = text.faults;
  preview.warnings.insert(preview.warnings.end(), text.warnings.begin(), text.warnings.end());

  std::vector<File> files;
  const size_t count = text.posts.size();
  const std::string form = fmt::format("{}{}", text.minified ? "minified" : "as written",
                                       text.data_length > 0 ? ", with its data" : "");
  if (count > 1) files.push_back({"post.txt", "the whole text, " + form, text.whole});
  for (size_t at = 0; at < count; ++at) {
    const int length = text_length(platform.platform, text.posts[at]);
    const std::string label =
        count > 1 ? fmt::format("post {} of {}", at + 1, count) : "the text, " + form;
    const std::string limit = preview.limit > 0 ? fmt::format(" / {}", preview.limit) : "";
    files.push_back({count > 1 ? fmt::format("post-{}.txt", at + 1) : "post.txt",
                     fmt::format("{}: {}{}", label, length, limit), text.posts[at]});
    preview.posts.push_back({text.posts[at], files.back().name, length});
  }
  const size_t texts = files.size();
  files.push_back({preview.media_file, "attach this: " + preview.media_summary, media.bytes});
  files.push_back({preview.still_file, "a still",
                   image::encode_png(attachment.still, media.side / kScreenSize)});
  if (std::optional<File> file = cartridge(cart, attachment.still))
    files.push_back(std::move(*file));
  for (size_t at = texts + 1; at < files.size(); ++at)
    preview.files.push_back({files[at].label, files[at].name});
  files.push_back({"preview.html", "open this to see the post and copy it", post_page(preview)});
  return files;
}

}  // namespace tcart::post
