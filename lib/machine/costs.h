#pragma once

#include <algorithm>

#include "machine/machine.h"
#include "machine/work.h"

namespace tcart::machine {

// How many pixels two cycles pay for.
inline constexpr int kFilledPixelsPerStep = 16;
inline constexpr int kTracedPixelsPerStep = 2;
inline constexpr int kSpritePixelsPerStep = 1;

// PICO-8 charges for work in whole steps of two cycles, and for one step at least. Its clipping
// can leave a negative amount, which is free.
constexpr Cycles work_cycles(int work, int work_per_step) {
  const int steps = work / work_per_step;
  return steps < 0 ? 0 : 2 * Cycles{std::max(1, steps)};
}

inline void charge_work(Machine& machine, int work, int work_per_step) {
  machine.clock.charge(work_cycles(work, work_per_step));
}

// A narrow fill costs next to no cycles, but takes as long for each row as a wide one.
inline void charge_fill(Machine& machine, int pixels, int rows) {
  charge_work(machine, pixels, kFilledPixelsPerStep);
  add_work(machine.clock, Operation::PaintedRow, std::clamp(rows, 0, std::max(pixels, 0)));
}

}  // namespace tcart::machine
