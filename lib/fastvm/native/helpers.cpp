#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <algorithm>

#include "builtins/operators.h"
#include "machine/pixels.h"
#include "machine/random.h"

namespace tcart::fastvm {
namespace {

// It comes back in rax and rdx.
struct Answer {
  uint64_t value;
  machine::Cycles fuel;
};

struct Numeric {
  Answer (*compute)(machine::Machine&, Fix b, Fix c, Fix d, machine::Cycles fuel);
  int operands;
};

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TCART_NUMERIC(name, operands, result, discount)                                          \
  case Op::name:                                                                                 \
    return {[]([[maybe_unused]] machine::Machine& machine, [[maybe_unused]] Fix b,               \
               [[maybe_unused]] Fix c, [[maybe_unused]] Fix d, machine::Cycles fuel) -> Answer { \
              const Fix value = result;                                                          \
              if ((discount) > 0) fuel += machine.clock.ration(discount);                        \
              return {value.raw(), fuel};                                                        \
            },                                                                                   \
            operands};
#define TCART_BINARY(name) TCART_NUMERIC(name, 2, syntax::calculate(syntax::Op::name, b, c), 0)
#define TCART_UNARY(name) TCART_NUMERIC(name, 1, builtins::unary(machine, syntax::Op::name, b), 0)
#define TCART_BUILTIN(name, builtin, count, result) \
  TCART_NUMERIC(name, count, result, signature_of(Builtin::builtin).refund(count))

Numeric numeric_of(Op op) {
  switch (op) {
    TCART_ARITHMETIC_OPS(TCART_BINARY)
    TCART_UNARY_OPS(TCART_UNARY)
    TCART_BUILTIN_OPS(TCART_BUILTIN)
    TCART_NUMERIC(Power, 2, (TCART_CHARGE(power_cycles(b, c)), power(b, c)), 0)
    default: return {};
  }
}
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace

template <class Action>
const void* NativeCode::guard(Action action) noexcept {
  try {
    return action();
  } catch (...) {
    failure_ = std::current_exception();
    return nullptr;
  }
}

const void* NativeCode::perform(NativeCode& self, const Instruction& at) {
  return self.guard([&] { return self.interpreter_.perform(at); });
}

// Gives the code to go on with.
const void* NativeCode::transfer(NativeCode& self, const Instruction& at) {
  return self.guard([&]() -> const void* {
    Interpreter& interpreter = self.interpreter_;
    const Instruction* next = interpreter.perform(at);
    if (!next) return nullptr;
    const int pc = interpreter.pc_of(next);
    interpreter.machine_.clock.fuel -= interpreter.program_.code[pc].segment_cycles;
    if (interpreter.machine_.clock.fuel < 0) interpreter.refuel(*next);
    return self.addresses_[pc];
  });
}

const void* NativeCode::refuel(NativeCode& self, const Instruction& at) {
  return self.guard([&] {
    self.interpreter_.refuel(at);
    return &at;
  });
}

// The arguments are in place, and the results are left for the caller.
const void* NativeCode::call_builtin(NativeCode& self, const builtins::Implementation& builtin,
                                     int count, const Instruction& at) {
  return self.guard([&] {
    Interpreter& interpreter = self.interpreter_;
    interpreter.call_.count = count;
    interpreter.call_.result_count = 0;
    *interpreter.results() = {};
    builtins::invoke(builtin, interpreter.call_);
    if (interpreter.heap_.wants_collection()) interpreter.finish_call(at);
    return &self;
  });
}

// The operands are in rsi, rdx and rcx.
void NativeCode::call_numeric(Op op) {
  mov(rdi, r13);
  mov(r8, r12);
  call_address(address_of(numeric_of(op).compute));
  mov(r12, rdx);
}

void NativeCode::numeric(const Instruction& at) {
  Detour& slow = detour(Detour::Kind::Perform, at);
  if (!inline_numeric(at, slow.start)) {
    const Numeric called = numeric_of(at.op);
    if (called.operands > 0) load_number(rsi, at.b, slow.start);
    if (called.operands > 1) load_number(rdx, at.c, slow.start);
    if (called.operands > 2) load_number(rcx, at.d, slow.start);
    call_numeric(at.op);
  }
  store(at.a, at.op != Op::Rnd);  // Given a table, rnd() gives one of its items.
  L(slow.back);
}

}  // namespace tcart::fastvm

#endif
