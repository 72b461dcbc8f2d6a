// Rules that put one statement inside another.

#include "minify/rules/arithmetic.h"
#include "minify/rules/conditions.h"
#include "minify/rules/rule.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// `and` and `or` need no line end or `end`, and so suit the one line of a `while(1)`.
void branch_in_expression(Ref node, const Facts& facts, Proposals& out) {
  if (node[2] || node[1].count() != 1) return;
  const Ref test = node[0];
  const Ref action = node[1][0];
  if (action.is(Kind::Perform)) {
    const Tree unused = variable(out.fresh_variable());
    out.add(node, assign(unused, binary(Op::And, test, single(action[0]))));
    out.add(node, assign(unused, binary(Op::Or, opposite(test, facts), single(action[0]))));
    return;
  }
  if ((!is_step(action) && !is_plain_assignment(action)) || !action[0].is(Kind::Variable) ||
      !facts.value(action[1]).is_truthy() ||
      facts.effects(node).writes != facts.bit_of(action[0].id()) || facts.effects(test).writes != 0)
    return;
  const Tree chosen = binary(Op::And, test, action[1]);
  if (!is_step(action)) {
    // Storing nil back in a global that was never set changes nothing either.
    out.add(node, assign(action[0], binary(Op::Or, chosen, action[0])));
  } else if (facts.held_by(action[0].id()).is_number()) {
    out.add(node, compound(action.op(), action[0], binary(Op::Or, chosen, number(0))));
  }
}

// A call that gives nothing can stand for a 0 or a nil in the next statement.
void call_for_nothing(Ref node, const Facts& facts, Proposals& out) {
  const auto called = facts.builtin_called(node[0]);
  const Ref next = facts.next(node);
  if (!called || signature_of(*called).returns != Returns::Nothing ||
      (!next.is(Kind::Perform) && !next.is(Kind::Assign)))
    return;
  for (const Ref part : next.nodes()) {
    if (!part.is_leaf() || !part.is_expression() || !facts.is_read(part)) continue;
    const Ref user = facts.parent(part);
    const bool is_nil = facts.value(part).only(type::kNil) && !part.is(Kind::Vararg);
    const bool is_zero = part.is(0_fx) && facts.demand(part).only(DemandedBits::kArgument);
    // At the end of a call's arguments it would need parentheses.
    const bool fits = user == next || (user.is_call() && part != user[0] && part != user.last());
    if ((!is_nil && !is_zero) || !fits) continue;
    const Stretch before = facts.stretch(next, true, part);
    if (before.valid && before.straight && before.effects.commutes_with(facts.effects(node)))
      return out.add(Edit().remove(node).replace(part, single(node[0])));
  }
}

// The turns of the first loop are those in which the counter is below the second's start.
void chain_loops(Ref node, const Facts& facts, Proposals& out) {
  const Ref next = facts.next(node);
  if (!next.is(Kind::For) || node.count() != 4 || next.count() != 4) return;
  for (const Ref loop : {node, next}) {
    const bool is_plain = literal(loop[1]) && literal(loop[2]) && loop[1].number().is_whole() &&
                          loop[1].number() <= loop[2].number();
    if (!is_plain || facts.effects(loop.last()).jumps || has_kind(loop, Kind::Function)) return;
  }
  const auto first_of = [](Ref loop) { return loop[1].number().floor(); };
  const auto turns_of = [&](Ref loop) { return loop[2].number().floor() - first_of(loop) + 1; };
  const VariableId counter = out.fresh_variable();
  // `split` is the count at the second loop's first turn.
  for (const int split : {first_of(next), first_of(node) + turns_of(node), 0, 1}) {
    const int first = split - turns_of(node);
    const int last = split + turns_of(next) - 1;
    if (first <= INT16_MIN || last >= INT16_MAX) continue;
    const auto body_of = [&](Ref loop, int start) {
      const Tree count = plus(variable(counter).root(), Fix::from_int(first_of(loop) - start));
      if (facts.usage(loop[0].id()).writes == 1)
        return substituted(loop.last().children(), loop[0].id(), count);
      return branch({.kind = Kind::Local, .value = 1}, Tree(loop[0]) + count) +
             loop.last().children();
    };
    if (node.last().is_leaf() || next.last().is_leaf()) return;
    const Tree both = branch_if(binary(Op::Less, variable(counter), number(split)),
                                body_of(node, first), body_of(next, split));
    out.add(Edit(node, count_loop(counter, number(first) + number(last), both)).remove(next));
  }
}

// In the loop that a function ends with, `break` does as well, and lets the function be inlined.
void break_for_return(Ref node, const Facts& facts, Proposals& out) {
  Ref loop = facts.parent(node);
  while (loop && !loop.is_loop() && !loop.is(Kind::Function)) loop = facts.parent(loop);
  if (node.is_leaf() && loop.is_loop() && !facts.next(loop) &&
      facts.parent(facts.parent(loop)).is(Kind::Function))
    out.add(node, leaf(Kind::Break));
}

constexpr Rule kNestingRules[] = {
    {"branch-in-expression",
     "use `and` or `or` for an `if` that has to share its line",
     {Kind::If},
     branch_in_expression,
     kLate | kOneWay | kFollowsUp},
    {"call-for-nothing",
     "put a call that gives nothing where a 0 or nil is wanted",
     {Kind::Perform},
     call_for_nothing,
     kLate | kOneWay | kSearches},
    {"chain-loops",
     "run two loops as the first and the later turns of one",
     {Kind::For},
     chain_loops,
     kLate | kOneWay},
    {"break",
     "leave a function's last loop with `break`",
     {Kind::Return},
     break_for_return,
     kTidy | kTogether | kOneWay | kBlind},
};

}  // namespace

std::span<const Rule> nesting_rules() { return kNestingRules; }

}  // namespace tcart::minify
