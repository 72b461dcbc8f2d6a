// Circles, ovals and rounded rectangles: their special cases and their costs.

#include <algorithm>

#include "machine/costs.h"
#include "machine/curves.h"
#include "machine/rectangles.h"
#include "machine/shapes.h"
#include "machine/small_circles.h"

namespace tcart::machine {
namespace {

// Whether the ellipse is so far around the clip box that PICO-8 does not work it out.
bool surrounds(const Rounded& shape, const Box& clip) {
  const int x = shape.x_radius * 7 / 10;
  const int y = shape.y_radius * 7 / 10;
  return shape.left() - x < clip.left && shape.left() + x >= clip.right &&
         shape.top() - y < clip.top && shape.top() + y >= clip.bottom;
}

// These return their work, in traced or filled pixels.

int fill_curved(const Brush& brush, const Rounded& shape, Style style) {
  const Arc arc = shape.arc_within(brush.clip());
  const int pixels =
      style == Style::Filled ? fill_inside(brush, shape, arc) : fill_corners(brush, shape, arc);
  return pixels + arc.tally().fill_work();
}

int paint_ellipse(const Brush& brush, const Box& box, Style style) {
  if (!box.touches(brush.clip())) return 0;
  const Rounded shape{box, (box.width() - 1) / 2, (box.height() - 1) / 2};
  if (shape.x_radius == 0 || shape.y_radius == 0) {
    return style == Style::Inverted ? 0 : brush.fill(box);
  }
  if (surrounds(shape, brush.clip())) return style == Style::Filled ? brush.fill(box) : 0;
  if (style != Style::Outline) return fill_curved(brush, shape, style);
  const Arc arc = shape.arc_within(brush.clip());
  trace(brush, shape, arc);
  return arc.tally().trace_work(shape.left() == shape.right(), shape.top() == shape.bottom());
}

// What PICO-8 counts for the straight sides, which stop `x_inset` and `y_inset` short of the
// corners. Where the arcs overlap, a side's length is negative.
int side_pixels(const Box& box, int x_inset, int y_inset, const Box& clip) {
  const auto seen = [&](const Box& side) {
    const int length = side.width() * side.height();
    return length < 0 ? length : (side & clip).area();
  };
  const auto row = [&](int y) { return seen({box.left + x_inset, y, box.right - x_inset, y + 1}); };
  const auto column = [&](int x) {
    return seen({x, box.top + y_inset, x + 1, box.bottom - y_inset});
  };
  if (box.height() == 1) return row(box.top);
  return row(box.top) + row(box.bottom - 1) + column(box.left) + column(box.right - 1);
}

int paint_rounded_rectangle(const Brush& brush, const Box& box, int radius, Style style) {
  if (style != Style::Inverted && !box.touches(brush.clip())) return 0;
  radius = std::min(radius, std::min(box.width(), box.height()) / 2 - 1);
  if (radius <= 0) {
    if (style != Style::Outline) return style == Style::Filled ? brush.fill(box) : 0;
    paint_border(brush, box);
    return side_pixels(box, 0, 1, brush.clip());
  }
  const Rounded shape{box, radius + 1, radius + 1};
  if (style != Style::Outline) return fill_curved(brush, shape, style);
  const Arc arc = shape.arc_within(brush.clip());
  trace(brush, shape, arc);
  return arc.tally().trace_work(false, false) +
         side_pixels(box, radius + 2, radius + 2, brush.clip());
}

// `box` is on the screen. `inside` paints what is within it.
template <class Inside>
void draw(Machine& machine, const Box& box, Style style, Inside inside) {
  if (box.empty() && style != Style::Inverted) return;
  const Brush brush = Brush::pen(machine);
  int work = 0;
  if (style == Style::Inverted) work = paint_around(brush, box.empty() ? Box{} : box);
  if (!box.empty()) work += inside(brush);
  if (style == Style::Outline) return charge_work(machine, work, kTracedPixelsPerStep);
  charge_fill(machine, work, box.width() + box.height());
}

// Out of line, to keep the way to small circles short.
[[gnu::noinline]] void draw_ellipse(Machine& machine, const Box& box, Style style) {
  draw(machine, box, style, [&](const Brush& brush) { return paint_ellipse(brush, box, style); });
}

}  // namespace

[[gnu::flatten]] void draw_circle(Machine& machine, Point centre, Fix radius, Style style) {
  const Point at = to_screen(machine, centre);
  const int near = radius.floor();
  const int wider = machine.has(Feature::EvenCircles) ? radius.bits >> 15 & 1 : 0;
  if (wider == 0 && stamp_small_circle(machine, at, near, style)) return;
  const int far = near + 1 + wider;
  const Box box = {at.x - near, at.y - near, at.x + far, at.y + far};
  if (near >= 0 && style != Style::Inverted && !box.touches(kWholeScreen))
    return charge_work(machine, 0, kTracedPixelsPerStep);
  draw_ellipse(machine, box, style);
}

void draw_oval(Machine& machine, Point corner, Point opposite, Style style) {
  const Box box = box_between(to_screen(machine, corner), to_screen(machine, opposite));
  draw_ellipse(machine, box, style);
}

void draw_rounded_rectangle(Machine& machine, Box box, int radius, Style style) {
  const Point at = to_screen(machine, {box.left, box.top});
  box = {at.x, at.y, at.x + box.width(), at.y + box.height()};
  draw(machine, box, style,
       [&](const Brush& brush) { return paint_rounded_rectangle(brush, box, radius, style); });
}

}  // namespace tcart::machine
