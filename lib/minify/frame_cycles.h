#pragma once

#include "minify/rules/rule.h"

namespace tcart::minify {

// Whether an edit changes the cycle costs of nothing but the set-up code.
bool keeps_frame_cycles(const Rule& rule, const Edit& edit, const Facts& facts);

}  // namespace tcart::minify
