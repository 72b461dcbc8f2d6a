#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>

namespace tcart {

// A cart's sprites, map, flags, music and sound, laid out as in memory.
struct Rom : std::array<uint8_t, 0x4300> {
  // That of a new cart, which is not all zeros: each channel of each pattern is switched off, and
  // each sound has a speed.
  constexpr Rom() : array{} {
    constexpr size_t kPatterns = 0x3100, kFirstSpeed = 0x3241, kSoundBytes = 68;
    for (size_t i = 0; i < 256; ++i) (*this)[kPatterns + i] = static_cast<uint8_t>(0x41 + i % 4);
    for (size_t i = 0; i < 64; ++i) (*this)[kFirstSpeed + i * kSoundBytes] = i == 0 ? 1 : 16;
  }

  bool is_blank() const { return *this == Rom{}; }  // NOLINT(readability-container-size-empty)
};

}  // namespace tcart

template <>
struct std::tuple_size<tcart::Rom> : std::tuple_size<tcart::Rom::array> {};
