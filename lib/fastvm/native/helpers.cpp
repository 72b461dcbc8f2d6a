#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <algorithm>
#include <utility>

#include "machine/pixels.h"
#include "machine/random.h"

namespace tcart::fastvm {
namespace {

// It comes back in rax and rdx.
struct Answer {
  uint64_t value;
  machine::Cycles fuel;
};

template <Op>
Answer calculate(machine::Machine&, Fix b, Fix c, Fix d, machine::Cycles fuel);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TCART_NUMERIC(name, result)                                                               \
  template <>                                                                                     \
  Answer calculate<Op::name>([[maybe_unused]] machine::Machine & machine, [[maybe_unused]] Fix b, \
                             [[maybe_unused]] Fix c, [[maybe_unused]] Fix d,                      \
                             machine::Cycles fuel) {                                              \
    const Fix value = result;                                                                     \
    return {value.raw(), fuel};                                                                   \
  }
#define TCART_BINARY(name) TCART_NUMERIC(name, syntax::calculate(syntax::Op::name, b, c))
#define TCART_UNARY(name) TCART_NUMERIC(name, builtins::unary(machine, syntax::Op::name, b))
#define TCART_BUILTIN(name, builtin, count, result) TCART_NUMERIC(name, result)
TCART_ARITHMETIC_OPS(TCART_BINARY)
TCART_UNARY_OPS(TCART_UNARY)
TCART_BUILTIN_OPS(TCART_BUILTIN)
TCART_NUMERIC(Power, (TCART_CHARGE(power_cycles(b, c)), power(b, c)))
#undef TCART_BINARY
#undef TCART_UNARY
#undef TCART_BUILTIN

// Its address, and how many operands it has.
std::pair<uintptr_t, int> calculator(Op op) {
#define TCART_BUILTIN(name, builtin, count, result) \
  case Op::name:                                    \
    return {address_of(calculate<Op::name>), count};
#define TCART_BINARY(name) TCART_BUILTIN(name, , 2, )
#define TCART_UNARY(name) TCART_BUILTIN(name, , 1, )
  switch (op) {
    TCART_ARITHMETIC_OPS(TCART_BINARY)
    TCART_UNARY_OPS(TCART_UNARY)
    TCART_BUILTIN_OPS(TCART_BUILTIN)
    default: return {address_of(calculate<Op::Power>), 2};
  }
}
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace

void NativeCode::run(const Instruction& start) {
  using Entry = void(__attribute__((sysv_abi))*)(const void* address, uint64_t last_result);
  const Continuation first = continuation(&start);
  getCode<Entry>()(first.address, first.last_result);
  if (failure_) std::rethrow_exception(std::exchange(failure_, {}));
}

// The code starts with the way in. Then come the way out, and the ways to each helper.
void NativeCode::emit_gateways() {
  const Xbyak::Address fuel = in_machine(qword, machine_.clock.fuel);
  // rax goes too, to align the stack.
  for (const Reg& saved : {rbx, rbp, r12, r13, r14, r15, rax}) push(saved);
  mov(rbx, address_of(interpreter_.slots_.get()));
  mov(r13, address_of(&machine_));
  mov(r14, Value{}.word());
  mov(r15, Value::kPayloadBits);
  mov(r12, fuel);
  inspect_draw_state();
  mov(rax, rsi);
  jmp(rdi);

  interpreter_.host_call_.landing = getCurr();
  mov(slot(bytecode_.results), rax);
  mov(rcx, address_of(&interpreter_.call_.result_count));
  mov(dword[rcx], edx);
  mov(fuel, r12);
  L(exit_);
  for (const Reg& saved : {rax, r15, r14, r13, r12, rbp, rbx}) pop(saved);
  ret();

  emit_gateway(perform_, perform);
  emit_gateway(transfer_, transfer);
  emit_gateway(refuel_, refuel);
  emit_gateway(call_builtin_, call_builtin);
  emit_gateway(overflow_, overflow);
}

// Takes the instruction in rsi, and leaves the continuation in rsi and rax.
void NativeCode::emit_gateway(Label& label, Helper helper) {
  const Xbyak::Address fuel = in_machine(qword, machine_.clock.fuel);
  Label leaving;
  L(label);
  push(rax);
  mov(fuel, r12);
  mov(rdi, address_of(this));
  call_address(address_of(helper), Returns::Pair);
  pop(rcx);
  test(rax, rax), jz(leaving);
  mov(r12, fuel);
  mov(rsi, rax), mov(rax, rdx);
  inspect_draw_state();
  ret();
  L(leaving);
  pop(rcx);
  jmp(exit_, T_NEAR);
}

// The code keeps to the System V convention everywhere. Windows takes arguments in other registers,
// with room for all of them on the stack, and gives back a pair through a hidden first argument.
void NativeCode::call_address(uintptr_t function, [[maybe_unused]] Returns returns) {
#ifdef XBYAK64_WIN
  const bool pair = returns == Returns::Pair;
  sub(rsp, pair ? 24 : 16);
  mov(rax, rsp);
  for (const Reg& argument : {r9, r8, rcx, rdx, rsi, rdi}) push(argument);
  if (pair) push(rax);
  for (const Reg& argument : {rcx, rdx, r8, r9}) pop(argument);
  sub(rsp, 32);
#endif
  mov(rax, function);
  call(rax);
#ifdef XBYAK64_WIN
  if (pair) mov(rdx, qword[rax + 8]), mov(rax, qword[rax]);
  add(rsp, pair ? 80 : 64);
#endif
  in_rax_ = kNoSlot;
}

void NativeCode::call_gateway(const Label& gateway, const Instruction& at) {
  mov(rsi, address_of(&at));
  call(gateway);
  in_rax_ = kNoSlot;
}

NativeCode::Continuation NativeCode::continuation(const Instruction* next) const {
  if (!next) return {};
  return {next->address,
          next != bytecode_.code.data() ? interpreter_.slots_[next[-1].a].word() : 0};
}

template <class Action>
NativeCode::Continuation NativeCode::guard(Action action) noexcept {
  try {
    return continuation(action());
  } catch (...) {
    failure_ = std::current_exception();
    return {};
  }
}

NativeCode::Continuation NativeCode::perform(NativeCode& self, const Instruction& at) noexcept {
  return self.guard([&] { return self.interpreter_.perform(at); });
}

NativeCode::Continuation NativeCode::transfer(NativeCode& self, const Instruction& at) noexcept {
  return self.guard([&] {
    const Instruction* next = self.interpreter_.perform(at);
    return next ? &self.interpreter_.pay_for(*next) : nullptr;
  });
}

NativeCode::Continuation NativeCode::refuel(NativeCode& self, const Instruction& at) noexcept {
  return self.guard([&] {
    self.interpreter_.refuel(at);
    return &at;
  });
}

// The arguments are in place.
NativeCode::Continuation NativeCode::call_builtin(NativeCode& self,
                                                  const Instruction& at) noexcept {
  return self.guard([&] {
    const auto builtin = static_cast<Builtin>(self.interpreter_.slots_[at.b].payload());
    return self.interpreter_.call_builtin(at, builtin, at.input_count - 1);
  });
}

NativeCode::Continuation NativeCode::overflow(NativeCode& self, const Instruction&) noexcept {
  return self.guard([]() -> const Instruction* { Interpreter::overflow(); });
}

Value NativeCode::look_up(const Interpreter& interpreter, const Table& table, Value key) noexcept {
  const Value* found = find_value(table, key);
  return found && !found->is_nil() ? *found : interpreter.quick_inherit(table, key);
}

Value* NativeCode::find_place(const Interpreter& interpreter, const Table& table,
                              Value key) noexcept {
  return interpreter.quick_place(Value::object(Type::Table, &table), key, find_value(table, key));
}

Value NativeCode::measure(const Interpreter& interpreter, Value container) noexcept {
  return interpreter.quick_length(container);
}

bool NativeCode::start_loop(Value* state, Fix start, Fix limit, Fix step) noexcept {
  return fastvm::prepare_loop(state, start, limit, step);
}

bool NativeCode::take_turn(Interpreter& interpreter, const Instruction& at) noexcept {
  return interpreter.quick_iterate(at);
}

// An operation on numbers, by a call. `checked` says that the operands are known to be numbers.
void NativeCode::compute(const Instruction& at, bool checked) {
  const auto [function, count] = calculator(at.op);
  const std::array<std::pair<Reg, Slot>, 3> operands = {{{rsi, at.b}, {rdx, at.c}, {rcx, at.d}}};
  for (const auto& [into, from] : std::span(operands).first(count))
    checked ? load(into, from) : load_number(into, from);
  mov(rdi, r13);
  mov(r8, r12);
  call_address(function, Returns::Pair);
  mov(r12, rdx);
  if (at.op == Op::Poke) inspect_draw_state();
}

}  // namespace tcart::fastvm

#endif
