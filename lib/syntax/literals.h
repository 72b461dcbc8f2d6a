#pragma once

#include <string>
#include <string_view>

#include "base/fix.h"
#include "base/p8scii.h"

namespace tcart::syntax {

// The decimal with the fewest digits for these 32 bits, read as unsigned. It has no leading zero.
std::string shortest_decimal(Fix value);

// The shortest literal without a sign that has these 32 bits, such as ".3" or "42405".
std::string shortest_number(Fix value);

// The lightest literal for these bytes that survives posting and pasting.
std::string shortest_string(std::string_view bytes, const ByteWeights& weights = kUnitWeights);

// In quotes, so it stays on one line. Each byte is itself or an escape, whichever weighs less.
std::string quoted_string(std::string_view bytes, const ByteWeights& weights);

}  // namespace tcart::syntax
