// Rules that drop an operator or put another in its place.

#include <bit>

#include "analysis/comparisons.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"

namespace tcart::minify {
namespace {

using namespace trait;

// A literal is part of the instruction, so it costs the same on either side.
template <bool kLiteral>
void commute(Ref node, const Facts& facts, Proposals& out) {
  const auto is_literal = [](Ref operand) {
    return operand.is(Kind::Number) && operand->form == 0;
  };
  const Op op = mirrored(node.op());
  if (op != Op::None && (is_literal(node[0]) || is_literal(node[1])) == kLiteral &&
      facts.commute(node[0], node[1]) && !same(node[0], node[1])) {
    out.add(node, binary(op, node[1], node[0]));
  }
}

uint32_t possible_bits(const Value& value) {
  if (const auto constant = value.constant()) return constant->raw();
  const uint32_t low = value.least >= 0
                           ? kAllBits >> std::countl_zero(static_cast<uint32_t>(value.most) | 1)
                           : kAllBits;
  return value.zeros >= 32 ? 0 : low & kAllBits << value.zeros;
}

// Whether `value op constant` is just `value`, in the given bits.
bool is_neutral(Op op, const Value& value, Fix constant, uint32_t bits) {
  const uint32_t relevant = bits & possible_bits(value);
  switch (op) {
    case Op::Add:
    case Op::Subtract:
      return bits == 0 || (constant.raw() & kAllBits >> std::countl_zero(bits)) == 0;
    case Op::Multiply: return constant == 1_fx;
    case Op::Divide: return constant == 1_fx && value.least > INT32_MIN;
    case Op::FloorDivide: return constant == 1_fx && (relevant & kFraction) == 0;
    case Op::Power: return constant == 1_fx;
    case Op::Modulo:
      if (constant.bits <= 0) return false;
      if (value.least >= 0 && value.most < constant.bits) return true;
      if (constant.is_whole() && (bits & kWhole) == 0) return true;
      return std::has_single_bit(constant.raw()) && bits < constant.raw();
    case Op::BitAnd: return (relevant & ~constant.raw()) == 0;
    case Op::BitOr:
    case Op::BitXor: return (bits & constant.raw()) == 0;
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::LogicalShiftRight: return constant.floor() == 0;
    default: return false;
  }
}

// The operand that is left if the operation makes no difference to these bits.
Ref survivor(Ref node, uint32_t bits, const Facts& facts) {
  for (const int side : {0, 1}) {
    const auto constant = literal(node[1 - side]);
    if (!constant || (side == 1 && mirrored(node.op()) != node.op())) continue;
    const Value value = facts.operand(node[side]);
    if (value.types != 0 && facts.is_plain_operand(node[side]) &&
        is_neutral(node.op(), value, *constant, bits))
      return node[side];
  }
  return {};
}

void drop_neutral(Ref node, const Facts& facts, Proposals& out) {
  if (const Ref rest = survivor(node, kAllBits, facts)) return out.add(node, rest);
  if (node.is(Op::Multiply) && node[1].is(-1_fx)) out.add(node, unary(Op::Negate, node[0]));
  if (node.is(Op::Multiply) && node[0].is(-1_fx)) out.add(node, unary(Op::Negate, node[1]));
}

void drop_unseen(Ref node, const Facts& facts, Proposals& out) {
  if (const Ref rest = survivor(node, facts.demand(node).bits, facts)) out.add(node, rest);
  // x%8/8 and x/8 differ by a whole number.
  const bool is_share = node.is(Op::Divide) && node[0].is(Op::Modulo) &&
                        same(node[0][1], node[1]) && literal(node[1]) >= 1_fx &&
                        facts.value(node[0][0]).never_negative();
  if (is_share && (facts.demand(node).bits & kWhole) == 0) out.add(node[0], node[0][0]);
  if (node.is(Op::FloorDivide) && facts.demand(node).ignores_fraction())
    out.add(node, binary(Op::Divide, node[0], node[1]));
}

// Among x\1, x&-1 and a\b, which bind differently.
void respell_floor(Ref node, const Facts& facts, Proposals& out) {
  if (node.is(Op::Subtract) && node[1].is(Op::FloorDivide) && node[1][1].is(1_fx) &&
      same(node[0], node[1][0]) && facts.can_repeat(node[0]))
    out.add(node, binary(Op::Modulo, node[0], number(1)));
  const bool floors =
      (node.is(Op::FloorDivide) && node[1].is(1_fx)) || (node.is(Op::BitAnd) && node[1].is(-1_fx));
  if (floors) {
    const Ref inner = node[0];
    out.add(node, node.is(Op::BitAnd) ? binary(Op::FloorDivide, inner, number(1))
                                      : binary(Op::BitAnd, inner, number(-1)));
    if (inner.is(Op::Divide)) out.add(node, binary(Op::FloorDivide, inner[0], inner[1]));
    const auto modulus = inner.is(Op::Modulo) ? literal(inner[1]) : std::nullopt;
    if (modulus && *modulus >= 1_fx && std::has_single_bit(modulus->raw()))
      out.add(node, binary(Op::BitAnd, inner[0], number(*modulus - 1_fx)));
  }
  const auto right = literal(node[1]);
  const Ref left = node[0];
  const bool floored =
      (left.is(Op::FloorDivide) && left[1].is(1_fx)) || (left.is(Op::BitAnd) && left[1].is(-1_fx));
  if (!floored || !right || !right->is_whole()) return;
  if (node.is(Op::Modulo) && *right > 0_fx) {
    out.add(node, binary(Op::FloorDivide, binary(Op::Modulo, left[0], node[1]), number(1)));
    if (std::has_single_bit(right->raw()))
      out.add(node, binary(Op::BitAnd, left[0], number(*right - 1_fx)));
  }
  if (is_sum(node))
    out.add(node, binary(Op::BitAnd, binary(node.op(), left[0], node[1]), number(-1)));
}

// x%8 and x&7 differ only in the fraction.
void trade_modulo_for_mask(Ref node, const Facts& facts, Proposals& out) {
  const auto right = literal(node[1]);
  if (!right || !right->is_whole() || *right <= 0_fx ||
      (node.op() != Op::Modulo && node.op() != Op::BitAnd))
    return;
  const Fix modulus = node.op() == Op::Modulo ? *right : *right + 1_fx;
  if (modulus.bits < 0 || !std::has_single_bit(modulus.raw())) return;
  if (!facts.operand(node[0]).is_whole() &&
      (node.is(Kind::Compound) || !facts.demand(node).ignores_fraction()))
    return;
  Node head = *node.begin();
  head.op = node.op() == Op::Modulo ? Op::BitAnd : Op::Modulo;
  out.add(node,
          branch(head, Tree(node[0]) + number(node.op() == Op::Modulo ? modulus - 1_fx : modulus)));
}

constexpr Rule kOperatorRules[] = {
    {"commute",
     "swap operands so that a space or parentheses can go",
     {Kind::Binary},
     commute<false>,
     kLocal | kSolved},
    {"commute-literal",
     "swap a number and an operand so that a space or parentheses can go",
     {Kind::Binary},
     commute<true>,
     kLocal | kSameCycles | kSolved},
    {"neutral",
     "drop an operation that changes nothing",
     {Kind::Binary},
     drop_neutral,
     kLocal | kTidy | kSolved},
    {"unseen",
     "drop an operation on bits that nothing looks at",
     {Kind::Binary},
     drop_unseen,
     kOneWay},
    {"floor", "round down with \\ or &", {Kind::Binary}, respell_floor, kLocal | kSolved},
    {"mask", "trade % for &", {Kind::Binary, Kind::Compound}, trade_modulo_for_mask},
};

}  // namespace

std::span<const Rule> operator_rules() { return kOperatorRules; }

}  // namespace tcart::minify
