#include "lower/costs.h"

#include "semantics/signatures.h"

namespace tcart::lower {

int operator_cycles(syntax::Op op) {
  using enum syntax::Op;
  switch (op) {
    case Add:
    case Subtract:
    case Negate:
    case BitAnd:
    case BitOr:
    case BitXor:
    case BitNot:
    case ShiftLeft:
    case ShiftRight:
    case LogicalShiftRight:
    case RotateLeft:
    case RotateRight:
    case Peek:
    case Peek2:
    case Peek4: return kCheapCycles;
    default: return kUsualCycles;
  }
}

bool is_local_builtin(std::string_view name) {
  const auto builtin = find_builtin(name);
  return builtin && signature_of(*builtin).is_local;
}

}  // namespace tcart::lower
