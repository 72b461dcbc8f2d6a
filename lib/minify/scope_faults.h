#pragma once

#include "analysis/outline.h"

namespace tcart::minify {

// Counts the locals that come near PICO-8's limit, and those into whose scope a `goto` jumps. The
// unnamed ones of syntax::Temporaries are estimated, and compiling has the last word.
int scope_faults(const analysis::Outline& program);

}  // namespace tcart::minify
