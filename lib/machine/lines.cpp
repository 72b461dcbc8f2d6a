#include <array>
#include <utility>

#include "machine/brush.h"
#include "machine/costs.h"
#include "machine/line_walk.h"
#include "machine/shapes.h"

namespace tcart::machine {
namespace {

void trace_steep(uint8_t* screen, const LineWalk& walk, int colour) {
  // A table, since a branch on the half would often be mispredicted.
  static constexpr std::array<uint8_t, 2> kHalves = {0x0f, 0xf0};
  const int both = colour * 0x11;
  const int32_t step = walk.x_step;
  int row = walk.pixel().y * kRowBytes;
  const int end = row + walk.count * kRowBytes;
  for (int32_t x = walk.x; row < end; row += kRowBytes, x += step) {
    uint8_t& pair = screen[row + (x >> 17)];
    pair ^= (pair ^ both) & kHalves[x >> 16 & 1];
  }
}

// Goes left to right, two pixels at a time, so that it knows which half of a byte each is.
void trace_shallow(uint8_t* screen, const LineWalk& walk, int colour) {
  int x = walk.pixel().x;
  int32_t y = walk.y, step = walk.y_step;
  if (walk.x_step < 0) {
    x -= walk.count - 1;
    y += (walk.count - 1) * step;
    step = -step;
  }
  const int end = x + walk.count;
  if (x % 2 != 0) {
    write_pixel(screen, x++, y >> 16, colour);
    y += step;
  }
  for (int byte = x / 2; byte < end / 2; ++byte) {
    write_pixel(screen + byte, 0, y >> 16, colour);
    y += step;
    write_pixel(screen + byte, 1, y >> 16, colour);
    y += step;
  }
  if (end % 2 != 0 && x < end) write_pixel(screen, end - 1, y >> 16, colour);
}

void trace_with_effects(const Brush& brush, LineWalk walk) {
  for (int i = 0; i < walk.count; ++i, walk.advance()) {
    const Point at = walk.pixel();
    paint_pixel(brush.screen(), at.x, at.y, brush.row(at.y));
  }
}

// Out of line, to keep the way short where nothing is painted.
[[gnu::noinline]] void paint_line(Machine& machine, Point from, Point to) {
  if (from.x == to.x || from.y == to.y) {
    const Box box = box_between(from, to);
    return charge_fill(machine, Brush::pen(machine).fill(box), box.height());
  }
  if (from.y > to.y) std::swap(from, to);
  const LineWalk walk = walk_line(from, to, clip_box(machine));
  charge_work(machine, walk.count, kTracedPixelsPerStep);
  if (walk.count <= 0 || !machine.paints) return;
  if (!pen_is_plain(machine)) return trace_with_effects(Brush::pen(machine), walk);
  const int colour = drawn_colour(machine, machine.ram[address::kPen]);
  if (walk.y_step == kOne) return trace_steep(machine.screen(), walk, colour);
  trace_shallow(machine.screen(), walk, colour);
}

}  // namespace

void draw_line(Machine& machine, Point from, Point to) {
  from = to_screen(machine, from);
  to = to_screen(machine, to);
  if (machine.paints || !on_image(from.x | to.x, from.y | to.y) || is_clipped(machine, from) ||
      is_clipped(machine, to)) {
    return paint_line(machine, from, to);
  }
  const int pixels = line_steps(from, to) + 1;
  if (from.x != to.x && from.y != to.y) return charge_work(machine, pixels, kTracedPixelsPerStep);
  charge_fill(machine, pixels, from.y == to.y ? 1 : pixels);
}

}  // namespace tcart::machine
