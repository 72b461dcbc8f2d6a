#pragma once

#include <algorithm>
#include <functional>

#include "loop/loop.h"

namespace tcart::loop {

// A clip ends within an hour of the cart's start.
inline constexpr Ticks kLatestTick = 60 * 60 * kTicksPerSecond;
// In frames. They are held in memory for the way back.
inline constexpr int kLongestPingPong = 3600;

// How the end of a clip meets its start.
enum class Join {
  Cut,
  Dissolve,  // What follows the clip fades out over its start.
  PingPong,  // Forwards, then backwards.
};

// A stretch of a cart's time, sampled evenly.
struct Clip {
  Ticks start = 0;
  int frames = 0;
  int fps = 30;
  Join join = Join::Cut;
  Footage footage = {};  // Takes the place of a run.

  Ticks tick_of(int frame) const { return start + frame * kTicksPerSecond / fps; }
  // How many pictures play() gives.
  int pictures() const { return join == Join::PingPong && frames > 2 ? 2 * frames - 2 : frames; }
  // A dissolve starts this many frames in, and ends on those.
  int overlap() const { return join == Join::Dissolve ? std::min(frames / 2, fps * 3 / 2) : 0; }
  // Throws InputError if it ends too late.
  void check_limits() const;
};

// The loop at another rate. For a GIF, give at most image::kMaxGifFps; 30 is smoothest.
Clip clip_of(const Loop& loop, int fps);

// The rate that the cart aims for as it starts: 30 or 60.
int native_fps(const runtime::Program& program, const runtime::Settings& settings);

// Runs the cart and gives the clip's pictures in order. Throws CartError if the cart fails, and
// InputError if the clip is past a limit.
void play(const runtime::Program& program, const runtime::Settings& settings, const Clip& clip,
          const std::function<void(const Frame&)>& on_picture);

}  // namespace tcart::loop
