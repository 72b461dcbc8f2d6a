#include "minify/rules/main_loop.h"

#include <algorithm>

#include "machine/addresses.h"
#include "minify/rules/arithmetic.h"
#include "semantics/text_commands.h"

namespace tcart::minify {
namespace {

namespace address = machine::address;

constexpr std::string_view kFlipCode = "\0061";
constexpr std::string_view kClearCode = "\6c";

bool surely_runs(Ref loop, const Facts& facts) {
  if (loop.is(Kind::While)) return facts.value(loop[0]).is_truthy() && facts.can_drop(loop[0]);
  if (!loop.is(Kind::For) ||
      !facts.effects(loop.children(1, loop.count() - 1)).depends_on_nothing())
    return false;
  const auto values = counter_values(loop, facts, INT16_MAX);
  return values && !values->empty();
}

// Whether a call may do something in one frame that no later frame undoes or does again.
bool leaves_lasting_mark(Ref call, Ref first, const Facts& facts) {
  const auto called = facts.builtin_called(call);
  if (!called) return !facts.only_function(facts.callee(call));
  const State changes = facts.own_effects(call).changes;
  const Ref statement = facts.parent(call);
  if (facts.runs_once(facts.statement_of(call)) || as_turn(statement, facts).value_or(Turn{}).flips)
    return false;
  if (overlap(changes, State::World)) return true;
  const bool draws = called == Builtin::Print
                         ? !facts.print_actions(call).pokes
                         : signature_of(*called).writes == (State::Screen | State::Pen);
  if (draws || !overlap(changes, State::Pen | State::Memory)) return false;
  // It must run in every frame, and overwrite what it wrote in the last.
  const bool replaces = called == Builtin::Camera || called == Builtin::Fillp ||
                        called == Builtin::Color || (called == Builtin::Clip && call.count() < 6);
  Ref top = statement;
  while (top.is(Kind::Perform) || top.is(Kind::For)) {
    if (facts.parent(top) == facts.parent(first))
      return !replaces && !writes_of(top, facts) && !facts.effects(top).depends_on_nothing() &&
             !facts.effects(call.children(1)).depends_on_nothing();
    top = facts.parent(facts.parent(top));
  }
  return true;
}

}  // namespace

bool breaks_out(Ref::Siblings statements) {
  for (const Ref part : statements) {
    if (part.is(Kind::Break) ||
        (!part.is_loop() && !part.is(Kind::Function) && breaks_out(part.children())))
      return true;
  }
  return false;
}

std::optional<Endless> as_endless(Ref node, const Facts& facts) {
  if (node.is(Kind::While)) {
    const bool endless = facts.value(node[0]).is_truthy() && facts.can_drop(node[0]) &&
                         !breaks_out(node[1].children());
    return endless ? std::optional(Endless{node, {}}) : std::nullopt;
  }
  const Ref last = node.is(Kind::Label) ? facts.parent(node).last() : Ref();
  return last.is(Kind::Goto) && last.id() == node.id() ? std::optional(Endless{node, last})
                                                       : std::nullopt;
}

std::optional<Endless> as_main_loop(Ref node, const Facts& facts) {
  const auto loop = facts.parent(node) == facts.root() ? as_endless(node, facts) : std::nullopt;
  if (!loop || (!loop->jump && facts.next(node)) || loop->body().empty()) return {};
  for (const Ref jump : facts.jumps()) {
    const Ref target = facts.label(jump.id());
    if (jump != loop->jump && (target == node || (jump > node) != (target > node))) return {};
  }
  for (const Node& part : loop->body().span()) {
    if (part.kind == Kind::Return && facts.function_of(Ref(&part)) == facts.root()) return {};
  }
  return loop;
}

bool add_opening_places(Ref block, const Facts& facts, const std::function<bool(Ref)>& matters,
                        std::vector<Place>& places) {
  for (const Ref statement : block.children()) {
    places.push_back({block, statement.begin()});
    if (statement.is(Kind::Label)) continue;
    if (surely_runs(statement, facts)) {
      const bool ends = add_opening_places(statement.last(), facts, matters, places);
      // A `while` that is sure to run never ends, and a flipless cart's frames end in any loop.
      if (!ends || statement.is(Kind::While) || facts.symbols.flipless) return false;
    } else if (facts.effects(statement).jumps || matters(statement)) {
      return false;
    }
  }
  places.push_back({block, block.end()});
  return true;
}

std::vector<Place> opening_places(const Facts& facts, const std::function<bool(Ref)>& matters) {
  std::vector<Place> places;
  add_opening_places(facts.root(), facts, matters, places);
  return places;
}

bool is_among(Ref statement, const std::vector<Place>& places) {
  return std::any_of(places.begin(), places.end(),
                     [&](Place place) { return place.at == statement.begin(); });
}

bool may_flip(Ref statement, const Facts& facts) {
  const State changes = facts.effects(statement).changes;
  // A loop with no end in sight is shown as it goes.
  const bool may_last = has_kind(statement, Kind::While) || has_kind(statement, Kind::Repeat);
  return may_last ||
         (overlap(changes, State::Clock) && !call_of(statement, Builtin::SetFps, facts));
}

bool may_draw(Ref statement, const Facts& facts) {
  const Effects& effects = facts.effects(statement);
  return overlap(effects.senses | effects.changes, State::Screen) && !as_turn(statement, facts);
}

bool clears(Ref statement, const Facts& facts) {
  if (call_of(statement, Builtin::Cls, facts)) return true;
  // `\^c` clears only the clip rectangle.
  const std::string* text = facts.may_clip() ? nullptr : printed_text(statement, facts);
  return text != nullptr && (TextParser(*text).next().op == TextOp::Clear ||
                             as_turn(statement, facts).value_or(Turn{}).clears);
}

Ref only_flip(const Facts& facts) {
  for (const Ref head : facts.root().children()) {
    if (const auto loop = as_main_loop(head, facts)) {
      Ref found;
      for (const Ref statement : loop->body()) {
        if (facts.effects(statement).jumps || (may_flip(statement, facts) && found)) return {};
        if (may_flip(statement, facts)) found = statement;
      }
      return found && as_turn(found, facts) ? found : Ref();
    }
    if (may_flip(head, facts) || facts.effects(head).jumps) break;
  }
  return {};
}

bool first_frame_is_harmless(Ref loop, const Facts& facts) {
  return !facts.may_follow(facts.hardware().screen_readers, loop) &&
         !facts.hardware().poked.has(address::kSheetPage, 2);
}

const std::string* printed_text(Ref statement, const Facts& facts) {
  const Ref call = call_of(statement, Builtin::Print, facts);
  return call && call[1].is(Kind::String) ? &facts.symbols.text(call[1].id()).bytes : nullptr;
}

std::optional<Turn> as_turn(Ref statement, const Facts& facts) {
  if (const Ref flip = call_of(statement, Builtin::Flip, facts))
    return flip[1] ? std::nullopt : std::optional(Turn{.flips = true});
  if (const Ref clear = call_of(statement, Builtin::Cls, facts)) {
    const auto colour = clear[1] ? literal(clear[1]) : 0_fx;
    return colour && !clear[2] ? std::optional(Turn{.clears = colour->floor() & 15}) : std::nullopt;
  }
  const std::string* text = printed_text(statement, facts);
  if (text == nullptr || statement[0][2] || !is_commands_only(*text)) return {};
  Turn turn;
  for (const TextCommand& command : parse_text(*text)) {
    if (command.op == TextOp::Wait) turn.flips = true;
    if (command.op == TextOp::Clear) turn.clears = command.value;
    if (command.op == TextOp::PokeRest) turn.poke = text->substr(command.begin);
  }
  if (turn.clears > 15) return {};
  return turn;
}

std::string as_text(const Turn& turn) {
  std::string text(turn.flips ? kFlipCode : "");
  if (turn.clears) text += kClearCode;
  if (turn.clears && (*turn.clears != 0 || !turn.poke.empty()))
    text += "0123456789abcdef"[*turn.clears];
  return text + turn.poke;
}

Tree print_text(const std::string& text, const Facts& facts) {
  return perform(call(Builtin::Print, leaf(Kind::String, facts.symbols.intern(text))));
}

bool camera_may_scroll(const Facts& facts) {
  for (const Ref call : facts.root().nodes()) {
    if (!call.is_call()) continue;
    if (facts.pokes(call).has(address::kCameraY, 2)) {
      const auto camera = camera_in(as_turn(facts.parent(call), facts).value_or(Turn{}).writes());
      if (!camera || (*camera)[1] < kHighestCamera) return true;
    }
    bool may_set = false;
    facts.for_each_target(call, [&](Ref target) {
      may_set |= target.is(Kind::Builtin) && target.builtin() == Builtin::Camera;
    });
    if (may_set && facts.listed(call.children(1), 1).as_argument().least < kHighestCamera.bits)
      return true;
  }
  return false;
}

bool can_clear_by_printing(Ref place, const Facts& facts) {
  return facts.clears_alike(place) && !camera_may_scroll(facts);
}

std::optional<Turn> joined(const Turn& first, const Turn& second, Ref place, const Facts& facts) {
  if (!first.poke.empty() || second.flips) return {};
  const Turn both{first.flips, second.clears ? second.clears : first.clears, second.poke};
  return facts.can_name(Builtin::Print) && (!both.clears || can_clear_by_printing(place, facts))
             ? std::optional(both)
             : std::nullopt;
}

Tree as_calls(const Turn& turn, const Facts& facts) {
  Tree calls;
  if (turn.flips) calls += perform(call(Builtin::Flip, {}));
  if (turn.clears)
    calls += perform(call(Builtin::Cls, *turn.clears == 0 ? Tree() : number(*turn.clears)));
  return turn.poke.empty() ? calls : calls + print_text(turn.poke, facts);
}

Ref opening_clear(Ref::Siblings body, const Facts& facts) {
  for (const Ref statement : body) {
    if (call_of(statement, Builtin::Cls, facts)) return statement;
    const Effects& effects = facts.effects(statement);
    const bool sets_state = statement.is(Kind::Perform) && effects.changes == State::Pen &&
                            !facts.calls(statement[0], Builtin::Clip) &&
                            !facts.calls(statement[0], Builtin::Cursor);
    if (effects.jumps || may_flip(statement, facts) ||
        (!sets_state && overlap(effects.senses | effects.changes, State::Drawing)))
      break;
  }
  return {};
}

bool is_stateless(Ref::Siblings body, const Facts& facts) {
  const Ref first = *body.begin();
  const Effects all = facts.effects(body);
  if (all.table_writes != 0 || facts.may_follow(facts.hardware().screen_readers, first) ||
      overlap(all.senses, State::Input))
    return false;
  for (VariableId id = 0; id < facts.variable_count(); ++id) {
    if (!facts.occurrences(id).empty() && (all.writes & facts.bit_of(id)) != 0 &&
        facts.live_before(first, id))
      return false;
  }
  bool seeded = false;
  bool cleared = false;
  for (const Ref statement : body) {
    const Ref seed = call_of(statement, Builtin::Srand, facts);
    const Effects& effects = facts.effects(statement);
    if (seed && !overlap(facts.effects(seed.children()).changes, State::Random)) seeded = true;
    if (!seeded && overlap(effects.senses, State::Random)) return false;
    cleared |= clears(statement, facts);
  }
  for (const Ref call : facts.root().nodes()) {
    if (call.is_call() && leaves_lasting_mark(call, first, facts)) return false;
  }
  return cleared;
}

}  // namespace tcart::minify
