#pragma once

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "builtins/call.h"
#include "builtins/coroutine_rules.h"
#include "builtins/table_layout.h"
#include "fastvm/bytecode.h"

namespace tcart::fastvm {

using builtins::Type;
using builtins::Value;

struct Object {
  bool marked = false;
  uint32_t hash = 0;  // Other than a string's, it is given at the first use as a key.
};

struct String : builtins::Text, Object {
  std::string storage;
};

struct Cell : Object {
  Value value;
};

struct Closure : Object {
  int function = 0;
  const Value* first_cell = nullptr;  // For native code, which cannot look into a vector.
  std::vector<Value> cells;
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
  Value* first_item = nullptr;
  std::vector<Value> items;
  std::vector<builtins::Node> nodes;

  // As TableLayout's Contents.
  Value item(uint32_t position) const { return items[position]; }
  static Value value(const builtins::Node& node) { return node.value; }
  void place(uint32_t position, Value item) { items[position] = item; }
  static void forget(const builtins::Node&) {}
  builtins::Node* reallocate(builtins::TableSizes sizes);
};

inline String* as_string(Value value) { return static_cast<String*>(value.as<builtins::Text>()); }

// The quick lookups. They give null if the value is no table, or the key has no place in it.
[[gnu::always_inline]] inline Value* find_item(Value table, Value key) {
  if (!table.is(Type::Table)) return nullptr;
  Table& in = *table.as<Table>();
  const uint64_t position = builtins::array_position(key);
  if (position < in.layout.sizes.array) [[likely]] {
    return &in.first_item[position];
  }
  if (!key.is_number()) return nullptr;
  builtins::Node* node = in.layout.find(key, builtins::number_hash(key.number()));
  return node ? &node->value : nullptr;
}

[[gnu::always_inline]] inline Value* find_field(Value table, Value key) {
  if (!table.is(Type::Table)) return nullptr;
  builtins::Node* node = table.as<Table>()->layout.find(key, as_string(key)->hash);
  return node ? &node->value : nullptr;
}

// A long string is hashed by its ends and length, so that appending to it stays cheap.
struct StringHash {
  size_t operator()(std::string_view bytes) const {
    constexpr size_t kEnd = 256;
    const std::hash<std::string_view> hash;
    if (bytes.size() <= 8 * kEnd) return hash(bytes);
    return hash(bytes.substr(0, kEnd)) ^ (hash(bytes.substr(bytes.size() - kEnd)) + bytes.size()) ^
           builtins::string_hash(bytes);
  }
};

// Owns the cart's objects, and collects them by marking and sweeping. Equal strings are one object.
class Heap final : public builtins::Heap {
 public:
  explicit Heap(machine::Clock& clock) : clock_(clock) {}

  Value new_string(std::string_view bytes) override;
  Value new_table(int items, int fields) override;
  Value get(Value table, Value key) override;
  void set(Value table, Value key, Value value) override;
  int length(Value table) override { return raw_length(table); }
  int raw_length(Value table) override;
  bool equal(Value a, Value b) override { return a == b; }
  bool raw_equal(Value a, Value b) override { return a == b; }
  builtins::Entry next(Value table, Value key) override;
  std::optional<std::array<Value, 3>> call_metamethod(Value, const char*) override { return {}; }

  Value new_cell(Value value);
  // As in Lua 5.2, a function's last closure serves again if its cells are the same.
  Value closure(int function, std::span<const Value> cells);
  Value new_coroutine(Value body);
  void reserve_items(Value table, uint32_t count);
  // Of the metamethods, only an __index that is a table is supported. These throw Unsupported.
  void set_metatable(Value table, Value metatable);
  Value get_inherited(Value table, Value key);

  bool wants_collection() const { return bytes_ > next_collection_; }
  // Frees what `roots` do not lead to, and gives the bytes of PICO-8's memory still in use.
  size_t collect(std::initializer_list<std::span<const Value>> roots);

 private:
  static constexpr size_t kLeastGarbage = size_t{64} << 10;

  Value intern(std::string_view bytes);
  uint32_t hash_of(Value key, bool assign);
  void refuse_other_events() const;
  void mark(std::span<const Value> roots);

  machine::Clock& clock_;
  std::unordered_map<std::string_view, std::unique_ptr<String>, StringHash> strings_;
  std::vector<std::unique_ptr<Table>> tables_;
  std::vector<std::unique_ptr<Closure>> closures_;
  std::vector<std::unique_ptr<Cell>> cells_;
  std::vector<std::unique_ptr<Coroutine>> coroutines_;
  std::vector<std::unique_ptr<Table>> spare_tables_;  // Small dead ones, with their storage.
  std::array<Value, 256> characters_;                 // The strings of one byte.
  std::vector<Value> last_closures_;
  Value index_event_;  // "__index", once there is a metatable.
  bool names_other_event_ = false;
  size_t bytes_ = 0;
  size_t next_collection_ = kLeastGarbage;
  uint32_t last_identity_ = 0;
};

}  // namespace tcart::fastvm
