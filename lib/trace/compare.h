#pragma once

#include <optional>
#include <vector>

#include "trace/trace.h"

namespace tcart::trace {

// How far apart two carts may start and still count as the same.
struct Tolerance {
  Ticks shift = 0;       // One may run this much ahead of the other.
  Ticks lead_in = 0;     // Pictures before this tick are not compared,
  Ticks slow_start = 0;  // nor for up to this much longer, if the first cart's start is slow.
};

// Two frames at 30 fps, which is what a change of main loop can cost.
inline constexpr Tolerance kMovedStart{.shift = 4, .lead_in = 4, .slow_start = 4};
// A driven cart is judged by its turns, and its set-up has none.
inline constexpr Tolerance kDrivenStart{.shift = 4, .lead_in = 4, .slow_start = INT16_MAX};

// Nearest first, so that the smallest shift that fits is the one reported.
std::vector<Ticks> shifts_within(Tolerance tolerance);

struct Difference {
  // Error: only one of them stops with an error, or they stop at different times.
  enum class Kind : uint8_t { Picture, Sound, Saved, Event, Error };

  Kind kind = Kind::Picture;
  Ticks tick = 0;  // Of the second cart.
  size_t event =
      0;  // For Event: the index of the first that differs. One cart may have none there.
};

struct Comparison {
  std::optional<Difference> difference;
  // How much later the second cart shows each picture, or did until the difference.
  Ticks shift = 0;
  Trace second;  // Up to the first difference.
};

// Runs `second` in the trial that `first` was recorded in, stopping at the first difference.
Comparison compare(const Trace& first, const runtime::Program& second, const Trial& trial,
                   Tolerance tolerance = {});

// The share of its budget that the heaviest frame took, leaving the set-up aside.
double peak_load(const Trace& trace);
// Whether the second run has room in every frame, or else is no closer to overrunning than the
// first.
bool keeps_pace(const Trace& first, const Trace& second);

}  // namespace tcart::trace
