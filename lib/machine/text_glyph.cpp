#include <algorithm>
#include <array>
#include <cstring>

#include "machine/brush.h"
#include "machine/text_style.h"

namespace tcart::machine {
namespace {

constexpr int kBitmapSize = 8;

// Pixels to draw in one colour: room for a doubled glyph with its padding and outline.
struct Stencil {
  std::array<uint32_t, 20> rows;
  int height;
  Point corner;
};

// Each bit of a byte, repeated `times` times.
template <class Word, int times>
constexpr std::array<Word, 256> kStretched = [] {
  std::array<Word, 256> words{};
  for (uint32_t byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) {
      words[byte] |= Word((byte >> bit & 1) * ((1U << times) - 1) << bit * times);
    }
  }
  return words;
}();

// Paints eight pixels at a time. Characters ignore the fill pattern and the bit planes.
void paint(Machine& machine, const Stencil& stencil, const Box& box, int colour) {
  constexpr int kWordPixels = 8;
  const Point corner = stencil.corner;
  if (box.empty()) return;
  const uint32_t ink = drawn_colour(machine, colour) * 0x11111111U;
  const uint32_t visible = (1U << box.width()) - 1;
  uint8_t* const screen = machine.screen();
  for (int y = box.top; y < box.bottom; ++y) {
    uint32_t bits = (stencil.rows[y - corner.y] >> (box.left - corner.x) & visible)
                    << box.left % kWordPixels;
    uint8_t* pixels = &screen[y * kRowBytes + box.left / kWordPixels * 4];
    for (; bits != 0; bits >>= kWordPixels, pixels += 4) {
      const uint32_t mask = kStretched<uint32_t, 4>[bits & 0xff];
      uint32_t word = 0;
      std::memcpy(&word, pixels, sizeof word);
      word = (word & ~mask) | (ink & mask);
      std::memcpy(pixels, &word, sizeof word);
    }
  }
}

// The same for an unscaled glyph, without a branch that depends on its shape.
void paint_plain(Machine& machine, const Bitmap& bitmap, Point corner, const Box& box, int colour) {
  constexpr int kWordPixels = 8;
  if (box.empty()) return;
  const uint32_t ink = drawn_colour(machine, colour) * 0x11111111U;
  const uint32_t visible = (1U << box.width()) - 1;
  const int first_word = std::min(box.left, kScreenSize - 2 * kWordPixels) / kWordPixels;
  const int shift = (box.left - first_word * kWordPixels) * 4;
  uint8_t* pixels = &machine.screen()[box.top * kRowBytes + first_word * 4];
  for (int y = box.top; y < box.bottom; ++y, pixels += kRowBytes) {
    const uint32_t bits = bitmap[y - corner.y] >> (box.left - corner.x) & visible;
    const uint64_t mask = uint64_t{kStretched<uint32_t, 4>[bits]} << shift;
    // In halves, so that the next character can read what this one wrote without a stall.
    for (const int half : {0, 1}) {
      uint32_t word = 0;
      std::memcpy(&word, pixels + 4 * half, sizeof word);
      word ^= (word ^ ink) & uint32_t(mask >> 32 * half);
      std::memcpy(pixels + 4 * half, &word, sizeof word);
    }
  }
}

Point corner_of(const TextStyle& style, const Glyph& glyph, Point at) {
  return glyph.padded ? Point{at.x - style.scale_x(), at.y - style.scale_y()} : at;
}

// Pixels to the right of a narrow cell are kept, as they still cast an outline.
Stencil make_stencil(const TextStyle& style, const Glyph& glyph, Point at) {
  const int width = std::clamp(glyph.width, 0, kBitmapSize);
  const int height = std::min(glyph.height, kBitmapSize);
  const Point corner = corner_of(style, glyph, at);
  const Point margin = {at.x - corner.x, at.y - corner.y};
  Stencil stencil = {.rows = {}, .height = margin.y + height * style.scale_y(), .corner = corner};
  for (int y = 0; y < height; ++y) {
    uint32_t row = glyph.bitmap[y];
    if (style.scale_x() == 2) {
      row = kStretched<uint16_t, 2>[row] & (style.skips_columns() ? 0xaaaa : 0xffff);
    }
    const int top = margin.y + y * style.scale_y();
    stencil.rows[top] = row << margin.x;
    if (style.scale_y() == 2 && !style.skips_rows()) stencil.rows[top + 1] = row << margin.x;
  }
  if (style.inverted) {
    const uint32_t whole_row = (1U << (margin.x + width * style.scale_x())) - 1;
    for (int y = 0; y < stencil.height; ++y) stencil.rows[y] ^= whole_row;
  }
  return stencil;
}

Stencil make_outline(const Stencil& shape, const Outline& outline) {
  constexpr std::array<Point, 8> kNeighbours = {
      {{0, 0}, {1, 0}, {2, 0}, {0, 1}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}};
  Stencil stencil = {
      .rows = {}, .height = shape.height + 2, .corner = {shape.corner.x - 1, shape.corner.y - 1}};
  for (size_t i = 0; i < kNeighbours.size(); ++i) {
    if ((outline.neighbours >> i & 1) == 0) continue;
    for (int y = 0; y < shape.height; ++y) {
      stencil.rows[y + kNeighbours[i].y] |= shape.rows[y] << kNeighbours[i].x;
    }
  }
  for (int y = 0; y < shape.height; ++y) stencil.rows[y + 1] &= ~(shape.rows[y] << 1);
  return stencil;
}

// Time is charged for the whole of a box that is in the clip box or just short of it.
int charged_area(const Box& box, const Box& clip) {
  const bool near = box.right >= clip.left && box.left < clip.right && box.bottom >= clip.top &&
                    box.top < clip.bottom;
  return near ? box.width() * box.height() : 0;
}

void charge_area(Machine& machine, int area) { machine.clock.charge(std::max(area & ~1, 2)); }

// Backgrounds and underlines take the fill pattern, with black for its second colour.
void fill_patterned(Machine& machine, Box box, int colour) {
  // They are drawn as rectfill() would, between corners in either order, so none is empty.
  if (box.width() <= 0) box = {box.right - 1, box.top, box.left + 1, box.bottom};
  if (box.height() <= 0) box = {box.left, box.bottom - 1, box.right, box.top + 1};
  const Brush first = Brush::solid(machine, drawn_colour(machine, colour));
  const int pattern = machine.load<uint16_t>(address::kFillPattern);
  if (pattern == 0) {
    first.fill(box);
    return;
  }
  const Brush second = Brush::solid(machine, 0);
  const bool transparent = (machine.ram[address::kFillFlags] & kFillTransparent) != 0;
  box = box & first.clip();
  for (int y = box.top; y < box.bottom; ++y) {
    for (int x = box.left; x < box.right; ++x) {
      if ((pattern_mask(pattern, y) >> x % 4 * 4 & 1) == 0) {
        first.dot(x, y);
      } else if (!transparent) {
        second.dot(x, y);
      }
    }
  }
}

// `at` is on the screen, and `box` is what the glyph covers.
[[gnu::noinline]] void draw_styled(Machine& machine, const TextStyle& style, const Glyph& glyph,
                                   Point at, const Box& box) {
  const Box clip = clip_box(machine);
  const int pen = machine.ram[address::kPen];
  const Point corner = {box.left, box.top};
  const Stencil shape = make_stencil(style, glyph, at);
  if (style.solid) {
    const Box cell = {corner.x, corner.y, at.x + glyph.width * style.scale_x(),
                      at.y + glyph.height * style.scale_y()};
    fill_patterned(machine, cell, style.background);
  }
  int area = 0;
  const Outline& outline = style.outline;
  if (outline.neighbours != 0) {
    const Box around = {box.left - 1, box.top - 1, box.right + 1, box.bottom + 1};
    paint(machine, make_outline(shape, outline), around & clip, outline.colour);
    area += charged_area(around, clip);
  }
  if (!outline.hollow) {
    paint(machine, shape, box & clip, pen);
    area += charged_area(box, clip);
  }
  if (style.underlined) {
    fill_patterned(machine, {box.left, box.bottom, box.left + glyph.width + 1, box.bottom + 1},
                   pen);
  }
  charge_area(machine, area);
}

}  // namespace

void draw_glyph(Machine& machine, const TextStyle& style, const Glyph& glyph, Point at) {
  // Unlike shapes, text does not wrap round at 16 bits.
  const Point origin = camera(machine);
  at = {at.x + glyph.offset.x - origin.x, at.y + glyph.offset.y - origin.y};
  const Box clip = clip_box(machine);
  const Point corner = corner_of(style, glyph, at);
  const Box box = {corner.x, corner.y, at.x + std::min(glyph.width, kBitmapSize) * style.scale_x(),
                   at.y + std::min(glyph.height, kBitmapSize) * style.scale_y()};
  const bool plain = style.scale_x() == 1 && style.scale_y() == 1 && !style.inverted &&
                     !style.solid && style.outline.neighbours == 0 && !style.outline.hollow &&
                     !style.underlined;
  if (!plain) return draw_styled(machine, style, glyph, at, box);
  if (machine.paints) {
    paint_plain(machine, glyph.bitmap, at, Box{at.x, at.y, box.right, box.bottom} & clip,
                machine.ram[address::kPen]);
  }
  charge_area(machine, charged_area(box, clip));
}

}  // namespace tcart::machine
