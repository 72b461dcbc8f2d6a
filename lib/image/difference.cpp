#include "image/difference.h"

#include <fmt/core.h>

#include <algorithm>

namespace tcart::image {
namespace {

constexpr uint8_t kRed = 8;
constexpr uint8_t kYellow = 10;

int colour_number(uint8_t index) { return index < 16 ? index : index - 16 + 128; }

uint8_t dimmed(uint8_t index) {
  constexpr std::array<uint8_t, 4> kShades = {0, 17, 1, 5};
  const Rgb colour = kPalette[index];
  const int brightness = (3 * colour.red + 6 * colour.green + colour.blue) / 10;
  return kShades[(brightness + 40) * kShades.size() / 300];
}

void draw_box_around(Frame& frame, Rect area) {
  constexpr int kGap = 3;
  const int left = area.x - kGap;
  const int top = area.y - kGap;
  const int right = area.x + area.size.width - 1 + kGap;
  const int bottom = area.y + area.size.height - 1 + kGap;
  for (int y = std::max(top, 0); y <= std::min(bottom, kScreenSize - 1); ++y) {
    for (int x = std::max(left, 0); x <= std::min(right, kScreenSize - 1); ++x) {
      if (x == left || x == right || y == top || y == bottom) {
        frame.pixels[y * kScreenSize + x] = kYellow;
      }
    }
  }
}

Frame highlight(const Frame& expected, const Frame& actual) {
  constexpr int kEasyToMiss = 64;
  Frame marked;
  for (int i = 0; i < kScreenPixels; ++i) {
    marked.pixels[i] = expected.pixels[i] == actual.pixels[i] ? dimmed(actual.pixels[i]) : kRed;
  }
  const PixelDifference difference = compare_pixels(expected, actual);
  if (difference.count > 0 && difference.count < kEasyToMiss) {
    draw_box_around(marked, difference.area);
  }
  return marked;
}

}  // namespace

std::string PixelDifference::text() const {
  const std::string first =
      fmt::format("({}, {}): expected colour {}, got {}", x, y, expected, actual);
  if (count == 1) return fmt::format("1 pixel differs, at {}", first);
  return fmt::format("{} pixels differ, from ({}, {}) to ({}, {}); first at {}", count, area.x,
                     area.y, area.x + area.size.width - 1, area.y + area.size.height - 1, first);
}

PixelDifference compare_pixels(const Frame& expected, const Frame& actual) {
  PixelDifference difference;
  difference.area = changed_area(expected, actual);
  for (int i = 0; i < kScreenPixels; ++i) {
    if (expected.pixels[i] == actual.pixels[i] || ++difference.count > 1) continue;
    difference.x = i % kScreenSize;
    difference.y = i / kScreenSize;
    difference.expected = colour_number(expected.pixels[i]);
    difference.actual = colour_number(actual.pixels[i]);
  }
  return difference;
}

Picture side_by_side(const Frame& expected, const Frame& actual) {
  Picture picture(kSideBySide);
  paste(picture, expected, 0, 0);
  paste(picture, actual, kScreenSize, 0);
  paste(picture, highlight(expected, actual), 2 * kScreenSize, 0);
  return picture;
}

}  // namespace tcart::image
