#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace tcart::machine {

// Eight rows of pixels from the top, each with its leftmost pixel in bit 0.
using Bitmap = std::array<uint8_t, 8>;

extern const std::array<uint64_t, 256> kFont;

inline Bitmap built_in_bitmap(uint8_t character) {
  return std::bit_cast<Bitmap>(__builtin_bswap64(kFont[character] << 24));
}

}  // namespace tcart::machine
