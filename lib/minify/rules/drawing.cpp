// Rules that rely on what the drawing builtins remember.

#include <algorithm>

#include "machine/addresses.h"
#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/draw_calls.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;
using Verdict = ControlFlow::Verdict;
namespace address = machine::address;

Verdict pen_verdict(int point, Ref colour, const Facts& facts) {
  const Effects effects = facts.effects_at(point);
  Effects others = effects;
  others.changes = others.changes & (State::Clock | State::Input | State::Random);
  if (others.disturbs(facts.effects(colour))) return Verdict::Destroys;
  Verdict verdict = Verdict::Neither;
  if (!overlap(effects.changes, State::Pen)) return verdict;
  const Ref statement = facts.points()[point].node;
  // Another run of the function has locals of its own.
  if (!is_in_scope_at(colour, facts.root()[0], facts) && effects.calls != 0 &&
      facts.is_reentrant(facts.function_of(colour)))
    return Verdict::Destroys;
  for_each_call(point, facts, [&](Ref call) {
    const auto place = colour_place(call, facts);
    const Ref given = place ? call[*place] : Ref();
    const bool resets = facts.calls(call, Builtin::Color) && !given;
    if (is_obscure(call, facts) || may_print_colours(call, facts) || resets ||
        (given && !same(given, colour)))
      verdict = Verdict::Destroys;
    const bool certain = statement.is(Kind::Perform) && statement[0] == call;
    if (given && verdict == Verdict::Neither && certain && always_takes_colour(call, facts))
      verdict = Verdict::Establishes;
  });
  return verdict;
}

// Whether nothing in `region` can put another colour in the pen.
bool is_only_colour(Ref colour, Ref region, const Facts& facts) {
  for (int point = 0; point < std::ssize(facts.points()); ++point) {
    if (region.contains(facts.points()[point].node) &&
        pen_verdict(point, colour, facts) == Verdict::Destroys)
      return false;
  }
  return true;
}

void drop_known_colour(Ref node, const Facts& facts, Proposals& out) {
  const Ref call = node[0];
  const auto place = colour_place(call, facts);
  const Ref colour = place ? call[*place] : Ref();
  if (!colour || colour != call.last() || !facts.can_repeat(colour) || !pen_is_private(facts))
    return;
  if (overlap(facts.effects(colour).senses, State::Drawing)) return;
  const Effects arguments = facts.effects(call.children());
  if (arguments.disturbs(facts.effects(colour)) || overlap(arguments.changes, State::Pen)) return;
  const bool known = (colour.is(kFirstPen) && is_only_colour(colour, facts.root(), facts)) ||
                     facts.holds_before(node, colour.is(kFirstPen), [&](int point) {
                       return pen_verdict(point, colour, facts);
                     });
  if (known) out.add(Edit().remove(facts.calls(call, Builtin::Color) ? node : colour));
}

// color(c) is not needed if nothing uses it, and can be the next call's last argument.
void drop_color_call(Ref node, const Facts& facts, Proposals& out) {
  const Ref set = call_of(node, Builtin::Color, facts);
  if (!set || set.count() != 2) return;
  if (facts.can_drop(set[1]) && !pen_matters_after(node, facts))
    return out.add(Edit().remove(node));
  if (!facts.can_repeat(set[1]) || overlap(facts.effects(set[1]).senses, State::Drawing) ||
      !pen_is_private(facts))
    return;
  // The first thing that draws after it, perhaps inside loops.
  for (Ref next = facts.next(node); next && !facts.effects(next).jumps; next = facts.next(next)) {
    if (!overlap(facts.effects(next).senses | facts.effects(next).changes, State::Pen)) continue;
    Ref user = next;
    while (user.is(Kind::For) && counter_values(user, facts, INT16_MAX) &&
           !counter_values(user, facts, INT16_MAX)->empty()) {
      if (!is_only_colour(set[1], user, facts) || facts.effects(user.last()).jumps) return;
      user = user.last()[0];
      while (user && !overlap(facts.effects(user).senses | facts.effects(user).changes, State::Pen))
        user = facts.next(user);
    }
    const auto place = user.is(Kind::Perform) ? colour_place(user[0], facts) : std::nullopt;
    if (!place || user[0].count() != *place || facts.calls(user[0], Builtin::Color) ||
        !always_takes_colour(user[0], facts))
      return;
    const Stretch between = facts.stretch(node, false, user[0].last());
    const Effects last = facts.effects(user[0].last());
    if (!between.valid || between.effects.disturbs(facts.effects(set[1])) ||
        last.disturbs(facts.effects(set[1])) ||
        overlap(facts.effects(user[0].children()).changes, State::Pen))
      return;
    return out.add(Edit().remove(node).insert(user[0], user[0].end(), set[1]));
  }
}

