#pragma once

#include <bit>
#include <cstdint>

namespace tcart {

// PICO-8's random number generator, as it lies in memory, where carts can save and restore it.
// Noise comes from another of them.
struct RandomState {
  static constexpr int kWarmUp = 32;

  uint32_t high;
  uint32_t low;

  static RandomState seeded(uint32_t seed) {
    const uint32_t start = seed == 0 ? 0xdeadbeef : seed;
    RandomState state{.high = start ^ 0xbead29ba, .low = start};
    for (int i = 0; i < kWarmUp; ++i) state.advance();
    return state;
  }

  void advance() {
    high = std::rotl(high, 16) + low;
    low += high;
  }
};

}  // namespace tcart
