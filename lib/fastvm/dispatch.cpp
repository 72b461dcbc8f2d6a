#include <algorithm>

#include "builtins/operators.h"
#include "builtins/registry.h"
#include "fastvm/interpreter.h"
#include "machine/pixels.h"
#include "machine/random.h"

namespace tcart::fastvm {
namespace {

template <class... Values>
[[gnu::always_inline]] inline bool are_numbers(Values... values) {
  return (values.word() | ...) >> 32 == 0;
}

}  // namespace

// Each instruction jumps straight to the next one's code, which the processor predicts far better
// than one shared switch. The fuel stays in a register, except around calls that can see the clock.
// NOLINTBEGIN(bugprone-macro-parentheses)
void Interpreter::run() {
#define TCART_ADDRESS(name, ...) &&name,
#define TCART_PLAIN_ADDRESS(name) &&name,
  static const void* const kHandlers[] = {TCART_ARITHMETIC_OPS(TCART_PLAIN_ADDRESS) TCART_UNARY_OPS(
      TCART_PLAIN_ADDRESS) TCART_BUILTIN_OPS(TCART_ADDRESS) TCART_OTHER_OPS(TCART_PLAIN_ADDRESS)};
  for (Instruction& at : bytecode_.code) at.handler = kHandlers[static_cast<size_t>(at.op)];

  machine::Machine& machine = machine_;
  Value* const slots = slots_.get();
  const Instruction* ip = bytecode_.functions[0].entry;
  machine::Cycles fuel = machine.clock.fuel;

#define A slots[ip->a]
#define B slots[ip->b]
#define C slots[ip->c]
#define D slots[ip->d]
#define NEXT goto*(++ip)->handler
#define REQUIRE(condition, otherwise) \
  if (!(condition)) [[unlikely]]      \
  goto otherwise
#define ENTER(destination, cycles)   \
  do {                               \
    fuel -= (cycles);                \
    ip = (destination);              \
    REQUIRE(fuel >= 0, out_of_fuel); \
    goto * ip->handler;              \
  } while (false)
#define NEXT_SEGMENT ENTER(ip + 1, ip->next_cycles)
// A quiet call is in the middle of its segment, which has been paid for even if the fuel is out.
#define AFTER_BUILTIN                                      \
  fuel -= ip++->next_cycles;                               \
  REQUIRE(fuel >= 0 || !ip[-1].ends_segment, out_of_fuel); \
  goto * ip->handler
#define JUMP_IF(condition)                           \
  if (condition) ENTER(ip->target, ip->jump_cycles); \
  NEXT_SEGMENT

  ENTER(ip, bytecode_.functions[0].entry_cycles);

#define TCART_HANDLER(name)                                          \
  name : {                                                           \
    const Value b = B, c = C;                                        \
    REQUIRE(are_numbers(b, c), Perform);                             \
    A = syntax::calculate(syntax::Op::name, b.number(), c.number()); \
    NEXT;                                                            \
  }
  TCART_ARITHMETIC_OPS(TCART_HANDLER)
#undef TCART_HANDLER

#define TCART_HANDLER(name)                                     \
  name : {                                                      \
    const Value b = B;                                          \
    REQUIRE(b.is_number(), Perform);                            \
    A = builtins::unary(machine, syntax::Op::name, b.number()); \
    NEXT;                                                       \
  }
  TCART_UNARY_OPS(TCART_HANDLER)
#undef TCART_HANDLER

#define TCART_HANDLER(name, builtin, count, result)                                           \
  name : {                                                                                    \
    const Value x = count > 0 ? B : 0_fx, y = count > 1 ? C : 0_fx, z = count > 2 ? D : 0_fx; \
    REQUIRE(are_numbers(x, y, z), unusual_arguments);                                         \
    [[maybe_unused]] const Fix b = x.number(), c = y.number(), d = z.number();                \
    A = result;                                                                               \
    if (const int cycles = signature_of(Builtin::builtin).refund(count))                      \
      fuel += machine.clock.ration(cycles);                                                   \
    AFTER_BUILTIN;                                                                            \
  }
  TCART_BUILTIN_OPS(TCART_HANDLER)
#undef TCART_HANDLER

Move:
  A = B;
  NEXT;
Not:
  A = Value::boolean(!B.truthy());
  NEXT;
Power : {
  const Value b = B, c = C;
  REQUIRE(are_numbers(b, c), Transfer);
  TCART_CHARGE(power_cycles(b.number(), c.number()));
  A = power(b.number(), c.number());
  NEXT_SEGMENT;
}
Length:
  A = length(B);
  NEXT;
GetIndex : {
  const Value* item = find_item(B, C);
  REQUIRE(item && !item->is_nil(), Perform);
  A = *item;
  NEXT;
}
SetIndex : {
  Value* item = find_item(B, C);
  REQUIRE(item, Perform);
  *item = D;
  NEXT;
}
GetField : {
  const Value* field = find_field(B, C);
  REQUIRE(field && !field->is_nil(), Perform);
  A = *field;
  NEXT;
}
SetField : {
  Value* field = find_field(B, C);
  REQUIRE(field, Perform);
  *field = D;
  NEXT;
}
GetCell:
  A = B.as<Cell>()->value;
  NEXT;
SetCell:
  B.as<Cell>()->value = C;
  NEXT;
Jump:
  ENTER(ip->target, ip->jump_cycles);
IfTrue:
  JUMP_IF(B.truthy());
IfFalse:
  JUMP_IF(!B.truthy());
IfEqual:
  JUMP_IF(B == C);
IfUnequal:
  JUMP_IF(B != C);
IfLess:
  REQUIRE(are_numbers(B, C), Transfer);
  JUMP_IF(B.number() < C.number());
IfNotLess:
  REQUIRE(are_numbers(B, C), Transfer);
  JUMP_IF(B.number() >= C.number());
IfAtMost:
  REQUIRE(are_numbers(B, C), Transfer);
  JUMP_IF(B.number() <= C.number());
IfNotAtMost:
  REQUIRE(are_numbers(B, C), Transfer);
  JUMP_IF(B.number() > C.number());
ForPrepare:
  REQUIRE(are_numbers(B, C, D), Transfer);
  JUMP_IF(!prepare_loop(&A, B.number(), C.number(), D.number()));
ForLoop : {
  Value* state = &A;
  REQUIRE(state[2] != 0_fx, loop_ends);
  state[2] = state[2].number() - Fix{1};
  state[0] = state[0].number() + state[1].number();
  ENTER(ip->target, ip->jump_cycles);
}
loop_ends:
  NEXT_SEGMENT;
Refund:
  fuel += machine.clock.ration(B.number().floor());
  NEXT_SEGMENT;

Call : {
  const Value callee = B;
  const Slot* arguments = &bytecode_.lists[ip->list + 1];
  const uint32_t count = ip->inputs - 1U;
  if (callee.is(Type::Builtin)) {
    for (uint32_t i = 0; i < count; ++i) arguments_[i] = slots[arguments[i]];
    machine.clock.fuel = fuel;
    ip = call_builtin(*ip, static_cast<Builtin>(callee.payload()), static_cast<int>(count));
    goto transferred;
  }
  REQUIRE(callee.is(Type::Closure), Transfer);
  const Closure& closure = *callee.as<Closure>();
  Function& function = bytecode_.functions[closure.function];
  REQUIRE(function.running == 0 && !function.vararg, Transfer);
  function.running = 1;
  function.activation = {ip};
  for (uint32_t i = 0; i < function.parameters; ++i) {
    slots[function.registers + i] = i < count ? slots[arguments[i]] : Value{};
  }
  Value* upvalue = &slots[function.upvalues];
  for (const Value cell : closure.cells) *upvalue++ = cell;
  ENTER(function.entry, function.entry_cycles);
}
Return : {
  Function& function = *ip->function;
  const Instruction* caller = function.activation.call;
  REQUIRE(function.running == 1 && !function.vararg && caller && caller->outputs <= 1, Transfer);
  function.running = 0;
  call_.result_count = ip->inputs;
  slots[caller->a] = ip->inputs > 0 ? B : Value{};
  ENTER(caller + 1, caller->next_cycles);
}

Perform:
  perform(*ip);
  NEXT;
unusual_arguments:
  machine.clock.fuel = fuel;
  perform(*ip);
  fuel = machine.clock.fuel;
  AFTER_BUILTIN;
Transfer:
  machine.clock.fuel = fuel;
  ip = perform(*ip);
  if (!ip) return;
transferred:
  fuel = machine.clock.fuel;
  ENTER(ip, program_.code[pc_of(ip)].segment_cycles);
out_of_fuel:
  machine.clock.fuel = fuel;
  refuel(*ip);
  fuel = machine.clock.fuel;
  goto * ip->handler;
}
// NOLINTEND(bugprone-macro-parentheses)

#undef A
#undef B
#undef C
#undef D

}  // namespace tcart::fastvm
