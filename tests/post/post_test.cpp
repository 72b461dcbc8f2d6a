#include <random>

#include "post/media.h"
#include "post/page.h"
#include "support/catch.h"

namespace tcart::post {
namespace {

using image::Format;
using platforms::Platform;

TEST_CASE("each platform takes its own lengths") {
  const auto takes = [](Platform platform, Format format, int frames) {
    return takes_length(facts_of(platform).media, format, frames, 30);
  };
  CHECK(takes(Platform::X, Format::Gif, 350));
  CHECK_FALSE(takes(Platform::X, Format::Gif, 351));
  CHECK_FALSE(takes(Platform::X, Format::Mp4, 141 * 30));
  CHECK(takes(Platform::Bluesky, Format::Gif, 3000));
  CHECK(takes(Platform::Mastodon, Format::Gif, 3000));
}

TEST_CASE("media shrinks until the platform takes it") {
  std::vector<Frame> frames(3);
  std::mt19937 random(1);
  for (uint8_t& pixel : frames[1].pixels) pixel = random() % 16;
  CHECK(&best_still(frames) == &frames[1]);

  platforms::MediaLimits limits = facts_of(Platform::Mastodon).media;
  const auto fitted = [&] {
    return encode_within(limits, Format::Gif, {frames}, 9).value_or(Media{});
  };
  const Media largest = fitted();
  CHECK(largest.side == 7 * 128);
  limits.gif_bytes = static_cast<int64_t>(largest.bytes.size()) - 1;
  CHECK(fitted().side == 6 * 128);
  limits.gif_bytes = 100;
  CHECK(fitted().bytes.empty());
  limits = facts_of(Platform::X).media;
  CHECK(fitted().side == 8 * 128);
}

TEST_CASE("the author's text stays text on the page") {
  Preview preview;
  preview.title = preview.text = preview.media_file = "\"><b>";
  preview.warnings = {"<b>"};
  const std::string page = preview_page(preview);
  CHECK(page.find("<b>") == std::string::npos);
  CHECK(page.find("&gt;&lt;b&gt;</pre>") != std::string::npos);
  CHECK(page.find("5 / 280") != std::string::npos);
}

}  // namespace
}  // namespace tcart::post
