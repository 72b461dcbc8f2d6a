#pragma once

#include "minify/rules/rule.h"
#include "runtime/runtime.h"

namespace tcart::minify {

// Whether two carts spend the same cycles in the same order, with their calls at the same places.
// A frame's last step is let off what it overspends, so the order matters as well as the sum.
bool same_cycle_costs(const runtime::Program& first, const runtime::Program& second);

// Likewise, but for the set-up code of the first, which `source` describes. Rules cannot see to
// this alone: past 256 constants, their order in a function decides what each costs.
bool same_frame_costs(const runtime::Program& first, const Facts& source,
                      const runtime::Program& second);

// Whether an edit changes the cycle costs of nothing but the set-up code.
bool keeps_frame_cycles(const Rule& rule, const Edit& edit, const Facts& facts);

}  // namespace tcart::minify
