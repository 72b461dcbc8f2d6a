#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "machine/brush.h"
#include "machine/vectors.h"

namespace tcart::machine {

// For each x from 0 to 128, a screen row with every bit set from that pixel on.
using Ramps = std::array<std::array<uint8_t, kRowBytes>, kScreenSize + 1>;
extern const Ramps kRamps;

// A brush confined to a band of columns that is `kVectors` vectors wide. It paints any set of
// pixels in a row of the band without a branch, which beats spans whose lengths keep changing.
template <class Vector, int kVectors>
class Strip {
 public:
  static constexpr int kBytes = kVectors * sizeof(Vector);

  // `first_byte` is even, so that the fill pattern keeps its phase.
  Strip(const Brush& brush, int first_byte)
      : brush_(brush),
        first_byte_(std::min(first_byte, kRowBytes - kBytes)),
        pixels_(brush.screen() + first_byte_) {}

  // These choose the pixels to paint. `left` is at most `right`, and both are within 0-128.
  void select(int left, int right) {
    for (Vector& part : selected_) part = Vector{};
    toggle(left, right);
  }
  void toggle(int left, int right) {
    for (int i = 0; i < kVectors; ++i) {
      Vector from_left, from_right;
      std::memcpy(&from_left, &kRamps[left][first_byte_ + i * sizeof(Vector)], sizeof(Vector));
      std::memcpy(&from_right, &kRamps[right][first_byte_ + i * sizeof(Vector)], sizeof(Vector));
      selected_[i] ^= from_left ^ from_right;
    }
  }

  void paint(int y) const { paint(y, brush_.row(y)); }
  void paint_rows(int top, int bottom) const {
    const int period = brush_.period();
    for (int first = top; first < std::min(top + period, bottom); ++first) {
      const Paint row = brush_.row(first);
#pragma GCC unroll 2
      for (int y = first; y < bottom; y += period) paint(y, row);
    }
  }

 private:
  void paint(int y, Paint row) const {
    uint8_t* at = pixels_ + y * kRowBytes;
    for (int i = 0; i < kVectors; ++i, at += sizeof(Vector)) {
      Vector pixels;
      std::memcpy(&pixels, at, sizeof pixels);
      pixels = (pixels & ~(selected_[i] & row.erase)) | (selected_[i] & row.ink);
      std::memcpy(at, &pixels, sizeof pixels);
    }
  }

  Vector selected_[kVectors] = {};
  const Brush& brush_;
  int first_byte_;
  uint8_t* pixels_;
};

// For a brush that does not paint. What is left of a shape is the counting of its pixels.
struct DryStrip {
  void select(int, int) const {}
  void toggle(int, int) const {}
  void paint(int) const {}
  void paint_rows(int, int) const {}
};

template <int kVectors, class Action>
TCART_WIDE auto with_wide_strip(const Brush& brush, int first_byte, Action action) {
  Strip<WideWords, kVectors> strip{brush, first_byte};
  return action(strip);
}

// Calls `action` with the narrowest strip that covers `box`, which is on the screen.
template <class Action>
auto with_strip(const Brush& brush, const Box& box, Action action) {
  if (DryStrip dry; !brush.paints()) return action(dry);
  const int first_byte = box.left >> 2 << 1;
  const int bytes = ((box.right + 1) >> 1) - first_byte;
  if (bytes <= int{sizeof(Words)}) {
    // Neighbouring shapes then store to the very same vectors, which the processor forwards.
    const int aligned = first_byte & -int{sizeof(Words)};
    const bool fits = first_byte + bytes <= aligned + int{sizeof(Words)};
    Strip<Words, 1> strip{brush, fits ? aligned : first_byte};
    return action(strip);
  }
  if (has_wide_vectors()) {
    if (bytes <= int{sizeof(WideWords)}) return with_wide_strip<1>(brush, first_byte, action);
    return with_wide_strip<2>(brush, 0, action);
  }
  Strip<Words, kRowBytes / sizeof(Words)> strip{brush, 0};
  return action(strip);
}

}  // namespace tcart::machine
