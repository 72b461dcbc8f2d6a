#include "fastvm/heap.h"

#include <algorithm>
#include <utility>

#include "builtins/memory_use.h"
#include "fastvm/fastvm.h"

namespace tcart::fastvm {
namespace {

using builtins::Effort;
using builtins::exert;
using builtins::Node;
using builtins::TableSizes;

constexpr std::string_view kIndexEvent = "__index";
constexpr int kLongestInheritance = 50;
constexpr size_t kMostSpareEntries = 16;

Object* object_of(Value value) {
  switch (value.type()) {
    case Type::String: return as_string(value);
    case Type::Table: return value.as<Table>();
    case Type::Closure: return value.as<Closure>();
    case Type::Thread: return value.as<Coroutine>();
    case Type::Cell: return value.as<Cell>();
    default: return nullptr;
  }
}

size_t bytes_of(const String& string) { return builtins::string_bytes(string.bytes.size()); }
size_t bytes_of(const Table& table) { return builtins::table_bytes(table.layout.sizes); }
size_t bytes_of(const Closure&) { return builtins::kClosureBytes; }
size_t bytes_of(const Coroutine& coroutine) {
  return builtins::kCoroutineBytes + sizeof(Value) * coroutine.values.size();
}
size_t bytes_of(const Cell&) { return builtins::kCellBytes; }

}  // namespace

Node* Table::reallocate(TableSizes sizes) {
  items.resize(sizes.array);
  first_item = items.data();
  nodes.assign(sizes.nodes, {});
  if (sizes.nodes < layout.sizes.nodes) nodes.shrink_to_fit();
  return nodes.data();
}

Value Heap::new_string(std::string_view bytes) {
  if (bytes.size() != 1) return intern(bytes);
  Value& character = characters_[static_cast<uint8_t>(bytes[0])];
  if (character.is_nil()) character = intern(bytes);
  return character;
}

Value Heap::intern(std::string_view bytes) {
  if (bytes.size() > builtins::kLongString) throw Unsupported("it has a string of over 32 KB");
  reckon(clock_, Effort::MovedEntry);
  auto found = strings_.find(bytes);
  if (found == strings_.end()) {
    reckon(clock_, Effort::NewObject, 3);
    names_other_event_ |= bytes.starts_with("__") && bytes != kIndexEvent;
    refuse_other_events();
    auto string = std::make_unique<String>();
    string->storage = bytes;
    string->bytes = string->storage;
    string->hash = builtins::string_hash(bytes);
    bytes_ += bytes_of(*string);
    const std::string_view key = string->bytes;
    found = strings_.emplace(key, std::move(string)).first;
  }
  return Value::object(Type::String, static_cast<builtins::Text*>(found->second.get()));
}

Value Heap::new_table(int items, int fields) {
  reckon(clock_, Effort::WalkedEntry);
  if (spare_tables_.empty()) spare_tables_.push_back(std::make_unique<Table>());
  Table& table = *tables_.emplace_back(std::move(spare_tables_.back()));
  spare_tables_.pop_back();
  table.hash = 0;
  table.layout = {};
  table.metatable = {};
  table.items.clear();
  table.layout.resize(TableSizes::at_least(items, fields), table);
  bytes_ += bytes_of(table);
  return Value::object(Type::Table, &table);
}

Value Heap::new_cell(Value value) {
  reckon(clock_, Effort::NewObject);
  Cell& cell = *cells_.emplace_back(std::make_unique<Cell>());
  cell.value = value;
  bytes_ += bytes_of(cell);
  return Value::object(Type::Cell, &cell);
}

Value Heap::closure(int function, std::span<const Value> cells) {
  if (function >= std::ssize(last_closures_)) last_closures_.resize(function + 1);
  Value& last = last_closures_[function];
  if (!last.is_nil() && std::equal(cells.begin(), cells.end(), last.as<Closure>()->first_cell))
    return last;
  reckon(clock_, Effort::NewObject);
  Closure& closure = *closures_.emplace_back(std::make_unique<Closure>());
  closure.function = function;
  closure.cells.assign(cells.begin(), cells.end());
  closure.first_cell = closure.cells.data();
  bytes_ += bytes_of(closure);
  return last = Value::object(Type::Closure, &closure);
}

Value Heap::new_coroutine(Value body) {
  reckon(clock_, Effort::NewObject);
  Coroutine& coroutine = *coroutines_.emplace_back(std::make_unique<Coroutine>());
  coroutine.body = body;
  bytes_ += bytes_of(coroutine);
  return Value::object(Type::Thread, &coroutine);
}

uint32_t Heap::hash_of(Value key, bool assign) {
  if (key.is_number()) return builtins::number_hash(key.number());
  Object* object = object_of(key);
  if (!object) return static_cast<uint32_t>(key.payload());
  if (assign && object->hash == 0 && !key.is(Type::String)) object->hash = ++last_identity_;
  return object->hash;
}

Value Heap::get(Value table, Value key) {
  const Table& from = *table.as<Table>();
  if (const uint64_t position = builtins::array_position(key); position < from.layout.sizes.array) {
    return from.items[position];
  }
  const Node* node = from.layout.find(key, hash_of(key, false));
  return node ? node->value : Value{};
}

void Heap::set(Value table, Value key, Value value) {
  Table& into = *table.as<Table>();
  const uint64_t position = builtins::array_position(key);
  Node* node = nullptr;
  if (position >= into.layout.sizes.array) {
    if (key.is_nil()) throw builtins::Fault("table index is nil");
    const uint32_t hash = hash_of(key, true);
    node = into.layout.find(key, hash);
    if (!node) {
      const size_t before = bytes_of(into);
      node = into.layout.insert(key, hash, into, clock_);
      bytes_ += bytes_of(into) - before;
    }
  }
  (node ? node->value : into.items[position]) = value;
}

void Heap::reserve_items(Value table, uint32_t count) {
  Table& grown = *table.as<Table>();
  const size_t before = bytes_of(grown);
  grown.layout.reserve_items(count, grown);
  bytes_ += bytes_of(grown) - before;
}

// A metamethod needs its name, so without such a string there can be none.
void Heap::refuse_other_events() const {
  if (names_other_event_ && !index_event_.is_nil())
    throw Unsupported("it may use metamethods other than __index");
}

void Heap::set_metatable(Value table, Value metatable) {
  if (index_event_.is_nil()) index_event_ = intern(kIndexEvent);
  refuse_other_events();
  table.as<Table>()->metatable = metatable;
}

Value Heap::get_inherited(Value table, Value key) {
  for (int depth = 0; depth < kLongestInheritance && table.is(Type::Table); ++depth) {
    const Value value = get(table, key);
    const Value metatable = table.as<Table>()->metatable;
    table = value.is_nil() && !metatable.is_nil() ? get(metatable, index_event_) : Value{};
    if (table.is_nil()) {
      exert(clock_, Effort::Inheritance, static_cast<size_t>(depth));
      return value;
    }
  }
  throw Unsupported("it has an __index that is no table, or a very long chain of them");
}

int Heap::raw_length(Value table) {
  const Table& measured = *table.as<Table>();
  return static_cast<int>(measured.layout.length(measured));
}

builtins::Entry Heap::next(Value table, Value key) {
  const Table& walked = *table.as<Table>();
  size_t skipped = 0;
  const Node entry = walked.layout.first_from(walked.layout.entry_after(key, hash_of(key, false)),
                                              walked, skipped);
  return {entry.key, entry.value, skipped};
}

void Heap::mark(std::span<const Value> roots) {
  std::vector<Value> pending;
  const auto reach = [&](Value value) {
    Object* object = object_of(value);
    if (object && !std::exchange(object->marked, true)) pending.push_back(value);
  };
  std::for_each(roots.begin(), roots.end(), reach);
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    if (value.is(Type::Cell)) reach(value.as<Cell>()->value);
    if (value.is(Type::Thread)) {
      reach(value.as<Coroutine>()->body);
      for (const Value saved : value.as<Coroutine>()->values) reach(saved);
    }
    if (value.is(Type::Closure)) {
      for (const Value cell : value.as<Closure>()->cells) reach(cell);
    }
    if (value.is(Type::Table)) {
      reach(value.as<Table>()->metatable);
      for (const Value item : value.as<Table>()->items) reach(item);
      // Keys without a value stay too, so that a table's layout never depends on a collection.
      for (const Node& node : value.as<Table>()->nodes) {
        reach(node.key);
        reach(node.value);
      }
    }
  }
}

size_t Heap::collect(std::initializer_list<std::span<const Value>> roots) {
  for (const std::span<const Value> values : roots) mark(values);
  mark(characters_);
  mark(last_closures_);
  mark({&index_event_, 1});
  reckon(clock_, Effort::WalkedEntry, strings_.size());
  bytes_ = 0;
  const auto is_garbage = [this](const auto& object) {
    if (object->marked) bytes_ += bytes_of(*object);
    return !std::exchange(object->marked, false);
  };
  std::erase_if(strings_, [&](const auto& entry) { return is_garbage(entry.second); });
  std::erase_if(tables_, [&](std::unique_ptr<Table>& table) {
    if (!is_garbage(table)) return false;
    const bool small = table->items.capacity() + table->nodes.capacity() <= kMostSpareEntries;
    if (small) spare_tables_.push_back(std::move(table));
    return true;
  });
  std::erase_if(closures_, is_garbage);
  std::erase_if(cells_, is_garbage);
  std::erase_if(coroutines_, is_garbage);
  reckon(clock_, Effort::CollectedByte, bytes_);
  next_collection_ = bytes_ + std::max(kLeastGarbage, bytes_ / 4);
  return bytes_;
}

}  // namespace tcart::fastvm
