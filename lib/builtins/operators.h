#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "builtins/call.h"
#include "machine/memory.h"
#include "syntax/operators.h"

// The operators that reach the machine or strings.
namespace tcart::builtins {

struct OperatorEvent {
  syntax::Op op;
  const char* name;
};

// The metamethods of the operators on numbers.
inline constexpr auto kOperatorEvents = std::to_array<OperatorEvent>({
    {syntax::Op::Add, "__add"},
    {syntax::Op::Subtract, "__sub"},
    {syntax::Op::Multiply, "__mul"},
    {syntax::Op::Divide, "__div"},
    {syntax::Op::FloorDivide, "__idiv"},
    {syntax::Op::Modulo, "__mod"},
    {syntax::Op::Power, "__pow"},
    {syntax::Op::BitAnd, "__and"},
    {syntax::Op::BitOr, "__or"},
    {syntax::Op::BitXor, "__xor"},
    {syntax::Op::ShiftLeft, "__shl"},
    {syntax::Op::ShiftRight, "__shr"},
    {syntax::Op::LogicalShiftRight, "__lshr"},
    {syntax::Op::RotateLeft, "__rotl"},
    {syntax::Op::RotateRight, "__rotr"},
    {syntax::Op::Negate, "__unm"},
    {syntax::Op::BitNot, "__not"},
    {syntax::Op::Peek, "__peek"},
    {syntax::Op::Peek2, "__peek2"},
    {syntax::Op::Peek4, "__peek4"},
});

// Any unary operator that takes a number.
[[gnu::always_inline]] inline Fix unary(const machine::Machine& machine, syntax::Op op, Fix x) {
  switch (op) {
    case syntax::Op::Negate: return -x;
    case syntax::Op::BitNot: return bit_not(x);
    case syntax::Op::Peek: return Fix::from_int(machine::peek(machine, x.floor()));
    case syntax::Op::Peek2: return Fix::from_int(machine::peek2(machine, x.floor()));
    default: return machine::peek4(machine, x.floor());
  }
}

// s[i], which counts from the end if i is negative.
std::optional<char> character_at(std::string_view text, Fix position);

// Joins strings and numbers into `joined`, and gives the cycles that takes beyond the instruction.
// Gives nothing if a piece is neither.
std::optional<machine::Cycles> join(std::span<const Value> pieces, std::string& joined);

// How many times a numeric `for` runs. It stops at the limit, rather than wrap around past it.
inline int64_t loop_turns(Fix start, Fix limit, Fix step) {
  const int64_t distance = int64_t{limit.bits} - start.bits;
  if (step.bits == 0 || (step.bits > 0 ? distance < 0 : distance > 0)) return 0;
  return (step == 1_fx ? distance >> 16 : distance / step.bits) + 1;
}

}  // namespace tcart::builtins
