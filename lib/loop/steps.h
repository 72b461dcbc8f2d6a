#pragma once

#include <optional>

#include "loop/seam.h"

// Holds the jump at a loop's seam against the steps within the loop. Unlike seam.h, this needs to
// know nothing of what would have come next.
namespace tcart::loop {

// Whether it is no larger than the loop's large steps, of which there is one in fifty.
bool is_like_a_step(const Reel& reel, const Cut& cut);

// How many times larger it is than the steps beside it.
double spike(const Reel& reel, const Cut& cut);

// The distance between two pictures, in the reel's mean steps.
double in_steps(const Reel& reel, const Signature& a, const Signature& b);

// How much the picture changes in `lag` frames, on average.
double movement(const Reel& reel, const Cut& cut, int lag);

// A cart that keeps cutting to another picture can loop at one of its own cuts.
std::optional<Cut> cut_between_scenes(const Reel& reel, int longest);

}  // namespace tcart::loop
