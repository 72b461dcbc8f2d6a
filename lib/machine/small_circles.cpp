#include "machine/small_circles.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "machine/arc_walk.h"
#include "machine/costs.h"
#include "machine/pen.h"

namespace tcart::machine {
namespace {

constexpr int kRadii = 8;
constexpr int kWordBytes = sizeof(uint64_t);

struct Stamp {
  std::array<uint64_t, 2 * kRadii - 1> rows{};
  Cycles cost = 0;
};

constexpr Stamp make_stamp(int radius, Style style) {
  if (radius == 0) return {.rows = {0xf}, .cost = work_cycles(1, kTracedPixelsPerStep)};
  Stamp stamp;
  int pixels = 0;
  const ArcTally tally = walk_arc(radius, radius, [&](int y, ArcRow row) {
    uint64_t mask = 0;
    for (int x = style == Style::Filled ? 0 : row.inner; x <= row.outer; ++x) {
      mask |= uint64_t{0xf} << 4 * (radius - x) | uint64_t{0xf} << 4 * (radius + x);
    }
    stamp.rows[radius - y] = stamp.rows[radius + y] = mask;
    pixels += (2 * row.outer + 1) * (y == 0 ? 1 : 2);
  });
  stamp.cost = style == Style::Filled
                   ? work_cycles(pixels + tally.fill_work(), kFilledPixelsPerStep)
                   : work_cycles(tally.trace_work(true, true), kTracedPixelsPerStep);
  return stamp;
}

constexpr auto kStamps = [] {
  std::array<std::array<Stamp, kRadii>, 2> stamps;
  for (const Style style : {Style::Outline, Style::Filled}) {
    for (int radius = 0; radius < kRadii; ++radius)
      stamps[int(style)][radius] = make_stamp(radius, style);
  }
  return stamps;
}();

template <class AnyPen>
[[gnu::noinline]] void press(Machine& machine, const Stamp& stamp, Point corner, int size) {
  const AnyPen pen{machine};
  const int first_byte = std::min(corner.x >> 1, kRowBytes - kWordBytes);
  const int shift = 4 * (corner.x - 2 * first_byte);
  const int phase = first_byte % 2 * 8;
  uint8_t* at = machine.screen() + corner.y * kRowBytes + first_byte;
  for (int y = 0; y < size; ++y, at += kRowBytes) {
    Paint paint = pen.paint(corner.y + y);
    if constexpr (std::is_same_v<AnyPen, Pen>)
      paint = {std::rotr(paint.erase, phase), std::rotr(paint.ink, phase)};
    uint64_t pixels;
    std::memcpy(&pixels, at, sizeof pixels);
    pixels = paint.applied(pixels, stamp.rows[y] << shift);
    std::memcpy(at, &pixels, sizeof pixels);
  }
}

}  // namespace

bool stamp_small_circle(Machine& machine, Point centre, int radius, Style style) {
  if (unsigned(radius) >= kRadii || style == Style::Inverted) return false;
  const int left = centre.x - radius;
  const int top = centre.y - radius;
  const Box clip = clip_box(machine);
  if (left < clip.left || top < clip.top || centre.x + radius >= clip.right ||
      centre.y + radius >= clip.bottom) {
    return false;
  }
  const Stamp& stamp = kStamps[int(style)][radius];
  machine.clock.charge(stamp.cost);
  if (!machine.paints) return true;
  const int size = 2 * radius + 1;
  pen_is_plain(machine) ? press<PlainPen>(machine, stamp, {left, top}, size)
                        : press<Pen>(machine, stamp, {left, top}, size);
  return true;
}

}  // namespace tcart::machine
