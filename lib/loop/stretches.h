#pragma once

#include <vector>

#include "loop/seam.h"

namespace tcart::loop {

// A few stretches to replay, the best first: those after which the picture is most like it was, and
// changes in the same places. Lengths are in frames. With `shortest` 0, they are worth watching.
// The work allowed would run the cart for about `affordable` frames.
std::vector<Cut> promising_stretches(const Reel& reel, int shortest, int longest,
                                     double affordable);

}  // namespace tcart::loop
