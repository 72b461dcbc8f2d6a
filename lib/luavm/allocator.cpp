#include "luavm/allocator.h"

#include <cstdlib>
#include <lua.hpp>

#include "builtins/memory_use.h"
#include "builtins/work.h"

namespace tcart::luavm {
namespace {

// Stacks and compiled code have no weight, so their real size needs a limit as well.
constexpr size_t kMostBytes = size_t{96} << 20;

size_t weight_of(size_t type, size_t size) {
  constexpr size_t kStringHeader = 25;
  switch (type) {
    case LUA_TSTRING: return builtins::string_bytes(size - kStringHeader);
    case LUA_TTABLE: return builtins::kCellBytes;
    case LUA_TFUNCTION: return builtins::kClosureBytes;
    case LUA_TTHREAD: return builtins::kCoroutineBytes;
    default: return 0;
  }
}

}  // namespace

// For a new block, Lua passes the object's type as `old_size`. If refused, it collects and retries.
void* Allocator::allocate(void* allocator, void* memory, size_t old_size, size_t new_size) {
  Allocator& self = *static_cast<Allocator*>(allocator);
  Block* block = memory ? &block_of(memory) : nullptr;
  const size_t held = block ? old_size : 0;
  if (new_size == 0) {
    if (block) self.reweigh(*block, 0);
    self.bytes_ -= held;
    std::free(block);
    return nullptr;
  }
  const size_t weight = block ? block->weight : weight_of(old_size, new_size);
  const bool too_heavy = !block && weight > 0 && self.weight_ + weight > builtins::kMemoryLimit;
  const bool too_large = new_size > held && self.bytes_ + new_size - held > kMostBytes;
  if (self.limited_ && (too_heavy || too_large || (self.thrashing_ && !block))) {
    self.thrashing_ |= !try_limited_work(self.clock_, builtins::Operation::FullCollection, 1);
    return nullptr;
  }
  auto* moved = static_cast<Block*>(std::realloc(block, sizeof(Block) + new_size));
  if (!moved) return nullptr;
  if (!memory) {
    *moved = {static_cast<uint32_t>(weight)};
    self.weight_ += weight;
    // Whether a string is new depends on the collector, so those are counted as they are made.
    if (weight > 0 && old_size != LUA_TSTRING)
      add_work(self.clock_, builtins::Operation::NewObject);
    if (old_size == LUA_TUSERDATA) self.newest_ = moved;
  }
  self.bytes_ += new_size - held;
  return moved + 1;
}

void Allocator::reweigh(Block& block, size_t weight) {
  weight_ += weight - block.weight;
  block.weight = static_cast<uint32_t>(weight);
}

bool Allocator::is_full() const { return weight_ > builtins::kMemoryLimit; }

}  // namespace tcart::luavm
