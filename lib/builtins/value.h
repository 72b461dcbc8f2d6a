#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "base/fix.h"

namespace tcart::builtins {

enum class Type : uint8_t { Number, Nil, Boolean, String, Table, Builtin, Closure, Thread, Cell };

// What a string value points to. The engine owns the bytes.
struct Text {
  std::string_view bytes;
};

// A Lua value in one word: the type in the top 16 bits, and a number or an address below.
// Numbers have type 0, so one shift tells whether several values are all numbers.
class Value {
 public:
  static constexpr int kTypeShift = 48;
  static constexpr uint64_t kPayloadBits = (uint64_t{1} << kTypeShift) - 1;

  constexpr Value() = default;
  constexpr Value(Fix number) : word_(number.raw()) {}
  constexpr Value(Type type, uint64_t payload) : word_(tag(type) | payload) {}
  static constexpr Value boolean(bool truth) { return {Type::Boolean, truth ? 1U : 0U}; }
  static constexpr Value whole(int number) { return Fix::from_int(number); }
  static Value object(Type type, const void* address) {
    return {type, std::bit_cast<uintptr_t>(address)};
  }

  constexpr Type type() const { return static_cast<Type>(word_ >> kTypeShift); }
  constexpr bool is(Type wanted) const { return word_ >> kTypeShift == uint64_t(wanted); }
  constexpr bool is_number() const { return word_ >> 32 == 0; }
  constexpr bool is_nil() const { return word_ == tag(Type::Nil); }
  constexpr bool truthy() const { return !is_nil() && word_ != tag(Type::Boolean); }

  constexpr Fix number() const { return Fix::from_bits(static_cast<uint32_t>(word_)); }
  constexpr uint64_t payload() const { return word_ & kPayloadBits; }
  constexpr uint64_t word() const { return word_; }
  template <class Object>
  Object* as() const {
    return std::bit_cast<Object*>(static_cast<uintptr_t>(payload()));
  }
  std::string_view text() const { return as<const Text>()->bytes; }

  friend constexpr bool operator==(Value, Value) = default;

 private:
  static constexpr uint64_t tag(Type type) { return uint64_t(type) << kTypeShift; }

  uint64_t word_ = tag(Type::Nil);
};

}  // namespace tcart::builtins
