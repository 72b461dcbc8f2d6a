#pragma once

#include "analysis/facts.h"

namespace tcart::minify {

// Rules assume that code does not fail, takes no time that matters, and reads its operands from
// left to right. Gives the program with the statements that break this marked as kept:
// - what may fail inside a coroutine, since the cart goes on after that;
// - a loop that does nothing but take time;
// - a read of a local that a call in the same statement assigns, since Lua may read it afterwards.
// Those of the first two sorts are barriers as well. A builtin's name that is such a local is
// pinned.
analysis::Tree with_barriers(const analysis::Facts& facts);

}  // namespace tcart::minify