bool uses_line_end(const Facts& facts) {
  for (const Ref call : facts.root().nodes()) {
    if (call.is_call() &&
        (is_obscure(call, facts) || (facts.calls(call, Builtin::Line) && call.count() < 5)))
      return true;
  }
  return facts.hardware().peeked.has(address::kLineBroken) ||
         facts.hardware().peeked.has(address::kLineEndX, 4);
}

void simplify_shape(Ref node, const Facts& facts, Proposals& out) {
  const Ref shape = node[0];
  const auto called = facts.builtin_called(shape);
  if (!called || shape.last().spreads() || facts.hardware().poked.has(address::kColourMode) ||
      facts.hardware().poked.has(address::kFeatures))
    return;
  const auto redraw = [&](Builtin other, const Tree& arguments) {
    if (facts.can_name(other)) out.add(shape, call(other, arguments));
  };
  if ((called == Builtin::Circ || called == Builtin::Circfill) && shape[3] &&
      facts.can_drop(shape[3]) && facts.value(shape[3]).within(0_fx, 1_fx - Fix{1})) {
    redraw(Builtin::Pset, Tree(shape.children(1, 3)) + shape.children(4));
  }
  if (called != Builtin::Rectfill || shape.count() < 5) return;
  for (const int axis : {1, 2}) {
    const Ref near = shape[axis];
    const Ref far = shape[axis + 2];
    const bool beside = is_sum(far) && same(far[0], near) && far[1].is(1_fx) &&
                        !may_overflow(far.op(), facts.operand(near), Value::exactly(1_fx));
    const bool adjacent =
        literal(near) && literal(far) && std::abs(near.number().floor() - far.number().floor()) < 2;
    if ((same(near, far) || beside || adjacent) &&
        facts.effects(shape.children()).changes_nothing() &&
        !facts.hardware().poked.has(address::kBitPlanes)) {
      return redraw(Builtin::Rect, shape.children(1));
    }
  }
  const auto spans = [&](int axis) {
    return literal(shape[axis]) && literal(shape[axis + 2]) && shape[axis].number() < 1_fx &&
           shape[axis + 2].number() >= 127_fx;
  };
  const bool plain = !has_camera(facts) && !facts.names(Builtin::Clip) &&
                     !facts.names(Builtin::Fillp) &&
                     !facts.may_follow(facts.hardware().cursor_readers, node) &&
                     !facts.hardware().poked.has(address::kDrawPalette, 16) &&
                     !facts.hardware().poked.has(address::kClip, 0x5f80 - address::kClip);
  if (!spans(1) || !spans(2) || !shape[5] || !plain || pen_matters_after(node, facts)) return;
  for (const Ref other : facts.root().nodes()) {
    if (facts.calls(other, Builtin::Pal) &&
        !(other.count() > 2 && other.last().is(1_fx) &&
          (other.count() == 4 || facts.value(other[1]).only(type::kTable))))
      return;
  }
  redraw(Builtin::Cls, shape[5]);
}

// An edge of a rectangle or an upright line that is off the screen may be anywhere out there.
void move_edge_away(Ref node, const Facts& facts, Proposals& out) {
  const Ref shape = facts.parent(node);
  if (node.number() < 127_fx || node->form != 0 || !shape.is(Kind::Call) || shape.count() < 5 ||
      shape.last().spreads() || has_camera(facts))
    return;
  const int place = facts.position(node);
  if (place > 4 || facts.hardware().poked.has(address::kColourMode)) return;
  const int across = place % 2 == 1 ? 2 : 1;
  const bool straight = facts.calls(shape, Builtin::Line) &&
                        same(shape[across], shape[across + 2]) && facts.can_repeat(shape[across]) &&
                        facts.effects(shape.children(1, 5)).changes_nothing() &&
                        !uses_line_end(facts);
  if (!straight && !facts.calls(shape, Builtin::Rectfill)) return;
  const Value opposite = facts.value(shape[place > 2 ? place - 2 : place + 2]).as_argument();
  if ((node.number() < 128_fx && opposite.most >= (128_fx).bits) ||
      (straight && opposite.least < (-9999_fx).bits))
    return;
  if (facts.can_name(kFarGlyph)) out.add(node, glyph(kFarGlyph));
}

constexpr Rule kDrawingRules[] = {
    {"pen-colour",
     "leave out the colour that the pen already has",
     {Kind::Perform},
     drop_known_colour,
     kOneWay},
    {"color-call",
     "give the colour as an argument in place of color()",
     {Kind::Perform},
     drop_color_call,
     kOneWay},
    {"simpler-shape",
     "draw the same pixels with a shorter builtin",
     {Kind::Perform},
     simplify_shape,
     kOneWay},
    {"far-edge",
     "use a glyph for an edge beyond the screen",
     {Kind::Number},
     move_edge_away,
     kLate | kOneWay},
};

}  // namespace

std::span<const Rule> drawing_rules() { return kDrawingRules; }

}  // namespace tcart::minify
