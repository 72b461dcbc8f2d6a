#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace tcart::fastvm {

// Memory for the cart's objects. Small blocks come from a free list for each size, which is several
// times as quick as malloc. The owner must release the large ones.
class Pool {
 public:
  void* allocate(size_t bytes) {
    if (bytes > kLargest) return ::operator new(bytes);
    FreeBlock*& first = free_[size_class(bytes)];
    if (first) return std::exchange(first, first->next);
    return carve(size_class(bytes) * kGrain);
  }

  void release(void* block, size_t bytes) {
    if (!block) return;
    if (bytes > kLargest) return ::operator delete(block);
    FreeBlock*& first = free_[size_class(bytes)];
    first = new (block) FreeBlock{first};
  }

 private:
  struct FreeBlock {
    FreeBlock* next;
  };

#ifdef __SANITIZE_ADDRESS__
  static constexpr size_t kLargest = 0;
#else
  static constexpr size_t kLargest = 512;
#endif
  static constexpr size_t kGrain = 16;
  static constexpr size_t kChunkBytes = size_t{32} << 10;

  static constexpr size_t size_class(size_t bytes) { return (bytes + kGrain - 1) / kGrain; }

  [[gnu::noinline]] void* carve(size_t size) {
    if (left_ < size) {
      chunks_.emplace_back(new std::byte[kChunkBytes]);
      left_ = kChunkBytes;
    }
    left_ -= size;
    return chunks_.back().get() + left_;
  }

  std::array<FreeBlock*, kLargest / kGrain + 1> free_ = {};
  std::vector<std::unique_ptr<std::byte[]>> chunks_;
  size_t left_ = 0;
};

}  // namespace tcart::fastvm
