#include "machine/text_screen.h"

#include <algorithm>
#include <utility>

#include "machine/brush.h"

namespace tcart::machine {
namespace {

constexpr Cycles kClearCycles = 2048;
constexpr Cycles kScrollCycles = 131072;

// Neither the palette nor the bit planes apply.
void fill_unmasked(Machine& machine, const Box& box, int colour) {
  const uint8_t planes = std::exchange(machine.ram[address::kBitPlanes], 0xff);
  Brush::solid(machine, colour).fill(box);
  machine.ram[address::kBitPlanes] = planes;
}

}  // namespace

void clear_text_screen(Machine& machine, int colour) {
  fill_unmasked(machine, kWholeScreen, colour);
  machine.clock.charge(kClearCycles);
}

void scroll_text_screen(Machine& machine, int distance) {
  const Box clip = clip_box(machine);
  const int last_row = kScreenSize - distance;
  uint8_t* screen = machine.screen();
  for (int y = clip.top; machine.paints && y < std::min(clip.bottom, last_row); ++y) {
    const int left = clip.left, right = clip.right - 1;
    if (left > right) break;
    // The edges may be half of a byte.
    for (const int x : {left, right})
      write_pixel(screen, x, y, read_pixel(screen, x, y + distance));
    uint8_t* inside = &screen[y * kRowBytes + (left + 1) / 2];
    std::copy_n(inside + distance * kRowBytes, (right + 1) / 2 - (left + 1) / 2, inside);
  }
  fill_unmasked(machine, {0, last_row, kScreenSize, kScreenSize}, 0);
  machine.clock.charge(kScrollCycles);
}

}  // namespace tcart::machine
