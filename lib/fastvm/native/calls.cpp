#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <utility>

namespace tcart::fastvm {
namespace {

constexpr uint64_t kNil = Value{}.word();

}  // namespace

void NativeCode::call_builtin_directly(const Instruction& at,
                                       const builtins::Implementation& builtin) {
  mov(rdx, address_of(interpreter_.arguments_.get()));
  size_t offset = 0;
  for (const Slot argument : bytecode_.inputs(at).subspan(1)) {
    load(rcx, argument);
    mov(qword[rdx + std::exchange(offset, offset + sizeof(Value))], rcx);
  }
  mov(in_machine(qword, interpreter_.machine_.clock.fuel), r12);
  mov(rdi, address_of(this));
  mov(rsi, address_of(&builtin));
  mov(edx, at.inputs - 1);
  lea(rcx, ptr[r14 + interpreter_.pc_of(&at) * sizeof at]);
  call_address(address_of(call_builtin));
  mov(r12, in_machine(qword, interpreter_.machine_.clock.fuel));
  test(rax, rax);
  jz(exit_, T_NEAR);
  number_since_[bytecode_.results] = 0;
  if (at.outputs == 0) return;
  mov(rax, slot(bytecode_.results));
  store(at.a, false);
}

// Enters the function that the callee is likely to be, if it is, and is not running already.
void NativeCode::call_closure(const Instruction& at, Function& callee) {
  const Closure sample;
  const Label& slow = detour(Detour::Kind::Transfer, at).start;
  load(rcx, at.b);
  untag(rcx, Type::Closure, slow);
  cmp(dword[rcx + offset_in(sample, sample.function)],
      static_cast<int>(&callee - bytecode_.functions.data()));
  jne(slow, T_NEAR);
  mov(rsi, address_of(&callee));
  cmp(dword[rsi + offset_in(callee, callee.running)], 0);
  jne(slow, T_NEAR);

  mov(dword[rsi + offset_in(callee, callee.running)], 1);
  lea(rdx, ptr[r14 + interpreter_.pc_of(&at) * sizeof at]);
  mov(qword[rsi + offset_in(callee, callee.activation.call)], rdx);
  mov(byte[rsi + offset_in(callee, callee.activation.interrupted)], 0);
  if (callee.upvalues < callee.end) mov(rsi, qword[rcx + offset_in(sample, sample.first_cell)]);
  for (Slot to = callee.upvalues; to < callee.end; ++to) {
    mov(rcx, qword[rsi + (to - callee.upvalues) * sizeof(Value)]);
    mov(slot(to), rcx);
  }
  const std::span<const Slot> arguments = bytecode_.inputs(at).subspan(1);
  for (uint32_t i = 0; i < callee.parameters; ++i) {
    i < arguments.size() ? load(rcx, arguments[i]) : mov(rcx, kNil);
    mov(slot(callee.registers + i), rcx);
  }
  go_to(*callee.entry);
}

void NativeCode::call_function(const Instruction& at) {
  constexpr Slot kMostCopies = 8;
  if (const Value known = constant(at.b).value_or(Value{});
      at.op == Op::Call && known.is(Type::Builtin)) {
    const auto& builtin = builtins::implementation_of(static_cast<Builtin>(known.payload()));
    if (builtin.run && builtin.builtin != Builtin::Yield && at.outputs <= 1)
      return call_builtin_directly(at, builtin);
  }
  Function* callee = at.op == Op::Call ? likely_function_[at.b] : nullptr;
  if (callee && !callee->vararg &&
      callee->end - callee->upvalues + callee->parameters <= kMostCopies + at.inputs) {
    call_closure(at, *callee);
  } else {
    hand_over(at);
  }
  // A quick Return comes here, with its value in rax.
  bytecode_.code[interpreter_.pc_of(&at)].handler = getCurr();
  mov(slot(at.a), rax);
  mov(rax, kNil);
  for (const Slot output : bytecode_.outputs(at)) {
    if (output != at.a) mov(slot(output), rax);
  }
  forget();
}

void NativeCode::return_value(const Instruction& at) {
  Function& function = *at.function;
  if (function.vararg) return hand_over(at);
  const Label& slow = detour(Detour::Kind::Transfer, at).start;
  mov(rsi, address_of(&function));
  mov(rcx, qword[rsi + offset_in(function, function.activation.call)]);
  test(rcx, rcx), jz(slow, T_NEAR);
  cmp(dword[rsi + offset_in(function, function.running)], 1), jne(slow, T_NEAR);
  mov(dword[rsi + offset_in(function, function.running)], 0);
  mov(rdx, address_of(&interpreter_.call_.result_count));
  mov(dword[rdx], at.inputs);
  at.inputs > 0 ? load(rax, at.b) : mov(rax, kNil);
  jmp(qword[rcx + offset_in(at, at.handler)]);
}

}  // namespace tcart::fastvm

#endif
