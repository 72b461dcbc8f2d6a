#include <random>

#include "post/attachment.h"
#include "post/media.h"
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

TEST_CASE("a cart becomes a GIF with no file in between") {
  const runtime::Program program("::_::cls()pset(t()*8%16,9,7)flip()goto _", {});
  const Attachment made = make_attachment(program, {}, facts_of(Platform::Postcart), {});
  CHECK(made.loop.method == loop::Method::Exact);
  CHECK(made.animation.frames == 60);
  CHECK(made.animation.bytes.starts_with("GIF89a"));
}

TEST_CASE("a cart that plays once drops frames, not its start, to fit a GIF") {
  const runtime::Program program("for i=0,499 do pset(i%128,i/128,7) flip() end", {});
  const Attachment made =
      make_attachment(program, {}, facts_of(Platform::X), {.format = Format::Gif});
  CHECK(made.compromise == Compromise::LowerRate);
  CHECK(made.animation.fps == 15);
  CHECK(made.loop.start == 0);
}

}  // namespace
}  // namespace tcart::post
