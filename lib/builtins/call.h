#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "builtins/host.h"
#include "builtins/value.h"
#include "machine/machine.h"
#include "semantics/signatures.h"

namespace tcart::builtins {

struct Entry {
  Value key, value;
  size_t skipped = 0;  // Empty places that were passed on the way to it.
};

// An engine's strings and tables, as builtins see them.
class Heap {
 public:
  virtual ~Heap() = default;

  virtual Value new_string(std::string_view bytes) = 0;
  // A table with room for keys 1 to `items`, and `fields` others.
  virtual Value new_table(int items, int fields) = 0;
  // These two ignore metatables.
  virtual Value get(Value table, Value key) = 0;
  virtual void set(Value table, Value key, Value value) = 0;
  virtual int length(Value table) = 0;
  virtual int raw_length(Value table) = 0;
  virtual bool equal(Value a, Value b) = 0;
  virtual bool raw_equal(Value a, Value b) = 0;
  // The entry after `key`, in the order of pairs(). A nil key starts and ends the walk.
  virtual Entry next(Value table, Value key) = 0;
  // If the table's metatable has `event`, calls that with the table and gives its first results.
  virtual std::optional<std::array<Value, 3>> call_metamethod(Value table, const char* event) = 0;
};

// A number, or the one that a string spells.
std::optional<Fix> to_number(Value value, machine::Clock& clock);

// As type() gives it.
std::string_view type_name(Type type);

// The number that a value stands for where a builtin wants one: numeric strings count, and
// everything else is 0.
Fix coerce_to_number(Value value, machine::Clock& clock);

// One call of a builtin: its arguments, and room for its results.
class Call {
 public:
  machine::Machine& machine;
  Heap& heap;
  Host& host;
  const Value* arguments = nullptr;
  int count = 0;
  Value* results = nullptr;
  int result_count = 0;
  const Signature* signature = nullptr;

  // Arguments count from 0. A missing one is nil.
  Value operator[](int index) const { return index < count ? arguments[index] : Value{}; }
  // The row's default stands in only when the call is too short: an explicit nil is 0.
  Fix number(int index) const {
    if (index >= count) return signature->fallback(static_cast<size_t>(index));
    const Value value = arguments[index];
    return value.is_number() ? value.number() : coerce_to_number(value, machine.clock);
  }
  int integer(int index) const { return number(index).floor(); }
  // For a default that depends on the machine's state.
  int integer(int index, int missing) const { return index < count ? integer(index) : missing; }
  bool truth(int index) const { return (*this)[index].truthy(); }
  // The argument as tostr() shows it.
  std::string shown(int index) const;

  // Tells the host of a call that reaches outside the cart.
  void report(std::string_view name) const;

  // Heap::next, with the walk counted as work.
  Entry entry_after(Value table, Value key) const;

  // Fails unless the argument is a table.
  Value table(int index) const;
  // Stops the cart with an error at this call.
  [[noreturn]] void fail(const std::string& message) const;

  // There is room for kMaxResults.
  void give(Value result) { results[result_count++] = result; }
  static constexpr int kMaxResults = 0x8000;
};

}  // namespace tcart::builtins
