#include "builtins/text.h"

#include <utility>

#include "builtins/work.h"
#include "machine/text.h"
#include "machine/text_cursor.h"

namespace tcart::builtins {

// print(text, [colour]) or print(text, x, y, [colour])
void print(Call& call) {
  if (call.count == 0) return;
  const bool placed = call.count >= 3;
  const int colour = placed ? 3 : 1;
  if (placed) machine::set_cursor(call.machine, {call.integer(1), call.integer(2)});
  if (call.count > colour) machine::set_pen(call.machine, call.number(colour));

  const bool is_string = call[0].is(Type::String);
  const std::string shown = is_string ? std::string() : call.shown(0);
  bool waited = false;
  const auto wait = [&] {
    if (!std::exchange(waited, true)) call.host.poll_buttons();
    call.host.flip();
  };
  const auto furthest =
      machine::print(call.machine, is_string ? call[0].text() : shown,
                     placed ? machine::Scrolling::Off : machine::Scrolling::On, wait);
  if (is_exhausted(call.machine.clock)) call.fail(kExhausted);
  if (!furthest) return;
  call.give(Value::whole(furthest->x));
  call.give(Value::whole(furthest->y));
}

void cursor(Call& call) {
  const machine::Point before = machine::cursor(call.machine);
  const int pen = call.machine.ram[machine::address::kPen];
  machine::set_cursor(call.machine, {call.integer(0), call.integer(1)});
  if (call.count > 2) machine::set_pen(call.machine, call.number(2));
  for (const int result : {before.x, before.y, pen}) call.give(Value::whole(result));
}

}  // namespace tcart::builtins
