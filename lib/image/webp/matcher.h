#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tcart::image::webp {

// A byte, or a copy of earlier ones.
struct Token {
  uint32_t distance = 0;  // 0 for a byte.
  uint32_t value = 0;     // The byte, or how many to copy.
};

// The matcher reads whole words, so this many bytes must follow the last row.
inline constexpr size_t kPadding = 8;

// An image in which every row comes `repeats` times over, given with each row once.
struct Rows {
  std::span<const uint8_t> bytes;
  int width = 0;
  int height = 0;
  int repeats = 1;
  int pixel_bytes = 1;  // About how many bytes a pixel of the unscaled picture has become.
};

// LZ77 for the whole image. The repeated rows are never looked at, which is why this is quick.
std::vector<Token> find_tokens(const Rows& rows);

}  // namespace tcart::image::webp
