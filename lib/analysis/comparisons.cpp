#include "analysis/comparisons.h"

#include <algorithm>

namespace tcart::analysis {

Op mirrored(Op op) {
  switch (op) {
    case Op::Less: return Op::Greater;
    case Op::Greater: return Op::Less;
    case Op::LessEqual: return Op::GreaterEqual;
    case Op::GreaterEqual: return Op::LessEqual;
    case Op::Add:
    case Op::Multiply:
    case Op::Equal:
    case Op::NotEqual:
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor: return op;
    default: return Op::None;
  }
}

Op contrary(Op op) {
  switch (op) {
    case Op::Less: return Op::GreaterEqual;
    case Op::GreaterEqual: return Op::Less;
    case Op::Greater: return Op::LessEqual;
    case Op::LessEqual: return Op::Greater;
    case Op::Equal: return Op::NotEqual;
    default: return Op::Equal;
  }
}

Value narrowed(const Value& subject, Op op, const Value& bound) {
  if (!subject.is_number() || !bound.is_number()) return subject;
  int64_t least = subject.least;
  int64_t most = subject.most;
  if (op == Op::Less || op == Op::LessEqual || op == Op::Equal)
    most = std::min(most, int64_t{bound.most} - (op == Op::Less ? 1 : 0));
  if (op == Op::Greater || op == Op::GreaterEqual || op == Op::Equal)
    least = std::max(least, int64_t{bound.least} + (op == Op::Greater ? 1 : 0));
  if (op == Op::NotEqual && bound.constant()) {
    least += least == bound.least ? 1 : 0;
    most -= most == bound.least ? 1 : 0;
  }
  const int64_t step = int64_t{1} << std::min<int>(subject.zeros, 31);
  least = (least + step - 1) & -step;
  return least <= most ? Value::between(least, most, subject.zeros) : subject;
}

}  // namespace tcart::analysis
