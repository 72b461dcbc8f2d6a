#pragma once

#include <cstddef>

#include "builtins/table_layout.h"

// What objects take of PICO-8's Lua memory, as stat(0) shows on the player.
namespace tcart::builtins {

inline constexpr size_t kMemoryLimit = size_t{2} << 20;
inline constexpr const char* kOutOfMemory = "out of memory: PICO-8 gives Lua 2 MB";
inline constexpr size_t kCellBytes = 32;
inline constexpr size_t kClosureBytes = 16;  // And 4 for each upvalue, which go uncounted.
inline constexpr size_t kCoroutineBytes = 304;

constexpr size_t string_bytes(size_t length) { return 17 + length; }
constexpr size_t table_bytes(TableSizes sizes) {
  return 32 + size_t{8} * sizes.array + size_t{20} * sizes.nodes;
}

}  // namespace tcart::builtins
