#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/frame.h"
#include "pack/geometry.h"

namespace tcart::pack {

// An index into a Frame's pixels.
using Pixel = uint16_t;

constexpr bool on_screen(int x, int y) {
  return x >= 0 && y >= 0 && x < kScreenSize && y < kScreenSize;
}
constexpr Pixel pixel_at(int x, int y) { return static_cast<Pixel>(y * kScreenSize + x); }

// A set of the screen's pixels.
class Mask {
 public:
  bool has(Pixel pixel) const { return (words_[pixel / 64] >> pixel % 64 & 1) != 0; }
  bool has(int x, int y) const { return on_screen(x, y) && has(pixel_at(x, y)); }
  void add(Pixel pixel) { words_[pixel / 64] |= uint64_t{1} << pixel % 64; }
  void remove(Pixel pixel) { words_[pixel / 64] &= ~(uint64_t{1} << pixel % 64); }
  // `left` and `right` are from 0 to kScreenSize, and `right` is exclusive.
  void add_span(int y, int left, int right);

  int count() const;
  bool empty() const { return *this == Mask{}; }
  bool covers(const Mask& other) const { return (other & ~*this).empty(); }
  // With the eight neighbours of each pixel.
  Mask grown() const;

  template <class Visit>
  void for_each(Visit&& visit) const {
    for (size_t i = 0; i < words_.size(); ++i) {
      for (uint64_t word = words_[i]; word != 0; word &= word - 1) {
        visit(static_cast<Pixel>(i * 64 + std::countr_zero(word)));
      }
    }
  }

  Mask operator~() const;
  Mask& operator|=(const Mask& other);
  Mask& operator&=(const Mask& other);
  friend Mask operator|(Mask a, const Mask& b) { return a |= b; }
  friend Mask operator&(Mask a, const Mask& b) { return a &= b; }
  friend bool operator==(const Mask&, const Mask&) = default;

 private:
  std::array<uint64_t, kScreenPixels / 64> words_{};
};

enum class FillRule : uint8_t { NonZero, EvenOdd };

// The pixels whose centres are inside the path. Open polylines count as closed.
Mask fill_mask(const Path& path, FillRule rule);

enum class Cap : uint8_t { Butt, Round, Square };
enum class Join : uint8_t { Miter, Round, Bevel };

struct Nib {
  double width = 1;
  Cap cap = Cap::Butt;
  Join join = Join::Miter;
  double miter_limit = 4;
  // What an uneven scale or a skew does to it. This keeps areas, and does not shift.
  Transform distortion = {};

  double widest() const { return width * distortion.greatest_scale(); }
  double narrowest() const { return width / distortion.greatest_scale(); }
};

// The pixels whose centres are under the stroke.
Mask stroke_mask(const Path& path, const Nib& nib);

// Closed polylines along the mask's edges, which give the mask again when filled by parity.
Path outlines(const Mask& mask);

}  // namespace tcart::pack
