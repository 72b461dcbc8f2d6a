// The builtins that draw with the pen. A colour argument stays in the pen afterwards.

#include "builtins/graphics.h"
#include "builtins/graphics_arguments.h"
#include "builtins/unboxed.h"
#include "machine/shapes.h"

namespace tcart::builtins {
namespace {

namespace address = machine::address;
using machine::Point;
using machine::Style;

void take_colour(Call& call, int index) {
  if (index < call.count) machine::set_pen(call.machine, call.number(index));
}

// Takes the colour argument, which can ask for a fill to be inverted.
Style take_style(Call& call, int index, Style style) {
  constexpr int kInvertedColour = 0x1800;
  take_colour(call, index);
  const bool inverted = style == Style::Filled &&
                        (call.machine.ram[address::kColourMode] & machine::kInvertedFills) != 0 &&
                        (call.integer(index) & kInvertedColour) == kInvertedColour;
  return inverted ? Style::Inverted : style;
}

void rectangle(Call& call, Style style) {
  machine::draw_rectangle(call.machine, point(call, 0), point(call, 2), take_style(call, 4, style));
  call.give(0_fx);
}

void circle(Call& call, Style style) {
  const Fix radius = call.number(2);
  if (call.count < 2 || (radius.bits < 0 && style == Style::Outline)) return;
  machine::draw_circle(call.machine, point(call, 0), radius, take_style(call, 3, style));
}

void ellipse(Call& call, Style style) {
  machine::draw_oval(call.machine, point(call, 0), point(call, 2), take_style(call, 4, style));
}

void rounded_rectangle(Call& call, Style style) {
  const Point at = point(call, 0);
  const machine::Box box{at.x, at.y, at.x + call.integer(2), at.y + call.integer(3)};
  machine::draw_rounded_rectangle(call.machine, box, call.integer(4), take_style(call, 5, style));
}

}  // namespace

void cls(Call& call) { machine::clear_screen(call.machine, call.integer(0)); }

void pset(Call& call) {
  take_colour(call, 2);
  if (call.count >= 2) machine::pset(call.machine, call.integer(0), call.integer(1));
  call.give(0_fx);
}

void pget(Call& call) {
  if (call.count < 2) return call.give(0_fx);
  call.give(Value::whole(machine::pget(call.machine, call.integer(0), call.integer(1))));
}

// line([colour]) ends a chain of lines, line(x, y, [colour]) adds to it, and four coordinates
// start a new one.
void line(Call& call) {
  machine::Machine& machine = call.machine;
  uint8_t& broken = machine.ram[address::kLineBroken];
  if (call.count < 2) {
    take_colour(call, 0);
    broken = 1;
    return;
  }
  const bool continues = call.count < 4;
  const Point to = point(call, continues ? 0 : 2);
  take_colour(call, continues ? 2 : 4);
  if (continues && (broken & 1) != 0) {
    broken = 0;
  } else if (continues) {
    const Point last{machine.load<int16_t>(address::kLineEndX),
                     machine.load<int16_t>(address::kLineEndY)};
    machine::draw_line(machine, last, to);
  } else {
    machine::draw_line(machine, point(call, 0), to);
    broken = 0;
  }
  machine.store(address::kLineEndX, int16_t(to.x));
  machine.store(address::kLineEndY, int16_t(to.y));
}

void rect(Call& call) { rectangle(call, Style::Outline); }
void rectfill(Call& call) { rectangle(call, Style::Filled); }
void circ(Call& call) { circle(call, Style::Outline); }
void circfill(Call& call) { circle(call, Style::Filled); }
void oval(Call& call) { ellipse(call, Style::Outline); }
void ovalfill(Call& call) { ellipse(call, Style::Filled); }
void rrect(Call& call) { rounded_rectangle(call, Style::Outline); }
void rrectfill(Call& call) { rounded_rectangle(call, Style::Filled); }

std::span<const UnboxedForm> unboxed_shapes() {
  using enum Builtin;
  static constexpr UnboxedForm kForms[] = {
      kUnboxed<Cls, cls, 0>,           kUnboxed<Cls, cls, 1>,
      kUnboxed<Line, line, 0>,         kUnboxed<Line, line, 2>,
      kUnboxed<Line, line, 3>,         kUnboxed<Line, line, 4>,
      kUnboxed<Line, line, 5>,         kUnboxed<Rect, rect, 4>,
      kUnboxed<Rect, rect, 5>,         kUnboxed<Rectfill, rectfill, 4>,
      kUnboxed<Rectfill, rectfill, 5>, kUnboxed<Circ, circ, 2>,
      kUnboxed<Circ, circ, 3>,         kUnboxed<Circ, circ, 4>,
      kUnboxed<Circfill, circfill, 2>, kUnboxed<Circfill, circfill, 3>,
      kUnboxed<Circfill, circfill, 4>, kUnboxed<Oval, oval, 4>,
      kUnboxed<Oval, oval, 5>,         kUnboxed<Ovalfill, ovalfill, 4>,
      kUnboxed<Ovalfill, ovalfill, 5>};
  return kForms;
}

}  // namespace tcart::builtins
