#pragma once

#include <array>
#include <cstdint>

#include "base/frame.h"

namespace tcart::loop {

// A picture at three levels of detail. Counting changed pixels is not enough to judge a seam: a
// thin line changes as many when it moves by one pixel as when it jumps across the screen.
struct Signature {
  explicit Signature(const Frame& frame);

  std::array<uint8_t, 32 * 32> samples;      // One pixel from each 4x4 cell.
  std::array<uint8_t, 32 * 32 * 3> cells;    // Each cell's mean red, green and blue.
  std::array<int16_t, 8 * 8 * 3> blurred{};  // Overlapping patches, 16 pixels apart.
};

enum Detail { kFine, kMedium, kCoarse, kDetails };

// How much two pictures differ at one level. The levels' units are unrelated.
int distance(const Signature& a, const Signature& b, Detail detail);

// The same for the mean colours of 16x16 blocks, in the units of kMedium.
int block_distance(const Signature& a, const Signature& b);

// Where a picture is changing: each 16x16 block's share of kWholeChange.
using ChangeMap = std::array<int16_t, 8 * 8>;
inline constexpr int kWholeChange = 1 << 14;

ChangeMap change_map(const Signature& before, const Signature& after);
int distance(const ChangeMap& a, const ChangeMap& b);

// A distance at each level that is too small to mean anything.
inline constexpr std::array<double, kDetails> kNegligible = {2, 8, 8};

}  // namespace tcart::loop
