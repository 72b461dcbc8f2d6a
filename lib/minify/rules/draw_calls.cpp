#include "minify/rules/draw_calls.h"

#include "machine/addresses.h"

namespace tcart::minify {

namespace address = machine::address;

std::optional<int> colour_place(Ref call, const Facts& facts) {
  const auto called = facts.builtin_called(call);
  if (!called || call.last().spreads()) return {};
  if (called == Builtin::Sset || called == Builtin::Stop) return {};
  const auto place = signature_of(*called).colour_place(call.count() - 1);
  return place ? std::optional(*place + 1) : std::nullopt;
}

bool may_print_colours(Ref call, const Facts& facts) {
  if (!facts.calls(call, Builtin::Print) || !call[1]) return false;
  const Value text = facts.value(call[1]);
  return text.may_be(type::kControlText) &&
         (text.text == Value::kSomeText ||
          facts.symbols.text(text.text).bytes.find('\f') != std::string::npos);
}

bool always_takes_colour(Ref call, const Facts& facts) {
  const bool round = facts.calls(call, Builtin::Circ) || facts.calls(call, Builtin::Circfill);
  return !round || facts.value(call[3]).as_argument().least >= 0;
}

bool is_obscure(Ref call, const Facts& facts) {
  if (const auto called = facts.builtin_called(call)) {
    // Such as yield() or stop(). What foreach() calls is looked at in its own right.
    if (signature_of(*called).writes == State::Everything)
      return called != Builtin::Foreach || facts.calls_unknown(call);
    return call.last().spreads() && overlap(facts.own_effects(call).changes, State::Pen);
  }
  return !facts.only_function(facts.callee(call)) &&
         overlap(facts.own_effects(call).changes, State::Pen);
}

bool sets_pen(Ref statement, const Facts& facts) {
  const auto place = statement.is(Kind::Perform) ? colour_place(statement[0], facts) : std::nullopt;
  return place && statement[0][*place] && always_takes_colour(statement[0], facts);
}

bool uses_pen(Ref call, const Facts& facts) {
  const auto place = colour_place(call, facts);
  const bool silent = facts.calls(call, Builtin::Color) || facts.calls(call, Builtin::Cursor) ||
                      (facts.calls(call, Builtin::Print) && call[1].is(Kind::String) &&
                       is_commands_only(facts.symbols.text(call[1].id()).bytes));
  return is_obscure(call, facts) || facts.calls(call, Builtin::Sset) ||
         (place && !call[*place] && !silent);
}

bool pen_is_private(const Facts& facts) {
  return !facts.hardware().poked.has(address::kPen) &&
         !facts.hardware().peeked.has(address::kPen) &&
         !facts.hardware().poked.has(address::kColourMode) && !facts.names(Builtin::Reset);
}

bool pen_matters_after(Ref statement, const Facts& facts) {
  bool used_anywhere = false;
  for (const Ref call : facts.root().nodes())
    used_anywhere |= call.is_call() && uses_pen(call, facts);
  if (!pen_is_private(facts)) return true;
  return used_anywhere && !facts.holds_after(statement, [&](int point) {
    bool used = false;
    for_each_call(point, facts, [&](Ref call) { used |= uses_pen(call, facts); });
    if (used) return ControlFlow::Verdict::Destroys;
    return sets_pen(facts.points()[point].node, facts) ? ControlFlow::Verdict::Establishes
                                                       : ControlFlow::Verdict::Neither;
  });
}

bool has_camera(const Facts& facts) {
  return facts.names(Builtin::Camera) || facts.hardware().poked.has(address::kCameraX, 4);
}

bool draws_sprites(const Facts& facts) {
  return facts.names(Builtin::Spr) || facts.names(Builtin::Sspr) || facts.names(Builtin::Map) ||
         facts.names(Builtin::Mapdraw) || facts.names(Builtin::Tline);
}

}  // namespace tcart::minify
