#include "analysis/value.h"

#include <algorithm>
#include <bit>

#include "syntax/operators.h"

namespace tcart::analysis {
namespace {

Value truth(bool may_hold, bool may_fail) {
  return Value::of((may_hold ? type::kTrue : 0) | (may_fail ? type::kFalse : 0));
}

// For an operation whose extremes lie at the corners.
template <class Operation>
Value corners(const Value& a, const Value& b, int zeros, Operation operation) {
  const auto [least, most] = std::minmax({operation(a.least, b.least), operation(a.least, b.most),
                                          operation(a.most, b.least), operation(a.most, b.most)});
  return Value::between(least, most, zeros);
}

Value floored(const Value& a) {
  return Value::between(flr(Fix{a.least}).bits, flr(Fix{a.most}).bits,
                        std::max<int>(a.zeros, kFractionBits));
}

Value quotient(const Value& a, const Value& b) {
  const auto divisor = b.constant();
  if (b.least <= 0 && b.most >= 0) {
    return Value::between(a.least >= 0 && b.least >= 0 ? 0 : INT32_MIN, INT32_MAX);
  }
  const auto divide = [](int32_t x, int32_t y) { return int64_t{(Fix{x} / Fix{y}).bits}; };
  Value result = corners(a, b, 0, divide);
  const bool saturates = result.most == INT32_MAX || result.least <= -INT32_MAX;
  if (divisor && std::has_single_bit(divisor->raw()) && !saturates) {
    result.zeros = std::clamp(a.zeros + kFractionBits - b.zeros, 0, 32);
  }
  return result;
}

Value remainder(const Value& a, const Value& b) {
  const int64_t size = std::max(-int64_t{b.least}, int64_t{b.most});
  if (a.least >= 0 && a.most < b.least) return a;
  const int64_t most =
      std::max<int64_t>(a.least >= 0 ? std::min<int64_t>(a.most, size - 1) : size - 1, 0);
  return Value::between(0, most, std::min(a.zeros, b.zeros));
}

Value bitwise(Op op, const Value& a, const Value& b) {
  if (op == Op::BitAnd) {
    const int zeros = std::max(a.zeros, b.zeros);
    if (a.least < 0 && b.least < 0) return Value::any_number(zeros);
    const auto bound = [](const Value& v) { return v.least < 0 ? INT32_MAX : v.most; };
    return Value::between(0, std::min(bound(a), bound(b)), zeros);
  }
  const int zeros = std::min(a.zeros, b.zeros);
  if (a.least < 0 || b.least < 0) return Value::any_number(zeros);
  const int width = static_cast<int>(std::bit_width(static_cast<uint32_t>(a.most | b.most)));
  return Value::between(0, (int64_t{1} << width) - 1, zeros);
}

Value shifted(Op op, const Value& a, const Value& b) {
  if (b.least < 0 || b.most >= 31 * kOne) return Value::any_number();
  if (op == Op::ShiftLeft) {
    return corners(a, b, std::min(a.zeros + (b.least >> kFractionBits), 32),
                   [](int64_t x, int32_t y) { return x * (int64_t{1} << (y >> kFractionBits)); });
  }
  if (op == Op::LogicalShiftRight && a.least < 0) return Value::any_number();
  return corners(a, b, std::max(a.zeros - (b.most >> kFractionBits), 0),
                 [](int64_t x, int32_t y) { return x >> (y >> kFractionBits); });
}

Value product(const Value& a, const Value& b) {
  return corners(a, b, std::clamp(a.zeros + b.zeros - kFractionBits, 0, 32),
                 [](int64_t x, int64_t y) { return x * y >> kFractionBits; });
}

Value arithmetic(Op op, const Value& a, const Value& b) {
  if (a.types == 0 || b.types == 0) return {};
  if (a.least == a.most && b.least == b.most) {
    return Value::exactly(syntax::calculate(op, {a.least}, {b.least}));
  }
  const int zeros = std::min(a.zeros, b.zeros);
  switch (op) {
    case Op::Add:
      return Value::between(int64_t{a.least} + b.least, int64_t{a.most} + b.most, zeros);
    case Op::Subtract:
      return Value::between(int64_t{a.least} - b.most, int64_t{a.most} - b.least, zeros);
    case Op::Multiply: return product(a, b);
    case Op::Divide: return quotient(a, b);
    case Op::FloorDivide: return floored(quotient(a, b));
    case Op::Modulo: return remainder(a, b);
    case Op::BitAnd:
    case Op::BitOr:
    case Op::BitXor: return bitwise(op, a, b);
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::LogicalShiftRight: return shifted(op, a, b);
    case Op::Power:
      if (b.constant() == 2_fx) return product(a, a);
      if (b.constant() == Fix{kOne / 2}) return apply(Builtin::Sqrt, a, {}, {});
      return Value::any_number();
    default: return Value::any_number();
  }
}

Value less(const Value& a, const Value& b, bool or_equal) {
  if (a.may_be(type::kText) && b.may_be(type::kText)) return truth(true, true);
  if (!a.may_be(type::kNumber) || !b.may_be(type::kNumber)) return truth(true, true);
  const int64_t slack = or_equal ? 1 : 0;
  return truth(a.least < b.most + slack, a.most >= b.least + slack);
}

Value equal(const Value& a, const Value& b) {
  type::Set shared = a.types & b.types;
  if (a.least > b.most || b.least > a.most) shared &= ~type::kNumber;
  const bool may_hold = shared != 0 || (a.may_be(type::kText) && b.may_be(type::kText));
  const bool singular =
      a.constant() || a.types == type::kNil || a.types == type::kTrue || a.types == type::kFalse;
  return truth(may_hold, !(singular && a == b));
}

}  // namespace

Value Value::of(type::Set types) {
  Value value = (types & type::kNumber) != 0 ? any_number() : Value{};
  value.types = types;
  return value;
}

Value Value::exactly(Fix number) {
  return {.types = type::kNumber,
          .zeros = static_cast<uint8_t>(std::countr_zero(number.raw())),
          .least = number.bits,
          .most = number.bits};
}

Value Value::between(int64_t least, int64_t most, int zeros) {
  if (least < INT32_MIN || most > INT32_MAX) return between(INT32_MIN, INT32_MAX, zeros);
  most &= -(int64_t{1} << std::min(zeros, 31));
  if (least >= most) return exactly({static_cast<int32_t>(least)});
  return {.types = type::kNumber,
          .zeros = static_cast<uint8_t>(zeros),
          .least = static_cast<int32_t>(least),
          .most = static_cast<int32_t>(most)};
}

Value Value::whole_between(int least, int most) {
  return between(least * kOne, most * kOne, kFractionBits);
}

Value Value::as_operand() const {
  if (may_be(type::kText)) return any_number();
  return without(static_cast<type::Set>(~type::kNumber));
}

Value Value::as_argument() const {
  if (may_be(type::kText | type::kTrue)) return any_number();
  return only(type::kNumber) || types == 0 ? *this : as_operand() | exactly({});
}

Value Value::without(type::Set some) const {
  Value rest = (some & type::kNumber) != 0 ? Value{} : *this;
  rest.types = types & ~some;
  rest.text = rest.may_be(type::kText) ? text : kSomeText;
  rest.tables = rest.may_be(type::kTable) ? tables : 0;
  rest.functions = rest.may_be(type::kFunction) ? functions : 0;
  rest.lap = rest.functions != 0 ? lap : 0;
  return rest;
}

bool Value::join(const Value& other) {
  const Value before = *this;
  if (other.may_be(type::kText)) {
    text = !may_be(type::kText) || text == other.text ? other.text : kSomeText;
  }
  types |= other.types;
  zeros = std::min(zeros, other.zeros);
  least = std::min(least, other.least);
  most = std::max(most, other.most);
  tables |= other.tables;
  if (other.functions != 0) lap = functions == 0 || lap == other.lap ? other.lap : kAnyLap;
  functions |= other.functions;
  return *this != before;
}

Value apply(Op op, const Value& operand) {
  if (operand.types == 0) return {};
  switch (op) {
    case Op::Negate: return arithmetic(Op::Subtract, Value::exactly({}), operand.as_operand());
    case Op::BitNot: return arithmetic(Op::Subtract, Value::exactly({-1}), operand.as_operand());
    case Op::Not: return truth(operand.may_be(type::kFalsy), !operand.only(type::kFalsy));
    case Op::Length:
      return operand.may_be(type::kText) ? Value::any_number(kFractionBits)
                                         : Value::whole_between(0, INT16_MAX);
    case Op::Peek: return Value::whole_between(0, UINT8_MAX);
    case Op::Peek2: return Value::any_number(kFractionBits);
    default: return Value::any_number();
  }
}

Value apply(Op op, const Value& left, const Value& right) {
  if (left.types == 0) return {};
  if (op == Op::And) {
    const Value falsy = Value::of(left.types & type::kFalsy);
    return left.only(type::kFalsy) ? falsy : falsy | right;
  }
  if (op == Op::Or) return left.is_truthy() ? left : left.without(type::kFalsy) | right;
  if (right.types == 0) return {};
  switch (op) {
    case Op::Less: return less(left, right, false);
    case Op::LessEqual: return less(left, right, true);
    case Op::Greater: return less(right, left, false);
    case Op::GreaterEqual: return less(right, left, true);
    case Op::Equal: return equal(left, right);
    case Op::NotEqual: return apply(Op::Not, equal(left, right));
    case Op::Concat:
      return Value::of(type::kPlainText | ((left.types | right.types) & type::kControlText));
    default: return arithmetic(op, left.as_operand(), right.as_operand());
  }
}

Value apply(Builtin maths, const Value& a, const Value& b, const Value& c) {
  if (a.types == 0) return {};
  const auto fixed = a.constant();
  const int zeros = std::min(a.zeros, b.zeros);
  switch (maths) {
    case Builtin::Flr: return floored(a);
    case Builtin::Ceil: return apply(Op::Negate, floored(apply(Op::Negate, a)));
    case Builtin::Abs:
      if (a.least >= 0) return a;
      if (a.least == INT32_MIN) return Value::between(0, INT32_MAX);
      return Value::between(std::max(0, -a.most), std::max(-a.least, a.most), a.zeros);
    case Builtin::Sgn: return Value::whole_between(a.least < 0 ? -1 : 1, a.most < 0 ? -1 : 1);
    case Builtin::Sin: return fixed ? Value::exactly(sin(*fixed)) : Value::between(-kOne, kOne);
    case Builtin::Cos: return fixed ? Value::exactly(cos(*fixed)) : Value::between(-kOne, kOne);
    case Builtin::Sqrt:
      return fixed ? Value::exactly(sqrt(*fixed))
                   : Value::between(0, sqrt(Fix{std::max(a.most, 0)}).bits + 1);
    case Builtin::Bnot: return apply(Op::BitNot, a);
    default: break;
  }
  if (b.types == 0 || c.types == 0) return {};
  switch (maths) {
    case Builtin::Min:
      return Value::between(std::min(a.least, b.least), std::min(a.most, b.most), zeros);
    case Builtin::Max:
      return Value::between(std::max(a.least, b.least), std::max(a.most, b.most), zeros);
    case Builtin::Mid:
      return Value::between(mid({a.least}, {b.least}, {c.least}).bits,
                            mid({a.most}, {b.most}, {c.most}).bits, std::min<int>(zeros, c.zeros));
    case Builtin::Atan2:
      return fixed && b.constant() ? Value::exactly(atan2(*fixed, {b.least}))
                                   : Value::between(0, kOne);
    default: return arithmetic(operator_of(maths), a, b);
  }
}

Op operator_of(Builtin builtin) {
  switch (builtin) {
    case Builtin::Band: return Op::BitAnd;
    case Builtin::Bor: return Op::BitOr;
    case Builtin::Bxor: return Op::BitXor;
    case Builtin::Shl: return Op::ShiftLeft;
    case Builtin::Shr: return Op::ShiftRight;
    case Builtin::Lshr: return Op::LogicalShiftRight;
    case Builtin::Rotl: return Op::RotateLeft;
    case Builtin::Rotr: return Op::RotateRight;
    case Builtin::Bnot: return Op::BitNot;
    case Builtin::Peek: return Op::Peek;
    case Builtin::Peek2: return Op::Peek2;
    case Builtin::Peek4: return Op::Peek4;
    default: return Op::None;
  }
}

bool may_overflow(Op op, const Value& a, const Value& b) {
  if (a.types == 0 || b.types == 0) return true;
  const auto fits = [&](int64_t x, int64_t y) {
    const int64_t result = op == Op::Add        ? x + y
                           : op == Op::Subtract ? x - y
                           : op == Op::Multiply ? x * y >> kFractionBits
                                                : x * (int64_t{1} << kFractionBits) / y;
    return result >= INT32_MIN + (op == Op::Divide ? 1 : 0) && result <= INT32_MAX;
  };
  if (op == Op::Divide && b.least <= 0 && b.most >= 0) return true;
  return !fits(a.least, b.least) || !fits(a.least, b.most) || !fits(a.most, b.least) ||
         !fits(a.most, b.most);
}

}  // namespace tcart::analysis
