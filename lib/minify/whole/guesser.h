#pragma once

#include "base/rom.h"
#include "minify/search.h"

namespace tcart::minify {

// If the search's program loops, applies the guesses that leave every frame of the loop as it is,
// with about this much work. Gives whether there were any.
bool apply_guesses(Search& search, const Rom& rom, Visits limit);

}  // namespace tcart::minify
