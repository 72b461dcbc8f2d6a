#include "fastvm/native/native_code.h"
#ifdef __x86_64__

// A function is entered with its closure in rcx, its call in rsi, and edx of the interpreter's
// arguments. It returns to the call's landing with edx results: the first, or nil, is in rax.
namespace tcart::fastvm {
namespace {

constexpr size_t kWord = sizeof(Value);

}  // namespace

// As Interpreter::enter().
void NativeCode::prologue(Function& function) {
  const auto arguments = static_cast<Slot>(interpreter_.arguments_ - interpreter_.slots_.get());
  ColdPath& again = cold([this, &function] { set_aside(function); });
  cold([this, &function] { restore(function); }, false);
  function.native_entry = getCurr();
  mov(rdi, address_of(&function));
  const Xbyak::Address running = dword[rdi + offset_in(function, function.running)];
  cmp(running, 0), jne(again.start, T_NEAR);
  L(again.back);
  inc(running);
  mov(qword[rdi + offset_in(function, function.activation.call)], rsi);
  mov(qword[rdi + offset_in(function, function.activation.varargs)], 0);
  for (uint32_t i = 0; i < function.parameters; ++i) {
    mov(rax, r14), cmp(edx, i), cmova(rax, slot(arguments + i));
    mov(slot(function.registers + i), rax);
  }
  for (Slot to = function.upvalues; to < function.end; ++to) {
    mov(rax, qword[rcx + sizeof(Closure) + (to - function.upvalues) * kWord]);
    mov(slot(to), rax);
  }
  pay(*function.entry);
}

// Between the activation and slots of the function at rdi, and the stack at r9. Uses r8 and r10.
void NativeCode::copy_slots(const Function& function, bool to_stack) {
  constexpr size_t kMostUnrolled = 32;
  const auto copy = [&](const Xbyak::Address& own, const Xbyak::Address& saved) {
    mov(r10, to_stack ? own : saved), mov(to_stack ? saved : own, r10);
  };
  static_assert(sizeof(Activation) == Interpreter::kActivationValues * kWord);
  for (size_t offset = 0; offset < sizeof(Activation); offset += kWord)
    copy(qword[rdi + offset_in(function, function.activation) + offset], qword[r9 + offset]);
  const Slot count = function.end - function.registers;
  if (count <= kMostUnrolled) {
    for (Slot i = 0; i < count; ++i)
      copy(slot(function.registers + i), qword[r9 + sizeof(Activation) + i * kWord]);
    return;
  }
  Label more;
  mov(r8d, count - 1);
  L(more);
  copy(qword[rbx + r8 * kWord + function.registers * kWord],
       qword[r9 + r8 * kWord + sizeof(Activation)]);
  dec(r8), jns(more);
}

// As Interpreter::set_aside().
void NativeCode::set_aside(Function& function) {
  Label fits;
  mov(r8, address_of(&interpreter_.top_)), mov(r9, qword[r8]);
  lea(rax, ptr[r9 + sizeof(Activation) + (function.end - function.registers) * kWord]);
  mov(r10, address_of(interpreter_.stack_ + Interpreter::kStackSize)), cmp(rax, r10), jbe(fits);
  call_gateway(overflow_, *function.entry);
  L(fits);
  mov(qword[r8], rax);
  copy_slots(function, true);
  add(in_machine(qword, machine_.clock.work),
      static_cast<uint32_t>(Interpreter::work_to_set_aside(function)));
}

// A subroutine, as Interpreter::restore().
void NativeCode::restore(Function& function) {
  L(restorers_[&function - bytecode_.functions.data()]);
  mov(r8, address_of(&interpreter_.top_)), mov(r9, qword[r8]);
  sub(r9, sizeof(Activation) + (function.end - function.registers) * kWord);
  mov(qword[r8], r9);
  copy_slots(function, false);
  ret();
}

// As Interpreter::leave(), for the function at rdi.
void NativeCode::leave_function(Function& function) {
  ColdPath& nested =
      cold([this, &function] { call(restorers_[&function - bytecode_.functions.data()]); });
  dec(dword[rdi + offset_in(function, function.running)]), jnz(nested.start, T_NEAR);
  L(nested.back);
}

void NativeCode::pass_arguments(const Instruction& at) {
  auto to = static_cast<Slot>(interpreter_.arguments_ - interpreter_.slots_.get());
  for (const Slot argument : at.inputs().subspan(1)) load(rdx, argument), mov(slot(to++), rdx);
}

// The closure is in rcx.
void NativeCode::call_unknown(const Instruction& at, const Label& otherwise) {
  const Closure closure;
  Function& own = *at.function;
  mov(r11, qword[rcx + offset_in(closure, closure.function)]);
  mov(r11, qword[r11 + offset_in(own, own.native_entry)]);
  test(r11, r11), jz(otherwise, T_NEAR);
  pass_arguments(at);
  if (at.op == Op::TailCall) {
    mov(rdi, address_of(&own)), mov(rsi, qword[rdi + offset_in(own, own.activation.call)]);
    leave_function(own);
  } else {
    mov(rsi, address_of(&at));
  }
  mov(edx, at.input_count - 1);
  jmp(r11);
}

// Goes straight into the function that the closure in rcx is likely to be, if it is not running.
void NativeCode::call_known(const Instruction& at, Function& callee) {
  const Closure closure;
  const Label& slow = transfer_path();
  const Label& other = cold([this, &at, &slow] { call_unknown(at, slow); }, false).start;
  mov(rdi, address_of(&callee));
  const Xbyak::Address running = dword[rdi + offset_in(callee, callee.running)];
  cmp(qword[rcx + offset_in(closure, closure.function)], rdi), jne(other, T_NEAR);
  cmp(running, 0), jne(other, T_NEAR);
  mov(running, 1);
  mov(rdx, address_of(&at)), mov(qword[rdi + offset_in(callee, callee.activation.call)], rdx);
  mov(qword[rdi + offset_in(callee, callee.activation.varargs)], 0);
  for (Slot to = callee.upvalues; to < callee.end; ++to) {
    mov(rdx, qword[rcx + sizeof(Closure) + (to - callee.upvalues) * kWord]), mov(slot(to), rdx);
  }
  for (uint32_t i = 0; i < callee.parameters; ++i) {
    i + 1 < at.input_count ? load(rdx, at.list[i + 1]) : mov(rdx, r14);
    mov(slot(callee.registers + i), rdx);
  }
  go_to(*callee.entry);
}

void NativeCode::call_function(const Instruction& at) {
  constexpr Slot kMostCopies = 8;
  if (const Value known = constant(at.b).value_or(Value{}); known.is(Type::Builtin)) {
    const auto builtin = static_cast<Builtin>(known.payload());
    if (builtin == Builtin::Yield || builtin == Builtin::Coresume) return hand_over(at);
    pass_arguments(at);
    call_gateway(call_builtin_, at);
    in_rax_ = at.a;
    return;
  }
  if (at.op == Op::TailCall && at.function->vararg) return hand_over(at);
  load(rcx, at.b);
  untag(rcx, Type::Closure, transfer_path());
  Function* callee = at.op == Op::Call ? likely_function_[at.b] : nullptr;
  if (callee && !callee->vararg &&
      callee->end - callee->upvalues + callee->parameters <= kMostCopies + at.input_count) {
    call_known(at, *callee);
  } else {
    call_unknown(at, transfer_path());
  }
  land(at);
}

void NativeCode::iterate(const Instruction& at) {
  ColdPath& full = cold([this, &at] {
    const Label& slow = cold([this, &at] { hand_over(at); }, false).start;
    load(rcx, at.b), untag(rcx, Type::Closure, slow);
    call_unknown(at, slow);
    land(at);
  });
  const Xbyak::Address fuel = in_machine(qword, machine_.clock.fuel);
  mov(fuel, r12), mov(rdi, address_of(&interpreter_)), mov(rsi, address_of(&at));
  call_address(address_of(take_turn));
  test(al, al), jz(full.start, T_NEAR);
  mov(r12, fuel);
  L(full.back);
}

void NativeCode::land(const Instruction& at) {
  bytecode_.code[interpreter_.pc_of(&at)].landing = getCurr();
  store(at.a);
  if (at.source->gives_open) {
    mov(rcx, address_of(&interpreter_.call_.result_count)), mov(dword[rcx], edx);
  }
  for (uint32_t i = 1; i < at.output_count; ++i) {
    mov(rcx, r14), cmp(edx, i), cmova(rcx, slot(bytecode_.results + i));
    mov(slot(at.outputs()[i]), rcx);
  }
}

void NativeCode::call_unboxed(const Instruction& at) {
  const std::array<Reg, 5> registers = {rsi, rdx, rcx, r8, r9};
  for (size_t i = 1; i < at.input_count; ++i) load_number(registers[i - 1], at.list[i]);
  const Xbyak::Address fuel = in_machine(qword, machine_.clock.fuel);
  mov(fuel, r12);
  mov(rdi, address_of(&interpreter_.call_));
  call_address(address_of(at.unboxed));
  mov(r12, fuel);
  if (at.output_count > 0) store(at.a);
  // Of the draw state, a shape sets only what the usual one leaves open.
  const auto builtin = static_cast<Builtin>(interpreter_.slots_[at.list[0]].payload());
  const Signature& signature = signature_of(builtin);
  if (overlap(signature.writes, State::Pen) && !signature.colour_place(0)) inspect_draw_state();
}

void NativeCode::return_values(const Instruction& at) {
  Function& function = *at.function;
  if (function.vararg) return hand_over(at);
  mov(rdi, address_of(&function));
  mov(rcx, qword[rdi + offset_in(function, function.activation.call)]);
  test(rcx, rcx), jz(transfer_path(), T_NEAR);
  for (uint32_t i = 1; i < at.input_count; ++i)
    load(rdx, at.list[i]), mov(slot(bytecode_.results + i), rdx);
  at.input_count > 0 ? load(rax, at.b) : mov(rax, r14);
  mov(edx, at.input_count);
  leave_function(function);
  jmp(qword[rcx + offset_in(at, at.landing)]);
}

}  // namespace tcart::fastvm

#endif
