#pragma once

#include "builtins/call.h"
#include "builtins/effort.h"
#include "semantics/signatures.h"

namespace tcart::builtins {

// PICO-8 hands back some cycles for the builtins that stand in for an operator.
constexpr int discount(Builtin builtin, int arguments) {
  switch (builtin) {
    case Builtin::Band:
    case Builtin::Bnot:
    case Builtin::Bor:
    case Builtin::Bxor:
    case Builtin::Ceil:
    case Builtin::Flr:
    case Builtin::Lshr:
    case Builtin::Rotl:
    case Builtin::Rotr:
    case Builtin::Shl:
    case Builtin::Shr: return arguments;
    case Builtin::Peek:
    case Builtin::Peek2:
    case Builtin::Peek4: return arguments >= 1 ? 2 : 0;
    case Builtin::Poke:
    case Builtin::Poke2:
    case Builtin::Poke4: return arguments >= 2 ? 2 : 0;
    default: return 0;
  }
}

struct Implementation {
  // Null for metatables and coroutines, which are up to the engine.
  void (*run)(Call&) = nullptr;
  // It reads the clock or can end a frame. The rest only add to the cycles spent.
  bool needs_clock = false;
  Builtin builtin = {};
  Effort effort = Effort::None;
};

const Implementation& implementation_of(Builtin builtin);

inline void invoke(const Implementation& implementation, Call& call) {
  reckon(call.machine.clock, implementation.effort);
  implementation.run(call);
  if (const int cycles = discount(implementation.builtin, call.count))
    call.machine.clock.refund(cycles);
}

constexpr Value builtin_value(Builtin builtin) {
  return {Type::Builtin, static_cast<uint64_t>(builtin)};
}

}  // namespace tcart::builtins
