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

// As operator/, where that takes no rounding to the ends of the range.
template <syntax::Op op>
[[gnu::always_inline]] inline std::optional<Fix> quick_calculate(Fix b, Fix c) {
  if (op != syntax::Op::Divide && op != syntax::Op::FloorDivide) return syntax::calculate(op, b, c);
  if (c == 0_fx) return std::nullopt;
  const int64_t quotient = int64_t{b.bits} * 0x10000 / c.bits;
  if (quotient > INT32_MAX || quotient <= INT32_MIN) return std::nullopt;
  const Fix exact{static_cast<int32_t>(quotient)};
  return op == syntax::Op::Divide ? exact : flr(exact);
}

// Whether the instruction's input is sure to be the last result, which is still in a register.
bool follows(const Instruction& at, Slot input) {
  const Instruction& before = (&at)[at.is_target ? 0 : -1];
  const bool keeps =
      before.op <= Op::Move || before.op == Op::GetIndex || before.op == Op::GetField;
  return !at.is_target && keeps && before.a == input;
}

}  // namespace

// Each instruction jumps straight to the next one's code, which the processor predicts far better
// than one shared switch. The fuel stays in a register, except around calls that can see the clock.
// NOLINTBEGIN(bugprone-macro-parentheses)
const Instruction* Interpreter::interpret(const Instruction& start) {
#define TCART_ADDRESS(name, ...) &&name,
#define TCART_PLAIN_ADDRESS(name) &&name,
  static const void* const kHandlers[] = {TCART_ARITHMETIC_OPS(TCART_PLAIN_ADDRESS) TCART_UNARY_OPS(
      TCART_PLAIN_ADDRESS) TCART_BUILTIN_OPS(TCART_ADDRESS) TCART_OTHER_OPS(TCART_PLAIN_ADDRESS)};
#define TCART_FOLLOWERS(name) {&&name##OfLast, &&name##ByLast},
  static const void* const kFollowers[][2] = {TCART_ARITHMETIC_OPS(TCART_FOLLOWERS)};
  for (Instruction& at :
       std::span(bytecode_.code).first(start.handler ? 0 : bytecode_.code.size())) {
    const auto op = static_cast<size_t>(at.op);
    at.handler = at.takes_open ? &&open_list : kHandlers[op];
    if (op < std::size(kFollowers) && follows(at, at.c)) at.handler = kFollowers[op][1];
    if (op < std::size(kFollowers) && follows(at, at.b)) at.handler = kFollowers[op][0];
  }

  machine::Machine& machine = machine_;
  Value* const slots = slots_.get();
  const Instruction* ip = &start;
  machine::Cycles fuel = 0;
  Value last;

#define A slots[ip->a]
#define B slots[ip->b]
#define C slots[ip->c]
#define D slots[ip->d]
#define GIVE(result) A = last = (result)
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

  goto resume;

open_list:
  if (call_.result_count == 1) goto* kHandlers[static_cast<size_t>(ip->op)];
  if (ip->ends_segment) goto Transfer;
  goto Perform;

#define TCART_FORM(label, name, left, right)                                       \
  label : {                                                                        \
    const Value b = left, c = right;                                               \
    REQUIRE(are_numbers(b, c), Perform);                                           \
    const auto result = quick_calculate<syntax::Op::name>(b.number(), c.number()); \
    REQUIRE(result, Perform);                                                      \
    GIVE(*result);                                                                 \
    NEXT;                                                                          \
  }
#define TCART_HANDLER(name)    \
  TCART_FORM(name, name, B, C) \
  TCART_FORM(name##OfLast, name, last, C) TCART_FORM(name##ByLast, name, B, last)
  TCART_ARITHMETIC_OPS(TCART_HANDLER)
#undef TCART_HANDLER

#define TCART_HANDLER(name)                                       \
  name : {                                                        \
    const Value b = B;                                            \
    REQUIRE(b.is_number(), Perform);                              \
    GIVE(builtins::unary(machine, syntax::Op::name, b.number())); \
    NEXT;                                                         \
  }
  TCART_UNARY_OPS(TCART_HANDLER)
#undef TCART_HANDLER

#define TCART_HANDLER(name, builtin, count, result)                                           \
  name : {                                                                                    \
    const Value x = count > 0 ? B : 0_fx, y = count > 1 ? C : 0_fx, z = count > 2 ? D : 0_fx; \
    REQUIRE(are_numbers(x, y, z), unusual_arguments);                                         \
    [[maybe_unused]] const Fix b = x.number(), c = y.number(), d = z.number();                \
    GIVE(result);                                                                             \
    AFTER_BUILTIN;                                                                            \
  }
  TCART_BUILTIN_OPS(TCART_HANDLER)
#undef TCART_HANDLER

Move:
  GIVE(B);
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
Length : {
  const Value length = quick_length(B);
  REQUIRE(length != kUndecided, Perform);
  A = length;
  NEXT;
}
GetIndex : {
  REQUIRE(B.is(Type::Table), Perform);
  const Value* item = find_value(*B.as<Table>(), C);
  REQUIRE(item && !item->is_nil(), absent);
  GIVE(*item);
  NEXT;
}
GetField : {
  REQUIRE(B.is(Type::Table), Perform);
  const Value* field = find_field(*B.as<Table>(), C);
  REQUIRE(field && !field->is_nil(), absent);
  GIVE(*field);
  NEXT;
}
absent : {
  const Value inherited = quick_inherit(*B.as<Table>(), C);
  REQUIRE(inherited != kUndecided, Perform);
  GIVE(inherited);
  NEXT;
}
SetIndex : {
  REQUIRE(B.is(Type::Table), Perform);
  Value* item = quick_place(B, C, find_value(*B.as<Table>(), C));
  REQUIRE(item, Perform);
  *item = D;
  NEXT;
}
SetField : {
  REQUIRE(B.is(Type::Table), Perform);
  Value* field = quick_place(B, C, find_field(*B.as<Table>(), C));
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
IfAlike:
  REQUIRE(B == C || !B.is(Type::Table), Transfer);
IfEqual:
  JUMP_IF(B == C);
IfUnalike:
  REQUIRE(B == C || !B.is(Type::Table), Transfer);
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

SetMetatable : {
  const Value table = B, metatable = C;
  REQUIRE(table.is(Type::Table) && metatable.is(Type::Table), Transfer);
  REQUIRE(table.as<Table>()->metatable.is_nil(), Transfer);
  table.as<Table>()->metatable = metatable;
  A = table;
  NEXT_SEGMENT;
}
CallUnboxed : {
  const int count = ip->input_count - 1;
  const Value b = B, c = C, d = D;
  const Value e = count > 3 ? slots[ip->list[4]] : 0_fx, f = count > 4 ? slots[ip->list[5]] : 0_fx;
  REQUIRE(are_numbers(b, c, d, e, f), Transfer);
  machine.clock.fuel = fuel;
  A = ip->unboxed(call_, b.number(), c.number(), d.number(), e.number(), f.number());
  fuel = machine.clock.fuel;
  NEXT_SEGMENT;
}
Iterate:
  machine.clock.fuel = fuel;
  REQUIRE(quick_iterate(*ip), Call);
  fuel = machine.clock.fuel;
  NEXT_SEGMENT;
Call : {
  const Value callee = B;
  const Slot* arguments = ip->list + 1;
  const uint32_t count = ip->input_count - 1U;
  if (callee.is(Type::Builtin)) {
    for (uint32_t i = 0; i < count; ++i) arguments_[i] = slots[arguments[i]];
    machine.clock.fuel = fuel;
    ip = call_builtin(*ip, static_cast<Builtin>(callee.payload()), static_cast<int>(count));
    goto transferred;
  }
  REQUIRE(callee.is(Type::Closure), Transfer);
  Closure& closure = *callee.as<Closure>();
  Function& function = *closure.function;
  REQUIRE(function.running == 0 && !function.vararg, Transfer);
  activate(function, ip, 0);
  for (uint32_t i = 0; i < function.parameters; ++i) {
    slots[function.registers + i] = i < count ? slots[arguments[i]] : Value{};
  }
  copy_values(closure.cells(), &slots[function.upvalues]);
  ENTER(function.entry, function.entry_cycles);
}
Return : {
  const Instruction* caller = ip->function->activation.call;
  REQUIRE(ip->input_count <= 1 && caller && caller->output_count <= 1, Transfer);
  const Value result = ip->input_count > 0 ? B : Value{};
  call_.result_count = ip->input_count;
  leave(*ip->function);
  slots[caller->a] = result;
  REQUIRE(caller != &host_call_, returned_to_host);
  ENTER(caller + 1, caller->next_cycles);
}
returned_to_host:
  machine.clock.fuel = fuel;
  return nullptr;

Perform:
  machine.clock.fuel = fuel;
  perform(*ip);
  fuel = machine.clock.fuel;
  last = A;
  NEXT;
unusual_arguments:
  machine.clock.fuel = fuel;
  perform(*ip);
  fuel = machine.clock.fuel;
  last = A;
  AFTER_BUILTIN;
TailCall:
Transfer:
  machine.clock.fuel = fuel;
  ip = perform(*ip);
  if (!ip) return nullptr;
transferred:
  fuel = machine.clock.fuel - ip->source->segment_cycles;
out_of_fuel:
  machine.clock.fuel = fuel;
  if (fuel < 0) refuel(*ip);
  if (machine.clock.lua_cycles() > hot_at_ && nesting_ == 0) return ip;
resume:
  fuel = machine.clock.fuel;
  if (!ip->is_target) last = slots[ip[-1].a];
  goto * ip->handler;
}
// NOLINTEND(bugprone-macro-parentheses)

#undef A
#undef B
#undef C
#undef D

}  // namespace tcart::fastvm
