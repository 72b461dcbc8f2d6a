#pragma once

#include <cstdint>

#include "base/fix.h"
#include "base/random_state.h"
#include "machine/machine.h"

namespace tcart::machine {

inline uint32_t random_bits(Machine& machine) {
  auto state = machine.load<RandomState>(address::kRandomState);
  state.advance();
  machine.store(address::kRandomState, state);
  return state.high;
}

// From 0 up to `limit`, which is read as unsigned: rnd(-1) can be almost any number.
inline Fix rnd(Machine& machine, Fix limit) {
  if (limit.bits == 0) return {};
  return Fix::from_bits(random_bits(machine) % limit.raw());
}

// The key that rnd() picks from a table of `length` items.
inline int random_index(Machine& machine, int length) {
  if (length == 0) return 1;
  return static_cast<int>(random_bits(machine) >> 8) % length + 1;
}

inline void srand(Machine& machine, Fix seed) {
  machine.store(address::kRandomState, RandomState::seeded(seed.raw() & 0x7fffffff));
}

}  // namespace tcart::machine
