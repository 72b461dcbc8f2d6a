#pragma once

#include <vector>

#include "builtins/coroutine_rules.h"
#include "builtins/table_layout.h"
#include "fastvm/bytecode.h"

// What values point to, and the lookups that need no help from the heap.
namespace tcart::fastvm {

using builtins::Type;
using builtins::Value;

struct Object {
  bool marked = false;
  uint32_t hash = 0;  // Other than a string's, it is given at the first use as a key.
};

// Its bytes follow it.
struct String : builtins::Text, Object {
  String* next = nullptr;  // In its bucket of the interned strings.
  size_t digest = 0;
};

struct Cell : Object {
  Value value;
};

// Its cells follow it.
struct Closure : Object {
  Function* function = nullptr;

  std::span<Value> cells() {
    return {reinterpret_cast<Value*>(this + 1), function->end - function->upvalues};
  }
};

struct Coroutine : Object {
  struct SavedCall {
    Function* function;
    Activation activation;
  };

  Value body;
  builtins::CoroutineStatus status = builtins::CoroutineStatus::Suspended;
  const Instruction* resumer = nullptr;
  const Instruction* yielder = nullptr;
  std::vector<SavedCall> calls;  // The innermost first.
  std::vector<Value> values;     // For each of those, its registers and then its `...`.
};

struct Table : Object {
  builtins::TableLayout layout;
  Value metatable;
  Value* items = nullptr;

  // As TableLayout's Contents, for reading.
  Value item(uint32_t position) const { return items[position]; }
  static Value value(const builtins::Node& node) { return node.value; }
};

inline String* as_string(Value value) { return static_cast<String*>(value.as<builtins::Text>()); }

inline Object* object_of(Value value) {
  switch (value.type()) {
    case Type::String: return as_string(value);
    case Type::Table: return value.as<Table>();
    case Type::Closure: return value.as<Closure>();
    case Type::Thread: return value.as<Coroutine>();
    case Type::Cell: return value.as<Cell>();
    default: return nullptr;
  }
}

inline uint32_t hash_of(Value key) {
  if (key.is_number()) return builtins::number_hash(key.number());
  const Object* object = object_of(key);
  return object ? object->hash : static_cast<uint32_t>(key.payload());
}

// Where the table keeps the value of a key, or null.
[[gnu::always_inline]] inline Value* find_field(const Table& table, Value name) {
  if (table.layout.sizes.nodes == 0) return nullptr;
  builtins::Node* const nodes = table.layout.nodes;
  builtins::Node* node = nodes + (as_string(name)->hash & (table.layout.sizes.nodes - 1));
  for (; node->key != name; node = nodes + node->next) {
    if (node->next < 0) return nullptr;
  }
  return &node->value;
}

[[gnu::always_inline]] inline Value* find_value(const Table& table, Value key) {
  const uint64_t position = builtins::array_position(key);
  if (position < table.layout.sizes.array) [[likely]]
    return &table.items[position];
  if (key.is(Type::String)) return find_field(table, key);
  builtins::Node* node = table.layout.find(key, hash_of(key));
  return node && !key.is_nil() ? &node->value : nullptr;
}

inline Value raw_get(Value table, Value key) {
  const Value* found = find_value(*table.as<Table>(), key);
  return found ? *found : Value{};
}

inline int raw_length(Value table) {
  const Table& measured = *table.as<Table>();
  return static_cast<int>(measured.layout.length(measured));
}

}  // namespace tcart::fastvm
