#pragma once

#include <array>

#include "analysis/tree/node.h"
#include "analysis/tree/symbols.h"

namespace tcart::minify {

using namespace analysis;

// The length of the shortest literal for a number, with a minus sign if that is shorter.
int number_length(Fix value);

// Predicts the length that syntax::print_shortest will give, without making any text. Every name
// that is free to change counts as 1.
//
// With `assume_aliases`, a builtin that is named often counts as if it had a short name, and a
// variable that could start from a glyph as if it did.
int estimate_length(Ref tree, const Symbols& symbols, bool assume_aliases);

}  // namespace tcart::minify
