#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "builtins/call.h"
#include "fastvm/objects.h"
#include "fastvm/pool.h"

namespace tcart::fastvm {

// Owns the cart's objects, and collects them by marking and sweeping. Equal strings are one object.
class Heap {
 public:
  explicit Heap(machine::Clock& clock) : clock_(clock) {}
  Heap(const Heap&) = delete;
  Heap& operator=(const Heap&) = delete;
  ~Heap() { sweep(); }

  Value new_string(std::string_view bytes);
  Value new_table(int items, int fields);
  Value new_cell(Value value);
  Value new_closure(Function& function, std::span<const Value> cells);
  Value new_coroutine(Value body);

  // These ignore metatables.
  void set(Value table, Value key, Value value);
  void reserve_items(Value table, uint32_t count);

  // From now on, making the name of a metamethod other than __index throws Unsupported.
  void forbid_overloads() { forbids_overloads_ = true; }

  bool wants_collection() const { return bytes_ > next_collection_; }
  // Frees what `roots` do not lead to. Throws Unsupported near PICO-8's limit on memory.
  void collect(std::initializer_list<std::span<const Value>> roots);

 private:
  class Growth;

  static constexpr size_t kLeastGarbage = size_t{64} << 10;

  template <class Kind>
  Kind& make(Type type, size_t extra_bytes = 0);
  Value intern(std::string_view bytes);
  void mark(std::span<const Value> roots);
  void sweep();
  void destroy(Value object);

  machine::Clock& clock_;
  Pool pool_;
  std::vector<Value> objects_;  // All but the strings.
  std::vector<String*> buckets_ = std::vector<String*>(64);
  size_t strings_ = 0;
  std::array<Value, 256> characters_;  // The strings of one byte.
  std::vector<Value> unvisited_;
  bool forbids_overloads_ = false;
  size_t bytes_ = 0;  // As PICO-8 would count them.
  size_t next_collection_ = kLeastGarbage;
  uint32_t last_identity_ = 0;
};

}  // namespace tcart::fastvm
