#pragma once

#include <z3++.h>

#include <map>
#include <stdexcept>

#include "analysis/facts.h"
#include "syntax/operators.h"

namespace tcart::minify::testing {

using namespace analysis;

struct NotEncoded : std::runtime_error {
  NotEncoded() : std::runtime_error("the solver has no model of this expression") {}
};

// PICO-8's numbers as 32 bits for Z3.
class Arithmetic {
 public:
  explicit Arithmetic(z3::context& context)
      : context_(context),
        half_sine_(context.function("sine", context.bv_sort(13), context.bv_sort(17))) {}

  z3::expr number(int32_t bits) const { return context_.bv_val(bits, 32); }
  z3::expr floor(const z3::expr& a) const { return a & number(-0x10000); }
  static z3::expr least(const z3::expr& a, const z3::expr& b) { return z3::ite(a < b, a, b); }
  static z3::expr most(const z3::expr& a, const z3::expr& b) { return z3::ite(a > b, a, b); }

  z3::expr binary(Op op, const z3::expr& a, const z3::expr& b) const {
    const z3::expr count = z3::ashr(b, 16);
    switch (op) {
      case Op::Add: return a + b;
      case Op::Subtract: return a - b;
      case Op::Multiply: return product(a, b);
      case Op::Divide: return quotient(a, b);
      case Op::FloorDivide: return floor(quotient(a, b));
      case Op::Modulo: {
        const z3::expr size = z3::ite(b < 0, -z3::sext(b, 1), z3::sext(b, 1));
        return z3::ite(b == 0, b, z3::smod(z3::sext(a, 1), size).extract(31, 0));
      }
      case Op::BitAnd: return a & b;
      case Op::BitOr: return a | b;
      case Op::BitXor: return a ^ b;
      case Op::ShiftLeft: return z3::ite(count < 0, z3::lshr(a, -count), z3::shl(a, count));
      case Op::ShiftRight: return z3::ite(count < 0, z3::shl(a, -count), z3::ashr(a, count));
      case Op::LogicalShiftRight: return z3::ite(count < 0, z3::shl(a, -count), z3::lshr(a, count));
      default: throw NotEncoded();
    }
  }

  // Any function whose second half is the negation of its first, and which stays within 1.
  z3::expr sine(const z3::expr& turns) const {
    const z3::expr step = turns + 2;
    const z3::expr size = least(z3::zext(half_sine_(step.extract(14, 2)), 15), number(0x10000));
    return z3::ite(step.extract(15, 15) == 0, -size, size);
  }

 private:
  // Z3 knows the laws of a ring, but only for products that keep their width.
  z3::expr product(const z3::expr& a, const z3::expr& b) const {
    const auto is_whole = [](const z3::expr& bits) {
      return (bits.extract(15, 0) == 0).simplify().is_true();
    };
    if (is_whole(b)) return a * z3::ashr(b, 16).simplify();
    if (is_whole(a)) return b * z3::ashr(a, 16).simplify();
    return (z3::sext(a, 16) * z3::sext(b, 16)).extract(47, 16);
  }

  z3::expr quotient(const z3::expr& a, const z3::expr& b) const {
    const z3::expr exact = z3::concat(z3::sext(a, 1), context_.bv_val(0, 16)) / z3::sext(b, 17);
    const z3::expr largest = number(INT32_MAX);
    const z3::expr fits =
        b != 0 && exact <= z3::sext(largest, 17) && exact >= -z3::sext(largest, 17);
    return z3::ite(b == 0x10000, a,
                   z3::ite(fits, exact.extract(31, 0), z3::ite((a ^ b) < 0, -largest, largest)));
  }

  z3::context& context_;
  z3::func_decl half_sine_;
};

// A number, true or false. The bits of the last two are 0, as a builtin takes them.
struct Encoded {
  z3::expr is_number, is_truthy, bits;
};

// Encodes expressions over variables that may be anything that the analysis allows.
class Encoder {
 public:
  Encoder(z3::context& context, const Facts& facts)
      : context_(context), facts_(facts), maths_(context), assumed_(context.bool_val(true)) {}

  const z3::expr& assumed() const { return assumed_; }

  z3::expr is_within(const z3::expr& bits, const Value& value) const {
    const uint32_t low = value.zeros >= 32 ? kAllBits : (1U << value.zeros) - 1;
    return bits >= maths_.number(value.least) && bits <= maths_.number(value.most) &&
           (bits & maths_.number(static_cast<int32_t>(low))) == 0;
  }

  // With `changed`, that part gets any other bits outside those that are demanded of it.
  Encoded encode(Ref part, Ref changed = {}) {
    Encoded value = compute(part, changed);
    if (part != changed) return value;
    const z3::expr mask = maths_.number(static_cast<int32_t>(facts_.demand(part).bits));
    value.bits =
        z3::ite(value.is_number, (value.bits & mask) | (context_.bv_const("noise", 32) & ~mask),
                value.bits);
    return value;
  }

