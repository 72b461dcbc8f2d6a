#include "machine/rectangles.h"

#include <cstring>

#include "machine/costs.h"
#include "machine/shapes.h"
#include "machine/strip.h"
#include "machine/text_cursor.h"

namespace tcart::machine {
namespace {

// PICO-8 draws the sides between the top and bottom rows. With none between, it draws them over
// both.
int border_work(const Box& box, const Box& clip) {
  const auto row = [&](int y) { return (Box{box.left, y, box.right, y + 1} & clip).area(); };
  if (box.height() == 1) return row(box.top);
  const int inset = box.height() == 2 ? 0 : 1;
  const auto column = [&](int x) {
    return (Box{x, box.top + inset, x + 1, box.bottom - inset} & clip).area();
  };
  return row(box.top) + row(box.bottom - 1) + column(box.left) + column(box.right - 1);
}

}  // namespace

int paint_around(const Brush& brush, const Box& box) {
  return brush.fill({0, 0, kScreenSize, box.top}) + brush.fill({0, box.top, box.left, box.bottom}) +
         brush.fill({box.right, box.top, kScreenSize, box.bottom}) +
         brush.fill({0, box.bottom, kScreenSize, kScreenSize});
}

void paint_border(const Brush& brush, const Box& box) {
  const Box seen = box & brush.clip();
  if (seen.empty()) return;
  const Box hole = Box{box.left + 1, box.top + 1, box.right - 1, box.bottom - 1} & seen;
  with_strip(brush, seen, [=](auto& strip) {
    strip.select(seen.left, seen.right);
    if (seen.top == box.top) strip.paint(seen.top);
    if (seen.bottom == box.bottom) strip.paint(seen.bottom - 1);
    if (hole.width() > 0) strip.toggle(hole.left, hole.right);
    strip.paint_rows(hole.top, hole.bottom);
  });
}

void clear_screen(Machine& machine, int colour) {
  if (machine.paints) std::memset(machine.screen(), (colour & 0xf) * 0x11, kImageBytes);
  set_clip_box(machine, kWholeScreen);
  set_cursor(machine, {0, 0});
  charge_work(machine, kScreenPixels, kFilledPixelsPerStep);
}

void draw_rectangle(Machine& machine, Point corner, Point opposite, Style style) {
  const Box box = box_between(to_screen(machine, corner), to_screen(machine, opposite));
  const Brush brush = Brush::pen(machine);
  if (style == Style::Outline) {
    paint_border(brush, box);
    charge_work(machine, border_work(box, brush.clip()), kFilledPixelsPerStep);
  } else if (style == Style::Inverted) {
    charge_fill(machine, paint_around(brush, box), kScreenSize);
  } else if (const int pixels = brush.fill(box); pixels > 0) {
    charge_fill(machine, pixels, std::min(box.height(), kScreenSize));
  }
}

}  // namespace tcart::machine
