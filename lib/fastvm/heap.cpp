#include "fastvm/heap.h"

#include <algorithm>
#include <utility>

#include "builtins/memory_use.h"
#include "fastvm/events.h"
#include "fastvm/fastvm.h"

namespace tcart::fastvm {
namespace {

using builtins::Node;
using builtins::Operation;
using builtins::TableSizes;

// Near the limit the Lua engine decides, so that the two cannot disagree about it.
constexpr size_t kMostMemory = builtins::kMemoryLimit * 7 / 8;
constexpr size_t kLatestCollection = builtins::kMemoryLimit * 15 / 16;

// A long string is hashed by its ends and length, so that appending to it stays cheap.
size_t digest_of(std::string_view bytes) {
  constexpr size_t kEnd = 256;
  const std::hash<std::string_view> hash;
  if (bytes.size() <= 8 * kEnd) return hash(bytes);
  return hash(bytes.substr(0, kEnd)) ^ (hash(bytes.substr(bytes.size() - kEnd)) + bytes.size()) ^
         builtins::string_hash(bytes);
}

size_t weight_of(Value object) {
  switch (object.type()) {
    case Type::Table: return builtins::table_bytes(object.as<Table>()->layout.sizes);
    case Type::Closure: return builtins::kClosureBytes;
    case Type::Cell: return builtins::kCellBytes;
    default:
      return builtins::kCoroutineBytes + sizeof(Value) * object.as<Coroutine>()->values.size();
  }
}

template <class Element>
Element* blank_array(Pool& pool, size_t count) {
  if (count == 0) return nullptr;
  auto* elements = static_cast<Element*>(pool.allocate(count * sizeof(Element)));
  std::uninitialized_default_construct_n(elements, count);
  return elements;
}

}  // namespace

// As TableLayout's Contents, for a change that may resize the table.
class Heap::Growth {
 public:
  Growth(Heap& heap, Table& table) : heap_(heap), table_(table) {}
  Growth(const Growth&) = delete;
  Growth& operator=(const Growth&) = delete;
  ~Growth() { heap_.pool_.release(old_nodes_.data(), old_nodes_.size_bytes()); }

  Value item(uint32_t position) const { return table_.items[position]; }
  static Value value(const Node& node) { return node.value; }
  void place(uint32_t position, Value item) const { table_.items[position] = item; }
  static void forget(const Node&) {}

  Node* reallocate(TableSizes sizes) {
    const TableSizes old = table_.layout.sizes;
    if (sizes.array != old.array) {
      auto* items = blank_array<Value>(heap_.pool_, sizes.array);
      std::copy_n(table_.items, old.array, items);
      heap_.pool_.release(std::exchange(table_.items, items), old.array * sizeof(Value));
    }
    heap_.bytes_ += builtins::table_bytes(sizes) - builtins::table_bytes(old);
    old_nodes_ = table_.layout.all_nodes();
    return blank_array<Node>(heap_.pool_, sizes.nodes);
  }

