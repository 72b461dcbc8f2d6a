#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "builtins/value.h"
#include "builtins/work.h"

// Where PICO-8 keeps each key of a table: in an array, or among hash nodes chained as in Lua 5.2.
// Carts can tell, from the order of pairs() and from `#` when there are holes.
namespace tcart::builtins {

struct Node {
  Value key;  // It stays when its value is set to nil.
  Value value;
  uint32_t hash = 0;
  int32_t next = -1;
};

uint32_t string_hash(std::string_view bytes);

inline uint32_t number_hash(Fix number) {
  return number.bits < 0 ? 0U - number.raw() : number.raw();
}

// The key as a position in an array, counting from 0. Any other key gives a huge position.
inline uint64_t array_position(Value key) { return std::rotr(key.word(), 16) - 1; }

struct TableSizes {
  uint32_t array = 0;
  uint32_t nodes = 0;  // Zero or a power of two.

  static TableSizes at_least(uint32_t items, uint32_t fields) {
    return {items, fields == 0 ? 0 : std::bit_ceil(fields)};
  }
};

// The engine holds the values. It lends them as `Contents`, which has
//   Value item(uint32_t position)      what the array holds there
//   Value value(const Node&)           what the node's key maps to
//   void place(uint32_t position, Value)
//   void forget(const Node&)           the node, whose value is nil, is being dropped
//   Node* reallocate(TableSizes)       keeps the array's items, and gives blank nodes. The old
//                                      ones must last until resize() returns
struct TableLayout {
  Node* nodes = nullptr;
  TableSizes sizes;
  uint32_t last_free = 0;
  int longest_chain = 0;

  std::span<Node> all_nodes() const { return {nodes, sizes.nodes}; }

  Node* home(Value key, uint32_t hash) const {
    const uint32_t mask = sizes.nodes - 1;
    const bool masked = key.is(Type::String) || key.is(Type::Boolean);
    return nodes + (masked ? hash & mask : hash % (mask | 1));
  }

  Node* find(Value key, uint32_t hash) const {
    if (sizes.nodes == 0) return nullptr;
    for (Node* node = home(key, hash);; node = nodes + node->next) {
      if (node->key == key) return node;
      if (node->next < 0) return nullptr;
    }
  }

  // Makes room for a key that has none. Gives its node, or null if it is now in the array.
  template <class Contents>
  Node* insert(Value key, uint32_t hash, Contents& contents, machine::Clock& clock) {
    Node* node = sizes.nodes == 0 ? nullptr : home(key, hash);
    if (node && contents.value(*node).is_nil()) {
      contents.forget(*node);
      return &(*node = {key, {}, hash, node->next});
    }
    if (node = node ? share(node, key, hash) : nullptr; !node) {
      add_limited_work(clock, Operation::MovedEntry, sizes.array + sizes.nodes);
      resize(sizes_with(key, contents), contents);
      if (array_position(key) >= sizes.array) node = add(key, hash);
    }
    clock.longest_chain = std::max(clock.longest_chain, longest_chain);
    return node;
  }

  template <class Contents>
  void resize(TableSizes wanted, Contents& contents) {
    const std::span<Node> old = all_nodes();
    for (Node& node : old) {
      node.value = contents.value(node);
      if (node.value.is_nil()) contents.forget(node);
    }
    nodes = contents.reallocate(wanted);
    sizes = wanted;
    last_free = wanted.nodes;
    for (size_t i = old.size(); i-- > 0;) {
      const Node& node = old[i];
      if (node.value.is_nil()) continue;
      if (const uint64_t position = array_position(node.key); position < sizes.array) {
        contents.place(static_cast<uint32_t>(position), node.value);
      } else {
        add(node.key, node.hash)->value = node.value;
      }
    }
  }

  template <class Contents>
  void reserve_items(uint32_t count, Contents& contents) {
    count = std::min(count, kLargestKey);
    if (count > sizes.array) resize({count, sizes.nodes}, contents);
  }

  // Some n for which key n has a value and n + 1 has none.
  template <class Contents>
  uint32_t length(Contents& contents) const {
    const auto holds = [&](uint32_t n) {
      if (n <= sizes.array) return !contents.item(n - 1).is_nil();
      const Fix key = Fix::from_int(static_cast<int>(n));
      const Node* node = n <= kLargestKey ? find(key, number_hash(key)) : nullptr;
      return node && !contents.value(*node).is_nil();
    };
    uint32_t present = 0;
    uint32_t absent = sizes.array;
    if (absent == 0 || holds(absent)) {
      for (present = absent++; holds(absent); absent *= 2) present = absent;
    }
    while (absent - present > 1) {
      const uint32_t middle = (present + absent) / 2;
      (holds(middle) ? present : absent) = middle;
    }
    return present;
  }

  // The entries are the array's, then the nodes. Gives the first from `entry` on that has a value,
  // with a nil key if there is none, and adds those that it passes to `skipped`.
  template <class Contents>
  Node first_from(size_t entry, Contents& contents, size_t& skipped) const {
    for (; entry < sizes.array; ++entry, ++skipped) {
      const Value value = contents.item(static_cast<uint32_t>(entry));
      if (!value.is_nil()) return {Value::whole(static_cast<int>(entry) + 1), value};
    }
    for (const Node& node : all_nodes().subspan(entry - sizes.array)) {
      if (const Value value = contents.value(node); !value.is_nil()) return {node.key, value};
      ++skipped;
    }
    return {};
  }

  // Nothing if the table has never had the key.
  std::optional<size_t> place_after(Value key, uint32_t hash) const {
    if (key.is_nil()) return 0;
    if (const uint64_t position = array_position(key); position < sizes.array) return position + 1;
    const Node* node = find(key, hash);
    return node ? std::optional(sizes.array + static_cast<size_t>(node - nodes) + 1) : std::nullopt;
  }
  // The same, but that is a Fault.
  size_t entry_after(Value key, uint32_t hash) const;

 private:
  static constexpr uint32_t kLargestKey = 0x7fff;

  // Counts the keys that could go in an array, by the power of two that they fit under.
  struct Census {
    std::array<uint32_t, 17> whole_keys = {};
    uint32_t keys = 0;

    void count(Value key);
    TableSizes best_sizes() const;
  };

  template <class Contents>
  TableSizes sizes_with(Value key, Contents& contents) const {
    Census census;
    census.count(key);
    for (uint32_t position = 0; position < sizes.array; ++position) {
      if (!contents.item(position).is_nil())
        census.count(Value::whole(static_cast<int>(position) + 1));
    }
    for (const Node& node : all_nodes()) {
      if (!contents.value(node).is_nil()) census.count(node.key);
    }
    // Unlike Lua's, PICO-8's arrays never shrink, though there are nodes enough for that.
    const TableSizes best = census.best_sizes();
    return {std::max(best.array, sizes.array), best.nodes};
  }

  // These two are for a key that is not there. share() gives null if no node is free.
  Node* add(Value key, uint32_t hash);
  Node* share(Node* taken, Value key, uint32_t hash);
};

}  // namespace tcart::builtins
