#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/fix.h"
#include "machine/machine.h"

// The draw state and single pixels, inline for the engines' sake.
namespace tcart::machine {

struct Point {
  int x = 0, y = 0;
};

// `right` and `bottom` are exclusive.
struct Box {
  int left = 0, top = 0, right = 0, bottom = 0;

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return left >= right || top >= bottom; }
  int area() const { return empty() ? 0 : width() * height(); }
  bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
  // As PICO-8 tests it: a box that straddles an empty one touches it.
  bool touches(const Box& other) const {
    return left < other.right && right > other.left && top < other.bottom && bottom > other.top;
  }
  Box operator&(const Box& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
};

// The box that has these two pixels in opposite corners.
inline Box box_between(Point a, Point b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1, std::max(a.y, b.y) + 1};
}

inline constexpr Box kWholeScreen = {0, 0, kScreenSize, kScreenSize};

inline Point camera(const Machine& machine) {
  return {machine.load<int16_t>(address::kCameraX), machine.load<int16_t>(address::kCameraY)};
}

inline Point to_screen(const Machine& machine, Point point) {
  const Point origin = camera(machine);
  return {int16_t(point.x - origin.x), int16_t(point.y - origin.y)};
}

// The part of the screen that drawing may change.
inline Box clip_box(const Machine& machine) {
  const uint8_t* edges = &machine.ram[address::kClip];
  return {edges[0], edges[1], std::min<int>(edges[2], kScreenSize),
          std::min<int>(edges[3], kScreenSize)};
}

inline void set_clip_box(Machine& machine, const Box& box) {
  const auto edge = [](int at) { return uint8_t(std::clamp(at, 0, kScreenSize)); };
  machine.store(address::kClip,
                std::array{edge(box.left), edge(box.top), edge(box.right), edge(box.bottom)});
}

inline bool on_image(int x, int y) { return unsigned(x | y) < kScreenSize; }

// Sixteen pixels of one value.
inline uint64_t spread(int nibble) { return uint64_t(nibble & 0xf) * 0x1111111111111111; }

// `image` is the screen or the sprite sheet, and the pixel must be on it.
inline int read_pixel(const uint8_t* image, int x, int y) {
  return image[y * kRowBytes + (x >> 1)] >> (x & 1) * 4 & 0xf;
}
inline void write_pixel(uint8_t* image, int x, int y, int colour) {
  uint8_t& pair = image[y * kRowBytes + (x >> 1)];
  const int mask = 0xf << (x & 1) * 4;
  pair = uint8_t((pair & ~mask) | (colour * 0x11 & mask));
}

// What reading outside the screen, sheet or map gives.
inline int outside_value(const Machine& machine, int value_register) {
  return machine.has(Feature::CustomOutsideValues) ? machine.ram[value_register] : 0;
}

// The bits at address::kColourMode.
inline constexpr int kEmbeddedPatterns = 1;
inline constexpr int kInvertedFills = 2;

void set_embedded_pattern(Machine& machine, Fix colour);

// Takes a colour argument, which may carry a fill pattern.
inline void set_pen(Machine& machine, Fix colour) {
  machine.ram[address::kPen] = uint8_t(colour.floor());
  if (machine.ram[address::kColourMode] != 0) [[unlikely]]
    set_embedded_pattern(machine, colour);
}

// Whether the pen simply replaces pixels with one colour: no fill pattern and no bit planes.
inline bool pen_is_plain(const Machine& machine) {
  return (machine.load<uint32_t>(address::kFillPattern) & 0xffffff) == 0 &&
         machine.ram[address::kBitPlanes] == 0xff;
}

// A colour after the draw palette.
inline int drawn_colour(const Machine& machine, int colour) {
  return machine.ram[address::kDrawPalette + (colour & 0xf)] & 0xf;
}

void plot_with_effects(Machine& machine, int x, int y);

// `at` must be on the screen.
inline bool is_clipped(const Machine& machine, Point at) {
  const uint8_t* edges = &machine.ram[address::kClip];
  return at.x < edges[0] || at.y < edges[1] || at.x >= edges[2] || at.y >= edges[3];
}

inline int pget(const Machine& machine, int x, int y) {
  const Point at = to_screen(machine, {x, y});
  if (!on_image(at.x, at.y)) return outside_value(machine, address::kOutsideScreen);
  return is_clipped(machine, at) ? 0 : read_pixel(machine.screen(), at.x, at.y);
}

inline void pset(Machine& machine, int x, int y) {
  if (!machine.paints) return;
  const Point at = to_screen(machine, {x, y});
  if (!on_image(at.x, at.y) || is_clipped(machine, at)) return;
  if (!pen_is_plain(machine)) [[unlikely]]
    return plot_with_effects(machine, at.x, at.y);
  write_pixel(machine.screen(), at.x, at.y, drawn_colour(machine, machine.ram[address::kPen]));
}

inline void pset(Machine& machine, int x, int y, Fix colour) {
  set_pen(machine, colour);
  pset(machine, x, y);
}

inline int sget(const Machine& machine, int x, int y) {
  if (!on_image(x, y)) return outside_value(machine, address::kOutsideSheet);
  return read_pixel(machine.sheet(), x, y);
}

inline void sset(Machine& machine, int x, int y, int colour) {
  if (on_image(x, y)) write_pixel(machine.sheet(), x, y, colour & 0xf);
}

}  // namespace tcart::machine
