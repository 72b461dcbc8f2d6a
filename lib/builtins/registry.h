#pragma once

#include "builtins/call.h"
#include "builtins/effort.h"
#include "semantics/signatures.h"

namespace tcart::builtins {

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
  machine::Clock& clock = call.machine.clock;
  const Signature& signature = signature_of(implementation.builtin);
  call.signature = &signature;
  reckon(clock, implementation.effort);
  if (signature.cost.is_flat) clock.charge(signature.cost.least);
  implementation.run(call);
  if (signature.cost.refund != Refund::None) clock.refund(signature.refund(call.count));
}

constexpr Value builtin_value(Builtin builtin) {
  return {Type::Builtin, static_cast<uint64_t>(builtin)};
}

}  // namespace tcart::builtins
