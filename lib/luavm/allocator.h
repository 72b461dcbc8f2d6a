#pragma once

#include <cstddef>
#include <cstdint>

#include "machine/clock.h"

namespace tcart::luavm {

// Lua's allocator. It weighs each block as PICO-8 would, and refuses to go past PICO-8's limit.
class Allocator {
 public:
  struct alignas(std::max_align_t) Block {
    uint32_t weight = 0;
    // For a long string, once it has been compared. Those with the same id are equal.
    uint32_t text_id = 0;
    uint64_t digest = 0;
  };

  explicit Allocator(machine::Clock& clock) : clock_(clock) {}

  static void* allocate(void* allocator, void* memory, size_t old_size, size_t new_size);

  static Block& block_of(const void* object) {
    return static_cast<Block*>(const_cast<void*>(object))[-1];
  }

  // The block of the last userdata that was made.
  Block* newest() const { return newest_; }
  void reweigh(Block& block, size_t weight);
  bool is_full() const;
  // Leaves room to look into an error.
  void lift_limit() { limited_ = false; }

 private:
  machine::Clock& clock_;
  size_t weight_ = 0;
  size_t bytes_ = 0;
  Block* newest_ = nullptr;
  bool limited_ = true;
  bool thrashing_ = false;  // So near the limit that nearly all the time goes on collecting.
};

}  // namespace tcart::luavm
