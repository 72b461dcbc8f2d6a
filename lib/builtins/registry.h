#pragma once

#include "builtins/call.h"
#include "builtins/work.h"
#include "semantics/signatures.h"

namespace tcart::builtins {

struct Implementation {
  // Null for metatables and coroutines, which are up to the engine.
  void (*run)(Call&) = nullptr;
  // It reads the clock or can end a frame. The rest only add to the cycles spent.
  bool needs_clock = false;
  Builtin builtin = {};
  Operation operation = Operation::None;
};

const Implementation& implementation_of(Builtin builtin);

// These two apply the costs in the builtin's row.
inline const Signature& begin_call(Builtin builtin, Operation operation, Call& call) {
  const Signature& signature = signature_of(builtin);
  call.signature = &signature;
  add_work(call.machine.clock, operation);
  if (signature.cost.is_flat) call.machine.clock.charge(signature.cost.least);
  return signature;
}
inline void end_call(const Signature& signature, Call& call) {
  if (signature.cost.refund != Refund::None)
    call.machine.clock.refund(signature.refund(call.count));
}

inline void invoke(const Implementation& implementation, Call& call) {
  const Signature& signature = begin_call(implementation.builtin, implementation.operation, call);
  implementation.run(call);
  end_call(signature, call);
}

constexpr Value builtin_value(Builtin builtin) {
  return {Type::Builtin, static_cast<uint64_t>(builtin)};
}

}  // namespace tcart::builtins
