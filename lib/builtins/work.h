#pragma once

#include <algorithm>
#include <cstddef>

#include "builtins/host.h"
#include "machine/work.h"

namespace tcart::builtins {

using machine::Operation;

// PICO-8's numbers cannot reach the end of a longer string. The Lua engine has those to itself, and
// counts comparing them as backlog.
inline constexpr size_t kLongString = 0x8000;

// Comparing strings gets through this many bytes in the time that copying takes for one.
inline constexpr size_t kComparedPerCopied = 16;

// The cycles that a table's constructor costs pay for its first items, but not for all of `...`.
constexpr size_t beyond_usual_list(int items) {
  return static_cast<size_t>(std::max(0, items - 12));
}

// Following this many metatables for one key adds no backlog.
inline constexpr size_t kUsualInheritance = 8;

inline constexpr const char* kExhausted =
    "too much work for one frame: a loop handles huge strings, lists or tables";

inline void add_limited_work(machine::Clock& clock, Operation operation, size_t count) {
  if (!try_limited_work(clock, operation, count)) throw Fault(kExhausted);
}

}  // namespace tcart::builtins
