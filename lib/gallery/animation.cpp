#include "gallery/animation.h"

#include <fmt/core.h>

#include <algorithm>

#include "image/animation.h"
#include "loop/choice.h"
#include "loop/clip.h"

namespace tcart::gallery {
namespace {

constexpr int kGifFps = 30;
constexpr runtime::Ticks kUsualLength = 4 * runtime::kTicksPerSecond;

// The search runs for minutes of cart time. A cart that fails that late still has a start to show.
loop::Loop loop_to_show(const runtime::Program& program, const archive::Rules& rules) {
  try {
    loop::Loop chosen = loop::choose_loop(program, rules.settings);
    if (chosen.method == loop::Method::Dissolve && rules.length) {
      chosen.start = 0;
      chosen.length = std::min(*rules.length, chosen.watched);
    }
    return chosen;
  } catch (const CartError&) {
    return {.length = rules.length.value_or(kUsualLength)};
  }
}

std::string caption_of(const loop::Loop& chosen, const loop::Clip& clip) {
  const double seconds = double(clip.frames) / clip.fps;
  switch (chosen.method) {
    case loop::Method::Once: return fmt::format("{:.3g} s, played once", seconds);
    case loop::Method::Cut: return fmt::format("first {:.3g} s, no loop", seconds);
    default:
      return clip.frames == 1 ? "still picture"
                              : fmt::format("{:.3g} s {} loop", seconds, name_of(chosen.method));
  }
}

}  // namespace

Animation animate(const runtime::Program& program, const archive::Rules& rules) {
  const loop::Loop chosen = loop_to_show(program, rules);
  const loop::Clip clip = loop::clip_of(chosen, kGifFps);
  Animation animation;
  animation.caption = caption_of(chosen, clip);
  const auto writer = image::gif_writer([&](std::string_view bytes) { animation.gif += bytes; },
                                        {.fps = clip.fps, .threads = 1});
  loop::play(program, rules.settings, clip, [&](const Frame& frame) { writer->add(frame); });
  writer->finish();
  return animation;
}

}  // namespace tcart::gallery
