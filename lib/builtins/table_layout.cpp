#include "builtins/table_layout.h"

#include <bit>

#include "builtins/host.h"

namespace tcart::builtins {

uint32_t string_hash(std::string_view bytes) {
  // The seed is the one that gives the player's order for pairs().
  uint32_t hash = 0xfcb0343e ^ static_cast<uint32_t>(bytes.size());
  const size_t stride = bytes.size() / 32 + 1;
  for (size_t end = bytes.size(); end >= stride; end -= stride) {
    hash ^= (hash << 5) + (hash >> 2) + static_cast<uint8_t>(bytes[end - 1]);
  }
  return hash;
}

size_t TableLayout::entry_after(Value key, uint32_t hash) const {
  const std::optional<size_t> place = place_after(key, hash);
  if (!place) throw Fault("invalid key to 'next'");
  return *place;
}

void TableLayout::Census::count(Value key) {
  ++keys;
  const uint64_t position = array_position(key);
  if (position < kLargestKey) ++whole_keys[std::bit_width(position)];
}

// The array is the largest power of two that would be more than half full.
TableSizes TableLayout::Census::best_sizes() const {
  uint32_t array = 0;
  uint32_t in_array = 0;
  uint32_t below = 0;
  for (size_t power = 0; power < whole_keys.size(); ++power) {
    below += whole_keys[power];
    if (whole_keys[power] > 0 && below > (1U << power) / 2) {
      array = 1U << power;
      in_array = below;
    }
  }
  return TableSizes::at_least(std::min(array, kLargestKey), keys - in_array);
}

Node* TableLayout::add(Value key, uint32_t hash) {
  Node* node = home(key, hash);
  return node->key.is_nil() ? &(*node = {key, {}, hash}) : share(node, key, hash);
}

// A node that is away from its own home gives way to the key whose home this is.
Node* TableLayout::share(Node* taken, Value key, uint32_t hash) {
  while (last_free > 0 && !nodes[last_free - 1].key.is_nil()) --last_free;
  if (last_free == 0) return nullptr;
  const auto free = static_cast<int32_t>(--last_free);
  Node* previous = home(taken->key, taken->hash);
  if (previous == taken) {
    // Walking a chain costs a cart no cycles. Only keys chosen to collide make one this long.
    constexpr int kLongestChain = 256;
    int length = 0;
    for (int32_t link = taken->next; link >= 0; link = nodes[link].next) ++length;
    if (length > kLongestChain) throw Fault("too many keys of this table have the same hash");
    longest_chain = std::max(longest_chain, length);
    nodes[free] = {key, {}, hash, taken->next};
    taken->next = free;
    return nodes + free;
  }
  while (nodes + previous->next != taken) previous = nodes + previous->next;
  previous->next = free;
  nodes[free] = *taken;
  return &(*taken = {key, {}, hash});
}

}  // namespace tcart::builtins
