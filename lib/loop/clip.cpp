#include "loop/clip.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "loop/dissolve.h"

namespace tcart::loop {
namespace {

using PictureSink = std::function<void(const Frame&)>;

// Long enough for a cart to get through its set-up and choose a rate.
constexpr Ticks kSettlingTicks = 6;

void sample(const runtime::Program& program, const runtime::Settings& settings, const Clip& clip,
            int count, const PictureSink& on_picture) {
  int given = 0;
  const runtime::Observer observer{.on_tick = [&](const runtime::Tick& tick) {
    if (tick.index == clip.tick_of(given)) {
      on_picture(tick.frame);
      ++given;
    }
    return runtime::Flow::Continue;
  }};
  const runtime::Outcome outcome = run(program, settings, clip.tick_of(count - 1) + 1, observer);
  if (outcome.error && given < count) throw CartError(*outcome.error);
}

// The opening frames are held back, and fade in over those that follow the clip.
void play_dissolve(const runtime::Program& program, const runtime::Settings& settings,
                   const Clip& clip, const PictureSink& on_picture) {
  const int overlap = clip.overlap();
  std::vector<Frame> opening, following;
  int index = 0;
  sample(program, settings, clip, clip.frames + overlap, [&](const Frame& frame) {
    if (index < overlap || index >= clip.frames) {
      (index < overlap ? opening : following).push_back(frame);
    } else {
      on_picture(frame);
    }
    ++index;
  });
  dissolve(following, opening);
  std::for_each(opening.begin(), opening.end(), on_picture);
}

void play_ping_pong(const runtime::Program& program, const runtime::Settings& settings,
                    const Clip& clip, const PictureSink& on_picture) {
  if (clip.frames > kLongestPingPong) {
    throw InputError(fmt::format("a ping-pong loop can have at most {} frames each way, not {}",
                                 kLongestPingPong, clip.frames));
  }
  std::vector<Frame> shown;
  shown.reserve(clip.frames);
  sample(program, settings, clip, clip.frames,
         [&](const Frame& frame) { on_picture(shown.emplace_back(frame)); });
  for (int index = clip.frames - 2; index > 0; --index) on_picture(shown[index]);
}

}  // namespace

void Clip::check_limits() const {
  if (start + int64_t{frames} * kTicksPerSecond / fps > kLatestTick) {
    throw InputError("that would end more than an hour after the cart starts, which is the limit");
  }
}

Clip clip_of(const Loop& loop, int fps) {
  // A short exact loop is repeated until it lasts a whole number of frames at this rate.
  const Ticks whole = std::lcm(loop.length, kTicksPerSecond / std::gcd(kTicksPerSecond, fps));
  const bool repeat = loop.kind == Kind::Exact && loop.method != Method::Marked &&
                      loop.method != Method::Once && !loop.footage && loop.frames() > 1 &&
                      whole <= kUsualLongest;
  const Ticks length = repeat ? whole : loop.length;
  const Join join = loop.method == Method::Dissolve   ? Join::Dissolve
                    : loop.method == Method::PingPong ? Join::PingPong
                                                      : Join::Cut;
  return {loop.start, std::max(1, (length * fps + kTicksPerSecond / 2) / kTicksPerSecond), fps,
          join, loop.footage};
}

int native_fps(const runtime::Program& program, const runtime::Settings& settings) {
  int fps = 30;
  run(program, settings, kSettlingTicks, {.on_tick = [&](const runtime::Tick& tick) {
        fps = tick.fps;
        return runtime::Flow::Continue;
      }});
  return fps;
}

void play(const runtime::Program& program, const runtime::Settings& settings, const Clip& clip,
          const PictureSink& on_picture) {
  clip.check_limits();
  if (clip.footage) {
    for (int frame = 0; frame < clip.frames; ++frame)
      on_picture((*clip.footage)[frame * clip.footage->size() / clip.frames]);
    return;
  }
  switch (clip.join) {
    case Join::Cut: return sample(program, settings, clip, clip.frames, on_picture);
    case Join::Dissolve: return play_dissolve(program, settings, clip, on_picture);
    case Join::PingPong: return play_ping_pong(program, settings, clip, on_picture);
  }
}

}  // namespace tcart::loop
