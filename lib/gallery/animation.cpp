#include "gallery/animation.h"

#include <fmt/core.h>

#include <algorithm>

#include "image/animation.h"
#include "loop/clip.h"

namespace tcart::gallery {
namespace {

constexpr int kGifFps = 30;
constexpr runtime::Ticks kUsualLength = 4 * runtime::kTicksPerSecond;

// The search runs for minutes of cart time. A cart that fails that late still has a start to show.
loop::Loop loop_if_any(const runtime::Program& program, const runtime::Settings& settings) {
  try {
    return loop::find_loop(program, settings);
  } catch (const CartError&) {
    return {};
  }
}

}  // namespace

Animation animate(const runtime::Program& program, const archive::Rules& rules) {
  const loop::Loop found = loop_if_any(program, rules.settings);
  const bool loops = found.kind != loop::Kind::None;
  runtime::Ticks length = rules.length.value_or(kUsualLength);
  if (found.ending == loop::Ending::Costly) length = std::min(length, found.watched);
  const int frames = std::max(1, length * kGifFps / runtime::kTicksPerSecond);
  const loop::Clip clip =
      loops ? loop::clip_of(found, kGifFps) : loop::Clip{.frames = frames, .fps = kGifFps};

  Animation animation;
  const double seconds = double(clip.frames) / clip.fps;
  animation.caption = loops ? fmt::format("{:.3g} s {} loop", seconds, loop::name_of(found.kind))
                            : fmt::format("first {:.3g} s, no loop", seconds);
  if (found.kind == loop::Kind::Exact && clip.frames == 1) animation.caption = "still picture";
  const auto writer = image::gif_writer([&](std::string_view bytes) { animation.gif += bytes; },
                                        {.fps = clip.fps, .threads = 1});
  loop::play(program, rules.settings, clip, [&](const Frame& frame) { writer->add(frame); });
  writer->finish();
  return animation;
}

}  // namespace tcart::gallery
