// Rules about the main loop. Most move the cart's start by a frame or change its first picture, and
// lean on a run to show that nothing else changes.

#include <algorithm>

#include "minify/rules/arithmetic.h"
#include "minify/rules/callbacks.h"
#include "minify/rules/main_loop.h"

namespace tcart::minify {
namespace {

using namespace trait;

Tree while_loop(const Tree& body) { return branch({.kind = Kind::While}, number(1) + block(body)); }
Tree goto_loop(const Tree& body, Proposals& out) {
  const LabelId label = out.fresh_label();
  return leaf(Kind::Label, label) + body + leaf(Kind::Goto, label);
}

void drop_until(Ref node, const Facts& facts, Proposals& out) {
  if (facts.value(node[1]).only(type::kFalsy) && facts.can_drop(node[1]))
    out.add(node, while_loop(node[0].children()));
}

void respell_loop(Ref node, const Facts& facts, Proposals& out) {
  const auto loop = as_endless(node, facts);
  if (!loop) return;
  // The two close the locals that a function has captured at other costs.
  for (const Ref statement : loop->body()) {
    if (has_kind(statement, Kind::Function)) return;
  }
  if (!loop->jump) {
    // To read a name costs cycles, and so does the upvalue that a function needs for it.
    const bool is_literal = (node[0].is(Kind::Number) && node[0]->form == 0) ||
                            node[0].is(Kind::True) || node[0].is(Kind::String);
    if (!facts.next(node) && is_literal) out.add(node, goto_loop(loop->body(), out));
    return;
  }
  for (const Ref jump : facts.jumps()) {
    const Ref target = facts.label(jump.id());
    if (jump != loop->jump && (target == node || (target > node && target < loop->jump &&
                                                  (jump < node || jump > loop->jump))))
      return;
  }
  if (!breaks_out(loop->body())) out.add(loop->replaced_by(while_loop(loop->body())));
}

void join_turns(Ref node, const Facts& facts, Proposals& out) {
  const Ref next = facts.next(node);
  const auto first = as_turn(node, facts);
  const auto second = next ? as_turn(next, facts) : std::nullopt;
  if (first && second) {
    if (const auto both = joined(*first, *second, node, facts))
      out.add(Edit(node, print_text(as_text(*both), facts)).remove(next));
  }
  if (first && printed_text(node, facts) != nullptr && first->poke != *printed_text(node, facts) &&
      can_clear_by_printing(node, facts) && facts.can_name(Builtin::Flip) &&
      facts.can_name(Builtin::Cls)) {
    out.add(node, as_calls(*first, facts));
  }
  // Text that is printed just before can carry the codes.
  const std::string* text = printed_text(node, facts);
  if (text != nullptr && second && second->flips && second->clears && node[0].count() > 3 &&
      facts.symbols.text(node[0][1].id()).plain && can_clear_by_printing(node, facts)) {
    out.add(Edit(node[0][1], leaf(Kind::String, facts.symbols.intern(*text + as_text(*second))))
                .remove(next));
  }
}

bool flips_within(Ref::Siblings body, const Facts& facts) {
  return overlap(facts.effects(body).changes, State::Clock);
}

// Clears the screen just after the flip, in place of at the top of the loop.
void clear_after_flip(Ref node, const Facts& facts, Proposals& out) {
  const auto loop = as_main_loop(node, facts);
  const Ref clear = loop ? opening_clear(loop->body(), facts) : Ref();
  if (!clear) return;
  const Ref last = last_of(loop->body());
  const auto flip = as_turn(last, facts);
  const auto wipe = as_turn(clear, facts);
  if (!flip || !flip->flips || flip->clears || !wipe || !first_frame_is_harmless(node, facts))
    return;
  // Every frame up to the last flip would show the screen that the cart started with.
  if (flips_within({clear.end(), last.begin()}, facts)) return;
  auto both = joined({.flips = true}, *wipe, node, facts);
  if (!both) return;
  both->poke = flip->poke;
  const Tree turn = print_text(as_text(*both), facts);
  out.add(Edit(last, turn).remove(clear));
  if (!loop->jump) return;
  out.add(loop->replaced_by(while_loop(Tree(Ref::Siblings(node.end(), clear.begin())) +
                                       Ref::Siblings(clear.end(), last.begin()) + turn)));
}

bool reads(Ref::Siblings body, State state, const Facts& facts) {
  return overlap(facts.effects(body).senses, state);
}

// Buttons, sound and the log keep to the real time, so a cart that uses them has to as well.
bool can_start_later(Ref::Siblings body, const Facts& facts) {
  for (const Ref call : facts.root().nodes()) {
    const bool sounds = facts.calls(call, Builtin::Print) && facts.print_actions(call).sounds;
    if (sounds) return false;
  }
  return !reads(body, State::Input, facts) && !facts.names(Builtin::Printh) &&
         !facts.names(Builtin::Sfx) && !facts.names(Builtin::Music);
}

// Whether the loop's turns can be numbered from one later or earlier.
bool can_shift(Ref::Siblings body, const Facts& facts) {
  return can_start_later(body, facts) &&
         (!reads(body, State::Clock, facts) || is_stateless(body, facts));
}

// Flips at the top of the loop in place of at its end, or the reverse.
void rotate_flip(Ref node, const Facts& facts, Proposals& out) {
  const auto loop = as_main_loop(node, facts);
  if (!loop || !can_shift(loop->body(), facts)) return;
  const Ref first = *loop->body().begin();
  const Ref last = last_of(loop->body());
  const auto flips = [&](Ref statement) { return is_flip(statement, facts); };
  if (first == last || flips(first) == flips(last) ||
      flips_within(flips(last) ? Ref::Siblings(first.begin(), last.begin())
                               : Ref::Siblings(first.end(), last.end()),
                   facts))
    return;
  const Ref turn = flips(last) ? last : first;
  // What the first frame draws without the clear or the poke, or with them, must not last.
  const Turn does = *as_turn(turn, facts);
  const bool display_only = is_within(does.writes(), machine::address::kDisplayPalette, kColours) ||
                            is_within(does.writes(), machine::address::kDisplayMode, 1);
  const bool changes_first_frame = does.clears || (!does.poke.empty() && !display_only);
  // A short name for the builtin may be given within the loop.
  if (!turn[0][0].is(Kind::Builtin) ||
      (changes_first_frame && !(clears(turn, facts) && first_frame_is_harmless(node, facts))))
    return;
  out.add(flips(last) ? Edit().insert(loop->holder(facts), first.begin(), last).remove(last)
                      : Edit().remove(first).insert(loop->holder(facts), last.end(), first));
}

Tree set_fps() { return perform(call(Builtin::SetFps, number(60))); }

// PICO-8 flips once before the first callback, so a loop that starts with flip() keeps t() in step.
void loop_for_callback(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || !facts.symbols.variable(node[0].id()).callback ||
      !facts.can_name(Builtin::Flip))
    return;
  const Callback draw = find_callback("_draw", facts);
  const Callback fast = find_callback("_update60", facts);
  if (node != (fast.named ? fast.definition : draw.definition) || (draw.named && fast.named) ||
      find_callback("_update", facts).named || find_callback("_init", facts).named)
    return;
  const Ref::Siblings body = node[1].last().children();
  const Ref::Siblings later = rest_after(node, facts);
  if (body.empty() || node[1].count() != 1 || flips_within(body, facts) ||
      facts.effects(later).jumps || facts.names(Builtin::SetFps))
    return;
  for (const Ref part : node[1].nodes()) {
    if (part.is(Kind::Return) && facts.function_of(part) == node[1]) return;
  }
  const Tree flip = perform(call(Builtin::Flip, {}));
  const auto offer = [&](const Tree& turn) {
    for (const Tree& loop : {while_loop(turn), goto_loop(turn, out)}) {
      out.add(Edit().remove(node).insert(facts.root(), facts.root().end(),
                                         fast.named ? set_fps() + loop : loop));
    }
  };
  if (can_start_later(body, facts)) offer(flip + body);
  // A callback never sees the press of a button that is down from the start.
  if ((fast.named && !can_start_later(body, facts)) || facts.names(Builtin::Btnp)) return;
  if (!reads(body, State::Clock, facts) || is_stateless(body, facts)) offer(Tree(body) + flip);
}

void callback_for_loop(Ref node, const Facts& facts, Proposals& out) {
  const auto loop = as_main_loop(node, facts);
  if (!loop || find_callback("_draw", facts).named || find_callback("_update", facts).named ||
      find_callback("_update60", facts).named || find_callback("_init", facts).named)
    return;
  const Ref last = last_of(loop->body());
  const Ref::Siblings body((*loop->body().begin()).begin(), last.begin());
  const auto turn = as_turn(last, facts);
  if (!turn || !turn->flips || body.empty() || flips_within(body, facts) ||
      (reads(body, State::Clock, facts) && !is_stateless(loop->body(), facts)))
    return;
  if (turn->clears && !can_clear_by_printing(node, facts)) return;
  Ref rate;
  for (const Ref part : facts.root().nodes()) {
    if (!part.is(Kind::Builtin) || part.builtin() != Builtin::SetFps) continue;
    const Ref statement = facts.statement_of(part);
    if (rate || !call_of(statement, Builtin::SetFps, facts) || !statement[0][1].is(60_fx) ||
        facts.parent(statement) != facts.root() || statement > node)
      return;
    rate = statement;
  }
  if (!rate || !can_start_later(body, facts) || flips_within({rate.end(), node.begin()}, facts) ||
      reads({facts.root().begin() + 1, node.begin()}, State::Clock, facts))
    return;
  const Tree start = as_calls({.clears = turn->clears, .poke = turn->poke}, facts);
  out.add(loop->replaced_by(
                  assign(variable(facts.symbols.callback("_update60")), function({}, start + body)))
              .remove(rate));
}

// The loop clears the screen before it shows anything.
void drop_first_clear(Ref node, const Facts& facts, Proposals& out) {
  const Ref clear = call_of(node, Builtin::Cls, facts);
  if (!clear || !facts.effects(clear.children()).changes_nothing() || facts.may_clip()) return;
  Ref::Siblings rest = rest_after(node, facts);
  const Callback draw =
      find_callback(find_callback("_update60", facts).named ? "_update60" : "_draw", facts);
  for (const Ref next : rest) {
    const Effects& effects = facts.effects(next);
    const auto loop = as_endless(next, facts);
    if (loop || call_of(next, Builtin::Cls, facts)) {
      const Ref later = loop ? opening_clear(loop->body(), facts) : next;
      if (later && !facts.effects(later).barrier) out.add(Edit().remove(node));
      return;
    }
    if (effects.jumps || overlap(effects.senses, State::Screen) ||
        overlap(effects.changes, State::Screen | State::World))
      return;
  }
  const bool alone = !find_callback("_update", facts).named && !find_callback("_init", facts).named;
  if (facts.parent(node) == facts.root() && alone && draw.definition &&
      opening_clear(draw.definition[1].last().children(), facts))
    out.add(Edit().remove(node));
}

// The loop clears the screen just after it has shown the first frame.
void drop_early_clear(Ref node, const Facts& facts, Proposals& out) {
  const Ref clear = call_of(node, Builtin::Cls, facts);
  const Ref flip = clear && facts.runs_once(node) ? only_flip(facts) : Ref();
  if (flip && clears(flip, facts) && facts.effects(clear.children()).changes_nothing() &&
      can_clear_by_printing(node, facts) && first_frame_is_harmless(node, facts))
    out.add(Edit().remove(node));
}

constexpr Rule kFrameRules[] = {
    {"endless-loop",
     "trade `goto` for `while(1)`",
     {Kind::Label, Kind::While},
     respell_loop,
     kBold | kSameCycles},
    {"until-false", "trade `repeat` for `while(1)`", {Kind::Repeat}, drop_until, kTidy | kOneWay},
    {"first-clear",
     "drop a cls() that another follows",
     {Kind::Perform},
     drop_first_clear,
     kOneWay},
    {"print-flip", "flip and clear by printing control codes", {Kind::Perform}, join_turns},
    {"clear-after-flip",
     "clear the screen with the flip at the end of the loop",
     {Kind::Label, Kind::While},
     clear_after_flip,
     0,
     Assurance::Tested},
    {"early-clear",
     "drop a cls() that only the first frame needs",
     {Kind::Perform},
     drop_early_clear,
     kOneWay | kFollowsUp,
     Assurance::Tested},
    {"rotate-flip",
     "flip at the other end of the loop",
     {Kind::Label, Kind::While},
     rotate_flip,
     kBold,
     Assurance::Tested},
    {"flip-loop",
     "loop and flip in place of a callback",
     {Kind::Assign},
     loop_for_callback,
     kBold | kNeedsPace,
     Assurance::Tested},
    {"callback",
     "use _update60 in place of _set_fps and a loop",
     {Kind::Label, Kind::While},
     callback_for_loop,
     kBold | kNeedsPace,
     Assurance::Tested},
};

}  // namespace

std::span<const Rule> frame_rules() { return kFrameRules; }

}  // namespace tcart::minify
