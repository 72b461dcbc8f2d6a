#pragma once

#include "analysis/value.h"

namespace tcart::analysis {

// The operator that gives the same with its operands swapped, or Op::None.
Op mirrored(Op op);

// The comparison that holds just when this one does not.
Op contrary(Op op);

// What is left of a number's range where `subject op bound` holds. If that is nothing, or either
// may not be a number, it is all of `subject`.
Value narrowed(const Value& subject, Op op, const Value& bound);

}  // namespace tcart::analysis
