// Rules that let line() go on from where the last line ended.

#include "machine/addresses.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/calculator.h"
#include "minify/rules/conditions.h"
#include "minify/rules/draw_calls.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;
using Verdict = ControlFlow::Verdict;
namespace address = machine::address;

bool line_end_is_private(const Facts& facts) {
  const Hardware& hardware = facts.hardware();
  return !hardware.poked.has(address::kLineBroken) && !hardware.poked.has(address::kLineEndX, 4) &&
         !facts.names(Builtin::Tline) && !facts.names(Builtin::Reset);
}

// A line that starts where the last one ended needs only its end.
void continue_line(Ref node, const Facts& facts, Proposals& out) {
  const Ref line = call_of(node, Builtin::Line, facts);
  if (!line || line.count() < 5 || line.count() > 6 || !line_end_is_private(facts)) return;
  const Effects start = facts.effects(line.children(1, 3));
  if (!start.repeatable() || overlap(start.senses, State::Drawing) ||
      overlap(facts.effects(line.children()).changes, State::Pen))
    return;
  const auto judge = [&](int point) {
    Effects effects = facts.effects_at(point);
    if (effects.disturbs(start)) return Verdict::Destroys;
    Verdict verdict = Verdict::Neither;
    const Ref statement = facts.points()[point].node;
    for_each_call(point, facts, [&](Ref call) {
      if (!facts.calls(call, Builtin::Line) && !is_obscure(call, facts)) return;
      const int end = call.count() < 5 ? 1 : 3;
      const bool certain = statement.is(Kind::Perform) && statement[0] == call &&
                           !call.last().spreads() && call.count() > 2;
      const bool joins = certain && verdict == Verdict::Neither && same(call[end], line[1]) &&
                         same(call[end + 1], line[2]);
      verdict = joins ? Verdict::Establishes : Verdict::Destroys;
    });
    return verdict;
  };
  if (facts.holds_before(node, false, judge)) out.add(Edit().remove(line[1]).remove(line[2]));
}

// A pair of variables that hold the last point of a curve, for its next line to start from.
class Chain {
 public:
  // `step` is the line's statement, or an `if` that holds nothing else.
  Chain(Ref step, Ref line, Ref loop, const Facts& facts)
      : step_(step), line_(line), loop_(loop), facts_(facts) {}

  // `last` is the place of the argument with the last point's x.
  std::optional<Edit> edit(int last) const {
    const int next = 4 - last;
    Edit edit;
    Tree start;
    for (const int axis : {0, 1}) {
      const Ref name = line_[last + axis];
      if (!name.is(Kind::Variable) || facts_.is_untracked(name.id()) ||
          facts_.usage(name.id()).reads != 1)
        return {};
      const Ref update = update_of(name, line_[next + axis]);
      if (!update) return {};
      edit.remove(update);
      if (!step_.is(Kind::If)) start += line_[last + axis];
    }
    const Tree lift = perform(call(line_[0], {}));
    const Tree onward =
        perform(call(line_[0], Tree(line_.children(next, next + 2)) + line_.children(5)));
    if (step_.is(Kind::If)) {
      if (!is_skipped_at_first()) return {};
      return edit.replace(step_, branch_if(opposite(step_[0], facts_), lift) + onward);
    }
    for (const Ref name : start.roots()) {
      if (facts_.live_after(loop_, name.id()) || !facts_.is_visible(name.id(), loop_)) return {};
    }
    return edit.replace(step_, onward)
        .insert(facts_.parent(loop_), loop_.begin(), lift + perform(call(line_[0], start)));
  }

 private:
  // The loop's only assignment to `name`, if it follows the line and gives it `value`.
  Ref update_of(Ref name, Ref value) const {
    Ref update;
    for (const Ref other : facts_.occurrences(name.id())) {
      if (facts_.is_read(other)) continue;
      if (facts_.function_of(other) != facts_.function_of(loop_) ||
          (update && loop_.contains(other)))
        return {};
      if (loop_.contains(other)) update = facts_.parent(other);
    }
    if (!is_plain_assignment(update) || facts_.parent(update) != loop_.last() ||
        !same(update[1], value) || !facts_.can_repeat(value) || !facts_.cannot_fail(value))
      return {};
    const Stretch between = facts_.stretch(step_, true, update);
    return between.valid && !between.effects.disturbs(facts_.effects(value)) ? update : Ref();
  }

  bool is_skipped_at_first() const {
    const auto first = facts_.value(loop_[1]).constant();
    if (!first) return false;
    for (const Ref name : facts_.occurrences(loop_[0].id()).subspan(1)) {
      if (!facts_.is_read(name) && name < line_) return false;
    }
    Calculator calculate(facts_);
    calculate.follow_definitions();
    calculate.set(loop_[0].id(), *first);
    return calculate.evaluate(step_[0]).only(type::kFalsy);
  }

  Ref step_, line_, loop_;
  const Facts& facts_;
};

// A line looks the same from either end.
void chain_lines(Ref node, const Facts& facts, Proposals& out) {
  const Ref line = call_of(node, Builtin::Line, facts);
  if (!line || line.count() < 5 || line.count() > 6 || !line_end_is_private(facts) ||
      facts.hardware().peeked.has(address::kLineBroken,
                                  address::kLineEndY + 2 - address::kLineBroken))
    return;
  const Ref holder = facts.parent(facts.parent(node));
  const bool guarded = holder.is(Kind::If) && !holder[2] && holder[1].count() == 1;
  const Ref step = guarded ? holder : node;
  const Ref loop = facts.parent(facts.parent(step));
  if (!loop.is(Kind::For) || facts.effects(loop.last()).jumps || !facts.allows_temporary(loop))
    return;
  // Where the line was skipped, its colour is now worked out and left in the pen.
  if (guarded && line[5] &&
      (!facts.can_drop(line[5]) || !facts.cannot_fail(line[5]) || pen_matters_after(node, facts)))
    return;
  for (const Ref call : facts.root().nodes()) {
    if (!call.is_call() || call == line) continue;
    const bool intrudes = loop.contains(call) || facts.function_of(call) != facts.function_of(loop);
    if (is_obscure(call, facts) ||
        (facts.calls(call, Builtin::Line) && (intrudes || call.count() < 5)))
      return;
  }
  for (const int last : {1, 3}) {
    if (auto edit = Chain(step, line, loop, facts).edit(last)) out.add(std::move(*edit));
  }
}

constexpr Rule kChainRules[] = {
    {"continue-line",
     "continue a line from the end of the last",
     {Kind::Perform},
     continue_line,
     kOneWay},
    {"chain-lines",
     "let line() remember the last point of a curve",
     {Kind::Perform},
     chain_lines,
     kBold | kOneWay},
};

}  // namespace

std::span<const Rule> chain_rules() { return kChainRules; }

}  // namespace tcart::minify