 private:
  Encoded number(const z3::expr& bits) const {
    return {context_.bool_val(true), context_.bool_val(true), bits};
  }
  Encoded truth(const z3::expr& holds) const {
    return {context_.bool_val(false), holds, maths_.number(0)};
  }

  Encoded variable(VariableId id) {
    if (id >= facts_.variable_count() || !facts_.held_by(id).is_number()) throw NotEncoded();
    if (const auto constant = facts_.held_by(id).constant())
      return number(maths_.number(constant->bits));
    const z3::expr bits = context_.bv_const(("v" + std::to_string(id)).c_str(), 32);
    assumed_ = assumed_ && is_within(bits, facts_.held_by(id));
    return number(bits);
  }

  Encoded compute(Ref part, Ref changed) {
    if (part.is(Kind::Number)) return number(maths_.number(part.number().bits));
    if (part.is(Kind::True) || part.is(Kind::False))
      return truth(context_.bool_val(part.is(Kind::True)));
    if (part.is(Kind::Variable)) return variable(part.id());
    if (part.is(Kind::Call) && part[0].is(Kind::Builtin)) {
      std::vector<z3::expr> arguments;
      for (const Ref argument : part.children(1))
        arguments.push_back(encode(argument, changed).bits);
      while (arguments.size() < 3) arguments.push_back(maths_.number(0));
      return number(call(part[0].builtin(), arguments[0], arguments[1], arguments[2]));
    }
    if (!part.is(Kind::Unary) && !part.is(Kind::Binary)) throw NotEncoded();
    const Encoded a = encode(part[0], changed);
    const Encoded b = part[1] ? encode(part[1], changed) : a;
    if (part.is(Op::Power) && part[1].is(2_fx) && part[1] != changed)
      return number(maths_.binary(Op::Multiply, a.bits, a.bits));
    return operation(part.op(), a, b);
  }

  Encoded operation(Op op, const Encoded& a, const Encoded& b) const {
    const auto either = [&](const z3::expr& first) {
      return Encoded{z3::ite(first, a.is_number, b.is_number),
                     z3::ite(first, a.is_truthy, b.is_truthy), z3::ite(first, a.bits, b.bits)};
    };
    const z3::expr equal =
        a.is_number == b.is_number && a.is_truthy == b.is_truthy && a.bits == b.bits;
    switch (op) {
      case Op::And: return either(!a.is_truthy);
      case Op::Or: return either(a.is_truthy);
      case Op::Not: return truth(!a.is_truthy);
      case Op::Equal: return truth(equal);
      case Op::NotEqual: return truth(!equal);
      case Op::Less: return truth(a.bits < b.bits);
      case Op::LessEqual: return truth(a.bits <= b.bits);
      case Op::Greater: return truth(a.bits > b.bits);
      case Op::GreaterEqual: return truth(a.bits >= b.bits);
      case Op::Negate: return number(-a.bits);
      case Op::BitNot: return number(~a.bits);
      default: return number(maths_.binary(op, a.bits, b.bits));
    }
  }

  // The solver is told its true value at each quarter, and wherever the angle is fixed.
  z3::expr sine(const z3::expr& turns) {
    const z3::expr fixed = (turns & 0xffff).simplify();
    for (const uint32_t angle : {0U, 0x4000U, fixed.is_numeral() ? fixed.get_numeral_uint() : 0U}) {
      const Fix known = Fix::from_bits(angle);
      assumed_ =
          assumed_ && maths_.sine(maths_.number(known.bits)) == maths_.number(sin(known).bits);
    }
    return maths_.sine(turns);
  }

  z3::expr call(Builtin builtin, const z3::expr& a, const z3::expr& b, const z3::expr& c) {
    switch (builtin) {
      case Builtin::Flr: return maths_.floor(a);
      case Builtin::Ceil: return -maths_.floor(-a);
      case Builtin::Abs:
        return z3::ite(a == maths_.number(INT32_MIN), maths_.number(INT32_MAX),
                       Arithmetic::most(a, -a));
      case Builtin::Sgn: return z3::ite(a < 0, maths_.number(-0x10000), maths_.number(0x10000));
      case Builtin::Min: return Arithmetic::least(a, b);
      case Builtin::Max: return Arithmetic::most(a, b);
      case Builtin::Mid:
        return Arithmetic::most(Arithmetic::least(a, b),
                                Arithmetic::least(Arithmetic::most(a, b), c));
      case Builtin::Sin: return sine(a);
      case Builtin::Cos: return sine(a - 0x4000);
      default: return maths_.binary(operator_of(builtin), a, b);
    }
  }

  z3::context& context_;
  const Facts& facts_;
  Arithmetic maths_;
  z3::expr assumed_;
};

}  // namespace tcart::minify::testing
