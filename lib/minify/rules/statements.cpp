// Rules about the form and order of statements.

#include <algorithm>

#include "minify/rules/arithmetic.h"
#include "minify/rules/main_loop.h"

namespace tcart::minify {
namespace {

using namespace trait;

void open_block(Ref node, const Facts& facts, Proposals& out) {
  if (can_splice(node[0].children(), node, facts)) out.add(node, node[0].children());
}

void drop_unreachable(Ref node, const Facts& facts, Proposals& out) {
  if (node.is(Kind::Label)) {
    const auto jumps_here = [&](Ref jump) { return jump.id() == node.id(); };
    if (std::none_of(facts.jumps().begin(), facts.jumps().end(), jumps_here))
      out.add(Edit().remove(node));
    return;
  }
  const Ref next = facts.next(node);
  if (node.is(Kind::Goto) && next.is(Kind::Label) && next.id() == node.id())
    return out.add(Edit().remove(node));
  const bool endless =
      node.is(Kind::While) && facts.value(node[0]).is_truthy() && !has_kind(node, Kind::Break);
  if (node.is(Kind::While) && !endless) return;
  Edit edit;
  for (const Ref later : rest_after(node, facts)) {
    if (later.is(Kind::Label)) break;
    edit.remove(later);
  }
  // A local that is declared there may still be named beyond a label.
  if (can_splice(rest_after(node, facts), node, facts)) out.add(std::move(edit));
}

void drop_idle_statement(Ref node, const Facts& facts, Proposals& out) {
  if (node.is(Kind::Perform)) {
    if (facts.can_drop(node)) out.add(Edit().remove(node));
  } else if (node.is(Kind::Assign)) {
    // Even storing nil can move a table's keys.
    const bool may_reorder = node[0].is(Kind::Index) && facts.is_listed(node[0][0]);
    if (is_plain_assignment(node) && same(node[0], node[1]) && facts.can_drop(node[1]) &&
        !facts.may_inherit(node[0]) && !may_reorder)
      out.add(Edit().remove(node));
  } else if (node.is(Kind::Compound)) {
    const bool neutral =
        node[1].is(node.op() == Op::Multiply ? 1_fx : 0_fx) &&
        (node.op() == Op::Multiply || node.op() == Op::Add || node.op() == Op::Subtract);
    if (neutral && !facts.may_inherit(node[0]) && facts.can_drop(node[0]) &&
        facts.is_plain_operand(node[0]))
      out.add(Edit().remove(node));
  } else if (node.last().is_leaf() && (node.is(Kind::For) || facts.walked_by(node))) {
    const bool ends = facts.own_effects(node).changes == State::None;
    if (ends && facts.effects(node.children()).changes_nothing()) out.add(Edit().remove(node));
  }
}

// No later value or target may depend on an earlier target.
void split_assignment(Ref node, const Facts& facts, Proposals& out) {
  const int targets = node.targets();
  const int values = node.count() - targets;
  if (targets == 1 || values == 0 || values > targets || node.last().spreads()) return;
  Tree split;
  Effects stores;
  for (int i = 0; i < targets; ++i) {
    const Ref target = node[i];
    const Ref value = node[targets + i];
    if (stores.disturbs(facts.effects(target)) || (value && stores.disturbs(facts.effects(value))))
      return;
    if (target.is(Kind::Index) && !facts.effects(node.children()).changes_nothing()) return;
    const Effects store = target.is(Kind::Variable)
                              ? Effects{.writes = facts.bit_of(target.id())}
                              : Effects{.table_writes = facts.own_effects(node).table_writes};
    if (target.is(Kind::Variable) && stores.disturbs(store)) return;
    for (const Ref earlier : node.children(0, i)) {
      if (target.is(Kind::Index) && earlier.is(Kind::Index) &&
          (!target[1].is(Kind::Key) || !earlier[1].is(Kind::Key) || same(target[1], earlier[1]) ||
           facts.is_listed(target[0])))
        return;
    }
    stores |= store;
    split += branch({.kind = node.kind(), .value = 1, .origin = node->origin},
                    Tree(target) + (value ? Tree(value) : leaf(Kind::Nil)));
  }
  out.add(node, std::move(split));
}

// `c=a a=b b=c` and the like need no temporary when done at once.
void assign_at_once(Ref node, const Facts& facts, Proposals& out) {
  const Ref second = facts.next(node);
  const Ref third = second ? facts.next(second) : Ref();
  if (!sets_variable(node) || !is_plain_assignment(second) || !is_plain_assignment(third)) return;
  const VariableId spare = node[0].id();
  if (!third[1].is_variable(spare) || facts.touches(second, spare) ||
      facts.touches(third[0], spare) || facts.live_after(third, spare))
    return;
  if (facts.is_local(spare) && facts.occurrences(spare).size() != 2) return;
  if (!facts.commute(node[1], second[1]) || !facts.can_drop(second[0]) || !facts.can_drop(third[0]))
    return;
  for (const Ref target : {second[0], third[0]}) {
    if (facts.effects(node[1]).disturbs(facts.effects(target))) return;
  }
  // If both are the same place, both orders must leave the same there: so only a swap.
  const bool distinct = second[0].is(Kind::Variable) && !same(second[0], third[0]);
  const bool swap = same(node[1], second[0]) && same(second[1], third[0]);
  if ((!distinct && !swap) || facts.effects(second).disturbs(facts.effects(third[0]))) return;
  if (second[0].is(Kind::Index) && facts.is_listed(second[0][0])) return;
  const Tree both = Tree(second[0]) + third[0] + second[1] + node[1];
  out.add(
      Edit(node, branch({.kind = Kind::Assign, .value = 2}, both)).remove(second).remove(third));
}

void merge_locals(Ref node, const Facts& facts, Proposals& out) {
  const Ref next = facts.next(node);
  if (!next.is(Kind::Local) || node.count() != 2 * node.targets()) return;
  for (const Ref name : node.children(0, node.targets())) {
    // Every global that follows is read through it.
    if (facts.symbols.variable(name.id()).name == "_ENV") return;
    if (mentions(next, name.id()) || (node.count() == 2 && mentions(node[1], name.id()))) return;
  }
  if (next.count() == 2 && next.targets() == 1 && mentions(next[1], next[0].id())) return;
  const Tree parts = Tree(node.children(0, node.targets())) + next.children(0, next.targets()) +
                     node.children(node.targets()) + next.children(next.targets());
  out.add(Edit(node, branch({.kind = Kind::Local, .value = node.targets() + next.targets()}, parts))
              .remove(next));
}

void step_variable(Ref node, const Facts&, Proposals& out) {
  if (is_plain_assignment(node) && node[0].is(Kind::Variable) && node[1].is(Kind::Binary) &&
      syntax::has_compound_form(node[1].op()) && same(node[0], node[1][0]))
    out.add(node, compound(node[1].op(), node[0], node[1][1]));
}

void use_compound(Ref node, const Facts& facts, Proposals& out) {
  if (!is_plain_assignment(node) || !node[1].is(Kind::Binary) ||
      !syntax::has_compound_form(node[1].op()))
    return;
  const Ref target = node[0];
  const Ref value = node[1];
  if (has_kind(target, Kind::Call) || has_kind(target, Kind::Method)) return;
  if (same(target, value[0]) && target.is(Kind::Index))
    out.add(node, compound(value.op(), target, value[1]));
  if (facts.effects(value).writes != 0 || facts.effects(value).table_writes != 0) return;
  if (value.is(Op::Multiply) && same(target, value[1]))
    out.add(node, compound(Op::Multiply, target, value[0]));
  if (!is_sum(value)) return;
  std::vector<TermRef> terms = terms_of(value);
  const auto own = std::find_if(terms.begin(), terms.end(), [&](TermRef term) {
    return !term.negative && same(term.value, target);
  });
  if (own == terms.end()) return;
  terms.erase(own);
  const bool subtracts = terms.front().negative;
  for (TermRef& term : terms) term.negative = term.negative != subtracts;
  out.add(node, compound(subtracts ? Op::Subtract : Op::Add, target, sum_of(copies_of(terms))));
}

void respell_compound(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.can_repeat(node[0])) return;
  out.add(node, node.op() == Op::Multiply && node[1].is(-1_fx)
                    ? assign(node[0], unary(Op::Negate, node[0]))
                    : assign(node[0], binary(node.op(), node[0], node[1])));
  if (node.op() != Op::Add && node.op() != Op::Subtract) return;
  const Op opposite = node.op() == Op::Add ? Op::Subtract : Op::Add;
  if (const auto other = negated(node[1], facts))
    out.add(node, compound(opposite, node[0], *other));
  const Ref next = facts.next(node);
  const bool adds_more = next.is(Kind::Compound) &&
                         (next.op() == Op::Add || next.op() == Op::Subtract) &&
                         same(next[0], node[0]);
  if (adds_more && !facts.own_effects(node).disturbs(facts.effects(next[1])) &&
      facts.commute(node[0], node[1]) && facts.commute(node[0], next[1]) &&
      !facts.own_effects(node).disturbs(facts.effects(node[0].children()))) {
    out.add(Edit(node, compound(node.op(), node[0],
                                binary(next.op() == node.op() ? Op::Add : Op::Subtract, node[1],
                                       next[1])))
                .remove(next));
  }
}

// An assignment that may as well be made again and again.
bool is_idempotent(Ref statement, const Facts& facts) {
  return is_plain_assignment(statement) && statement[0].is(Kind::Variable) &&
         facts.usage(statement[0].id()).writes == 1 && facts.can_repeat(statement[1]) &&
         facts.effects(statement[1]).depends_on_nothing();
}

bool can_pass(Ref moving, Ref other, const Facts& facts) {
  if (other->kept || as_endless(moving, facts) ||
      (other.is(Kind::While) && as_endless(other, facts)))
    return false;
  if (other.is(Kind::Label) && is_idempotent(moving, facts)) {
    const auto from_before = [&](Ref jump) { return jump.id() == other.id() && jump < other; };
    return std::none_of(facts.jumps().begin(), facts.jumps().end(), from_before);
  }
  // What follows a loop that never ends is free to be nonsense.
  const Ref earlier = std::min(moving, other);
  if ((has_kind(earlier, Kind::While) || has_kind(earlier, Kind::Repeat)) &&
      !facts.cannot_fail(std::max(moving, other)))
    return false;
  // A function may name a local without reading it yet.
  for (const auto& [declaring, user] : {std::pair(moving, other), std::pair(other, moving)}) {
    if (!declaring.is(Kind::Local)) continue;
    for (const Ref name : declaring.children(0, declaring.targets())) {
      if (mentions(user, name.id())) return false;
    }
  }
  return facts.commute(moving, other);
}

void move_statement(Ref node, const Facts& facts, Proposals& out) {
  constexpr int kReach = 6;
  if (facts.effects(node).jumps) return;
  const Ref holder = facts.parent(node);
  Ref other = facts.previous(node);
  for (int moved = 0; other && moved < kReach && can_pass(node, other, facts); ++moved) {
    out.add(Edit().insert(holder, other.begin(), node).remove(node));
    other = facts.previous(other);
  }
  other = facts.next(node);
  for (int moved = 0; other && moved < kReach && can_pass(node, other, facts); ++moved) {
    // One step down is the next statement's step up.
    if (moved > 0 || other.is(Kind::Label))
      out.add(Edit().remove(node).insert(holder, other.end(), node));
    other = facts.next(other);
  }
}

// Into the head of the loop that follows, or out of it, where a separator may be saved.
void move_across_loop(Ref node, const Facts& facts, Proposals& out) {
  if (!is_idempotent(node, facts) || facts.is_pinned(node[0].id())) return;
  const Ref outer = facts.parent(facts.parent(node));
  if (outer && !outer.is(Kind::Function) && !facts.is_unset(node[0].id()) &&
      is_in_scope_at(node, outer, facts)) {
    out.add(Edit().insert(facts.parent(outer), outer.begin(), node).remove(node));
  }
  const Ref loop = facts.next(node);
  if (!loop || !(loop.is(Kind::For) || loop.is(Kind::While)) || facts.is_untracked(node[0].id()))
    return;
  const Ref body = loop.last();
  const std::span<const Ref> names = facts.occurrences(node[0].id());
  if (std::all_of(names.begin(), names.end(), [&](Ref name) {
        return name == node[0] ||
               (body.contains(name) && facts.function_of(name) == facts.function_of(node));
      })) {
    out.add(Edit().remove(node).insert(body, body.begin() + 1, node));
  }
}

constexpr Rule kStatementRules[] = {
    {"open-block", "drop `do` and `end`", {Kind::Do}, open_block, kTidy | kFollowsUp | kContained},
    {"unreachable",
     "drop what can never run",
     {Kind::Goto, Kind::Label, Kind::Return, Kind::Break, Kind::While},
     drop_unreachable,
     kTidy | kOneWay},
    {"idle-statement",
     "drop a statement that does nothing",
     {Kind::Perform, Kind::Assign, Kind::Compound, Kind::For, Kind::ForIn},
     drop_idle_statement,
     kTidy | kTogether | kOneWay | kFollowsUp},
    {"split-assignment",
     "assign one variable at a time",
     {Kind::Assign, Kind::Local},
     split_assignment,
     kTidy | kTogether},
    {"assign-at-once",
     "assign two things at once, without a temporary",
     {Kind::Assign, Kind::Local},
     assign_at_once},
    {"merge-locals",
     "declare several locals at once",
     {Kind::Local},
     merge_locals,
     kBlind | kSameCycles},
    {"step",
     "write v=v+e as v+=e",
     {Kind::Assign},
     step_variable,
     kBlind | kSameCycles | kContained},
    {"compound", "use a compound assignment", {Kind::Assign}, use_compound, kContained},
    {"respell-compound",
     "rewrite a compound assignment",
     {Kind::Compound},
     respell_compound,
     kContained},
    {"move-statement",
     "reorder statements so that a separator can go",
     {Kind::Assign, Kind::Compound, Kind::Local, Kind::Perform, Kind::If, Kind::For, Kind::ForIn},
     move_statement,
     kContained},
    {"move-constant", "set a constant inside or outside a loop", {Kind::Assign}, move_across_loop},
};

}  // namespace

std::span<const Rule> statement_rules() { return kStatementRules; }

}  // namespace tcart::minify
