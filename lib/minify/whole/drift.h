#pragma once

#include <span>

#include "minify/whole/frame_loop.h"

namespace tcart::minify {

enum class Repeats : uint8_t {
  Unknown,
  BetweenOverflows,  // A multiple of t() overflows, after an hour or more, and the loop jumps
                     // there.
  Always,
};

// Whether a frame is sure to do what it did a period ago, given that the memory is as it was then,
// and that t() and the carried variables have moved on by these steps. If so, the same holds of the
// next frame, and so for ever.
Repeats prove_period(const FrameLoop& loop, Fix clock_step, std::span<const Fix> carried_steps,
                     const Facts& facts);

}  // namespace tcart::minify
