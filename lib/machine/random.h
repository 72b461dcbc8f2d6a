#pragma once

#include <bit>
#include <cstdint>

#include "base/fix.h"
#include "machine/machine.h"

namespace tcart::machine {

// The generator's state, as it lies in memory, where carts can save and restore it.
struct RandomState {
  uint32_t high;
  uint32_t low;

  void advance() {
    high = std::rotl(high, 16) + low;
    low += high;
  }
};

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
  const uint32_t size = seed.raw() & 0x7fffffff;
  const uint32_t low = size == 0 ? 0xdeadbeef : size;
  RandomState state{.high = low ^ 0xbead29ba, .low = low};
  for (int i = 0; i < 32; ++i) state.advance();
  machine.store(address::kRandomState, state);
}

}  // namespace tcart::machine
