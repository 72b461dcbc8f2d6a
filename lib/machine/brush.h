#pragma once

#include <array>
#include <cstdint>

#include "machine/pen.h"
#include "machine/pixels.h"

namespace tcart::machine {

// Paints on the screen, inside the clip box. Coordinates have the camera already applied.
class Brush {
 public:
  // The pen's colours, with the draw palette, the fill pattern and the bit planes.
  static Brush pen(Machine& machine) {
    Brush brush{machine};
    if (!machine.paints) return brush;
    if (pen_is_plain(machine)) [[likely]] {
      brush.rows_.fill(PlainPen{machine}.paint(0));
    } else {
      brush.load(Pen{machine});
    }
    return brush;
  }
  // One colour, 0-15, that has been through the draw palette. Only the bit planes apply.
  static Brush solid(Machine& machine, int colour) {
    Brush brush{machine};
    brush.rows_.fill(Paint::through_planes(machine, colour));
    return brush;
  }

  bool paints() const { return screen_ != nullptr; }
  uint8_t* screen() const { return screen_; }
  const Box& clip() const { return clip_; }
  const Paint& row(int y) const { return rows_[y & 3]; }
  // After how many rows the paint repeats.
  int period() const { return period_; }

  void dot(int x, int y) const {
    if (paints() && clip_.contains(x, y)) paint_pixel(screen_, x, y, row(y));
  }
  // Returns how many pixels of the box were inside the clip box.
  int fill(Box box) const;

 private:
  explicit Brush(Machine& machine)
      : screen_(machine.paints ? machine.screen() : nullptr), clip_(clip_box(machine)) {}

  void load(const Pen& pen);

  uint8_t* screen_;
  Box clip_;
  int period_ = 1;
  std::array<Paint, 4> rows_;
};

}  // namespace tcart::machine
