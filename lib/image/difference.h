#pragma once

#include <string>

#include "base/frame.h"
#include "image/picture.h"

namespace tcart::image {

struct PixelDifference {
  int count = 0;
  Rect area;
  // The first pixel that differs in reading order, with PICO-8's numbers for its colours.
  int x = 0;
  int y = 0;
  int expected = 0;
  int actual = 0;

  std::string text() const;  // "1 pixel differs, at (64, 3): expected colour 8, got 2"
};

PixelDifference compare_pixels(const Frame& expected, const Frame& actual);

// Both pictures, then their difference: in red on a dimmed picture, and boxed if it is easy to
// miss.
inline constexpr Size kSideBySide = {3 * kScreenSize, kScreenSize};
Picture side_by_side(const Frame& expected, const Frame& actual);

}  // namespace tcart::image
