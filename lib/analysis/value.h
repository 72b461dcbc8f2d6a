#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "analysis/tree/node.h"
#include "base/arithmetic.h"

namespace tcart::analysis {

// A set of Lua types, in a little more detail than type() gives.
namespace type {
using Set = uint16_t;
inline constexpr Set kNil = 1 << 0;
inline constexpr Set kFalse = 1 << 1;
inline constexpr Set kTrue = 1 << 2;
inline constexpr Set kNumber = 1 << 3;
inline constexpr Set kPlainText = 1 << 4;
inline constexpr Set kControlText = 1 << 5;  // A string that may hold control codes.
inline constexpr Set kTable = 1 << 6;
inline constexpr Set kFunction = 1 << 7;
inline constexpr Set kForeign = 1 << 8;  // A coroutine, or a function that a builtin made.
inline constexpr Set kFalsy = kNil | kFalse;
inline constexpr Set kBoolean = kFalse | kTrue;
inline constexpr Set kText = kPlainText | kControlText;
}  // namespace type

// A set of tables or functions, each named by where it is made. Past 64, places share bits.
using Sites = uint64_t;

inline constexpr int kFractionBits = 16;
inline constexpr int64_t kOne = 1 << kFractionBits;  // In bits.
inline constexpr uint32_t kFraction = 0x0000ffff;
inline constexpr uint32_t kWhole = 0xffff0000;
inline constexpr uint32_t kAllBits = 0xffffffff;

// Everything that an expression can ever be. With no types, it is never reached.
struct Value {
  static constexpr TextId kSomeText = -1;
  static constexpr uint8_t kAnyLap = UINT8_MAX;

  type::Set types = 0;
  uint8_t zeros = 32;  // As a number, at least this many of its lowest bits are 0.
  uint8_t lap = 0;     // Which 64 functions the bits stand for, unless they are from several.
  TextId text = kSomeText;
  int32_t least = INT32_MAX;  // As a number, in bits.
  int32_t most = INT32_MIN;
  Sites tables = 0;
  Sites functions = 0;

  static Value of(type::Set types);
  static Value exactly(Fix number);
  // A range that does not fit in 32 bits wraps, and so may be any number.
  static Value between(int64_t least, int64_t most, int zeros = 0);
  static Value whole_between(int least, int most);
  static Value any_number(int zeros = 0) { return between(INT32_MIN, INT32_MAX, zeros); }

  bool may_be(type::Set some) const { return (types & some) != 0; }
  bool only(type::Set some) const { return types != 0 && (types & ~some) == 0; }
  bool is_number() const { return types == type::kNumber; }
  bool is_whole() const { return is_number() && zeros >= kFractionBits; }
  bool is_truthy() const { return types != 0 && !may_be(type::kFalsy); }
  bool within(Fix low, Fix high) const {
    return is_number() && least >= low.bits && most <= high.bits;
  }
  bool never_negative() const { return is_number() && least >= 0; }
  std::optional<Fix> constant() const {
    return is_number() && least == most ? std::optional(Fix{least}) : std::nullopt;
  }

  // The number that arithmetic makes of it, given that it does not fail.
  Value as_operand() const;
  // The number that a builtin makes of it.
  Value as_argument() const;
  Value without(type::Set some) const;

  // Gives whether anything was added.
  bool join(const Value& other);
  friend bool operator==(const Value&, const Value&) = default;
};

inline Value operator|(Value a, const Value& b) {
  a.join(b);
  return a;
}

Value apply(Op op, const Value& operand);
Value apply(Op op, const Value& left, const Value& right);
// For a builtin that makes a number from up to three numbers and nothing else.
Value apply(Builtin maths, const Value& a, const Value& b, const Value& c);

// For Add, Subtract, Multiply and Divide.
bool may_overflow(Op op, const Value& a, const Value& b);

// The operator that does the work of a builtin such as band(), or Op::None.
Op operator_of(Builtin builtin);

}  // namespace tcart::analysis