 private:
  Heap& heap_;
  Table& table_;
  std::span<Node> old_nodes_;
};

template <class Kind>
Kind& Heap::make(Type type, size_t extra_bytes) {
  add_work(clock_, Operation::WalkedEntry);
  Kind* object = new (pool_.allocate(sizeof(Kind) + extra_bytes)) Kind;
  objects_.push_back(Value::object(type, object));
  return *object;
}

Value Heap::new_string(std::string_view bytes) {
  if (bytes.size() != 1) return intern(bytes);
  Value& character = characters_[static_cast<uint8_t>(bytes[0])];
  if (character.is_nil()) character = intern(bytes);
  return character;
}

Value Heap::intern(std::string_view bytes) {
  if (bytes.size() > builtins::kLongString) throw Unsupported("it has a string of over 32 KB");
  add_work(clock_, Operation::MovedEntry);
  const size_t digest = digest_of(bytes);
  const auto link = [](std::vector<String*>& buckets, String* string) {
    string->next = std::exchange(buckets[string->digest & (buckets.size() - 1)], string);
  };
  String* found = buckets_[digest & (buckets_.size() - 1)];
  while (found && (found->digest != digest || found->bytes != bytes)) found = found->next;
  if (!found) {
    add_work(clock_, Operation::NewObject);
    if (forbids_overloads_ && bytes.starts_with("__") && may_name_overload(bytes))
      throw Unsupported("it builds the name of a metamethod as it runs");
    if (++strings_ > buckets_.size()) {
      std::vector<String*> more(2 * buckets_.size());
      for (String* string : buckets_) {
        while (string) link(more, std::exchange(string, string->next));
      }
      buckets_ = std::move(more);
    }
    found = new (pool_.allocate(sizeof(String) + bytes.size())) String;
    char* storage = reinterpret_cast<char*>(found + 1);
    std::copy(bytes.begin(), bytes.end(), storage);
    found->bytes = {storage, bytes.size()};
    found->hash = builtins::string_hash(bytes);
    found->digest = digest;
    link(buckets_, found);
    bytes_ += builtins::string_bytes(bytes.size());
  }
  return Value::object(Type::String, static_cast<builtins::Text*>(found));
}

Value Heap::new_table(int items, int fields) {
  Table& table = make<Table>(Type::Table);
  const TableSizes sizes = TableSizes::at_least(items, fields);
  table.items = blank_array<Value>(pool_, sizes.array);
  table.layout = {blank_array<Node>(pool_, sizes.nodes), sizes, sizes.nodes};
  bytes_ += builtins::table_bytes(sizes);
  return objects_.back();
}

Value Heap::new_cell(Value value) {
  make<Cell>(Type::Cell).value = value;
  bytes_ += builtins::kCellBytes;
  return objects_.back();
}

Value Heap::new_closure(Function& function, std::span<const Value> cells) {
  Closure& closure = make<Closure>(Type::Closure, cells.size_bytes());
  closure.function = &function;
  std::uninitialized_copy(cells.begin(), cells.end(), closure.cells().data());
  bytes_ += builtins::kClosureBytes;
  return objects_.back();
}

Value Heap::new_coroutine(Value body) {
  make<Coroutine>(Type::Thread).body = body;
  bytes_ += builtins::kCoroutineBytes;
  return objects_.back();
}

void Heap::set(Value table, Value key, Value value) {
  Table& into = *table.as<Table>();
  Value* place = find_value(into, key);
  if (!place) {
    if (key.is_nil()) throw builtins::Fault("table index is nil");
    if (Object* object = key.is(Type::String) ? nullptr : object_of(key);
        object && object->hash == 0) {
      object->hash = ++last_identity_;
    }
    Growth growth(*this, into);
    Node* node = into.layout.insert(key, hash_of(key), growth, clock_);
    place = node ? &node->value : &into.items[builtins::array_position(key)];
  }
  *place = value;
}

void Heap::reserve_items(Value table, uint32_t count) {
  Growth growth(*this, *table.as<Table>());
  table.as<Table>()->layout.reserve_items(count, growth);
}

void Heap::mark(std::span<const Value> roots) {
  const auto reach = [this](Value value) {
    if (value.type() < Type::String) return;
    Object* object = object_of(value);
    if (object && !std::exchange(object->marked, true) && !value.is(Type::String))
      unvisited_.push_back(value);
  };
  const auto reach_all = [&](std::span<const Value> values) {
    std::for_each(values.begin(), values.end(), reach);
  };
  reach_all(roots);
  while (!unvisited_.empty()) {
    const Value value = unvisited_.back();
    unvisited_.pop_back();
    if (value.is(Type::Table)) {
      const Table& table = *value.as<Table>();
      reach(table.metatable);
      reach_all({table.items, table.layout.sizes.array});
      // Keys without a value stay too, so that a table's layout never depends on a collection.
      for (const Node& node : table.layout.all_nodes()) {
        reach(node.key);
        reach(node.value);
      }
    } else if (value.is(Type::Cell)) {
      reach(value.as<Cell>()->value);
    } else if (value.is(Type::Closure)) {
      reach_all(value.as<Closure>()->cells());
    } else {
      reach(value.as<Coroutine>()->body);
      reach_all(value.as<Coroutine>()->values);
    }
  }
}

void Heap::destroy(Value object) {
  size_t bytes = sizeof(Cell);
  if (object.is(Type::Table)) {
    const Table& table = *object.as<Table>();
    pool_.release(table.items, table.layout.sizes.array * sizeof(Value));
    pool_.release(table.layout.nodes, table.layout.all_nodes().size_bytes());
    bytes = sizeof(Table);
  } else if (object.is(Type::Closure)) {
    bytes = sizeof(Closure) + object.as<Closure>()->cells().size_bytes();
  } else if (object.is(Type::Thread)) {
    std::destroy_at(object.as<Coroutine>());
    bytes = sizeof(Coroutine);
  }
  pool_.release(object.as<void>(), bytes);
}

void Heap::sweep() {
  bytes_ = 0;
  std::erase_if(objects_, [this](Value object) {
    const bool lives = std::exchange(object_of(object)->marked, false);
    lives ? void(bytes_ += weight_of(object)) : destroy(object);
    return !lives;
  });
  for (String*& first : buckets_) {
    for (String** link = &first; String* string = *link;) {
      if (std::exchange(string->marked, false)) {
        bytes_ += builtins::string_bytes(string->bytes.size());
        link = &string->next;
      } else {
        *link = string->next;
        --strings_;
        pool_.release(string, sizeof(String) + string->bytes.size());
      }
    }
  }
}

void Heap::collect(std::initializer_list<std::span<const Value>> roots) {
  for (const std::span<const Value> values : roots) mark(values);
  mark(characters_);
  add_work(clock_, Operation::WalkedEntry, strings_);
  sweep();
  add_work(clock_, Operation::CollectedByte, bytes_);
  if (bytes_ > kMostMemory) throw Unsupported("it is near the limit of Lua memory");
  next_collection_ = std::min(bytes_ + std::max(kLeastGarbage, bytes_ / 2), kLatestCollection);
}

}  // namespace tcart::fastvm
