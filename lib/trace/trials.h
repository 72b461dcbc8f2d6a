#pragma once

#include <cstdint>
#include <vector>

#include "trace/trace.h"

namespace tcart::trace {

// Presses every button and sweeps the mouse, at uneven intervals.
runtime::InputScript random_input(Ticks length, uint32_t seed);

// The first is a plain start that runs for `length`. The others are shorter, and vary the seed,
// the starting screen, the controls and the clock.
std::vector<Trial> standard_trials(Ticks length);

}  // namespace tcart::trace
