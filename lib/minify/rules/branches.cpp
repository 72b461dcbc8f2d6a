// Rules about `if`.

#include "minify/rules/arithmetic.h"
#include "minify/rules/conditions.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

Ref::Siblings else_of(Ref branch) {
  return branch[2] ? branch[2].children() : Ref::Siblings(nullptr, nullptr);
}
Ref sole(Ref block) {
  return block && block[0] && block[0].end() == block.end() ? block[0] : Ref();
}

Tree choice(const Tree& condition, const Tree& then, const Tree& otherwise) {
  return binary(Op::Or, binary(Op::And, condition, then), otherwise);
}

void drop_dead_branch(Ref node, const Facts& facts, Proposals& out) {
  const Value condition = facts.value(node[0]);
  const bool idle = node[1].is_leaf() && else_of(node).empty();
  if (facts.can_drop(node[0]) && (idle || condition.is_truthy() || condition.only(type::kFalsy))) {
    const Ref::Siblings taken = condition.is_truthy() ? node[1].children() : else_of(node);
    out.add(node, can_splice(taken, node, facts) ? Tree(taken)
                                                 : branch({.kind = Kind::Do}, block(taken)));
  } else if (const auto rest = idle ? side_effects_of(node[0], facts) : std::nullopt) {
    out.add(node, *rest);
  } else if (node[2] && node[2].is_leaf()) {
    out.add(Edit().remove(node[2]));
  } else if (node[2] && node[1].is_leaf()) {
    out.add(node, branch_if(opposite(node[0], facts), else_of(node)));
  }
}

void swap_branches(Ref node, const Facts& facts, Proposals& out) {
  if (node[2])
    out.add(node, branch_if(opposite(node[0], facts), else_of(node), node[1].children()));
}

void nest_conditions(Ref node, const Facts& facts, Proposals& out) {
  if (node[2]) {
    // if a then X elseif b then X
    const Ref second = sole(node[2]);
    if (second.is(Kind::If) && same(node[1], second[1]))
      out.add(node,
              branch_if(binary(Op::Or, node[0], second[0]), node[1].children(), else_of(second)));
    return;
  }
  const Ref inner = sole(node[1]);
  if (inner.is(Kind::If) && !inner[2])
    out.add(node, branch_if(binary(Op::And, node[0], inner[0]), inner[1].children()));
  if (node[0].is(Op::And))
    out.add(node, branch_if(node[0][0], branch_if(node[0][1], node[1].children())));
  const Ref next = facts.next(node);
  if (next.is(Kind::If) && !next[2] && same(node[0], next[0]) && facts.can_repeat(node[0]) &&
      !facts.effects(node[1]).jumps && !facts.effects(node[1]).disturbs(facts.effects(node[0]))) {
    out.add(
        Edit(node, branch_if(node[0], Tree(node[1].children()) + next[1].children())).remove(next));
  }
}

// Branches that differ in one value choose that value with `and` and `or`.
void choose_value(Ref node, const Facts& facts, Proposals& out) {
  const Ref then = sole(node[1]);
  const bool returns = !node[2] && then.is(Kind::Return);
  const Ref otherwise = returns ? facts.next(node) : sole(node[2]);
  if (!then || !otherwise || then.is(Kind::Local) || has_kind(then, Kind::Block)) return;
  const auto found = differences(then, otherwise, facts);
  if (!found || found->empty()) return;
  Ref a = found->front().first;
  Ref b = found->front().second;
  while (!a.contains(found->back().first)) {
    a = facts.parent(a);
    b = facts.parent(b);
  }
  if (!a.is_expression() || !facts.is_read(a) || a.spreads() || facts.parent(a).is(Kind::Perform))
    return;
  const Stretch before = facts.stretch(then, true, a);
  if (!before.valid || !before.straight || !before.effects.commutes_with(facts.effects(node[0])))
    return;
  const auto offer = [&](const Tree& chosen) {
    Edit edit(node, rewritten(then, [&](Ref part) {
                return part == a ? std::optional(chosen) : std::nullopt;
              }));
    if (returns) edit.remove(otherwise);
    out.add(std::move(edit));
  };
  if (facts.value(a).is_truthy()) offer(choice(node[0], a, b));
  if (facts.value(b).is_truthy()) offer(choice(opposite(node[0], facts), b, a));
}

// `if c then x=a else x=b end` is `x=b if(c)x=a`, and the other way round.
void assign_default_first(Ref node, const Facts& facts, Proposals& out) {
  if (node[2]) {
    for (const int side : {1, 2}) {
      const Ref usual = sole(node[side]);
      const Ref other = node[3 - side];
      if (!is_plain_assignment(usual) || !usual[0].is(Kind::Variable) || !other[0]) continue;
      const VariableId id = usual[0].id();
      if (!facts.can_drop(usual[1]) || !facts.cannot_fail(usual[1]) ||
          facts.live_before(other[0], id))
        continue;
      if (facts.effects(usual).commutes_with(facts.effects(node[0]))) {
        out.add(node, Tree(usual) + branch_if(side == 2 ? Tree(node[0]) : opposite(node[0], facts),
                                              other.children()));
      }
    }
    return;
  }
  const Ref usual = facts.previous(node);
  const Ref special = sole(node[1]);
  if (!is_plain_assignment(usual) || !is_plain_assignment(special) ||
      !usual[0].is(Kind::Variable) || !same(usual[0], special[0]))
    return;
  Effects later = facts.effects(node[0]);
  later |= facts.effects(special[1]);
  if (!facts.can_drop(usual[1]) || !facts.effects(usual).commutes_with(later) ||
      !facts.value(special[1]).is_truthy())
    return;
  out.add(Edit(node, assign(usual[0], choice(node[0], special[1], usual[1]))).remove(usual));
}

// It has to be able to go to the start of both branches, or to the end of both.
void share_common_statement(Ref node, const Facts& facts, Proposals& out) {
  if (!node[2]) return;
  const auto can_lead = [&](Ref statement) {
    const Ref::Siblings earlier(facts.parent(statement).begin() + 1, statement.begin());
    return (earlier.empty() || facts.effects(earlier).commutes_with(facts.effects(statement))) &&
           facts.commute(statement, node[0]);
  };
  const auto can_trail = [&](Ref statement) {
    return !facts.next(statement) ||
           facts.effects(rest_after(statement, facts)).commutes_with(facts.effects(statement));
  };
  for (const Ref own : node[1].children()) {
    for (const Ref twin : node[2].children()) {
      if (!same(own, twin) || own.is(Kind::Label) || !is_in_scope_at(own, node, facts)) continue;
      if (can_trail(own) && can_trail(twin))
        out.add(Edit().remove(own).remove(twin).insert(facts.parent(node), node.end(), own));
      if (can_lead(own) && can_lead(twin))
        out.add(Edit().insert(facts.parent(node), node.begin(), own).remove(own).remove(twin));
    }
  }
}

// if(x>k)x=k is x=min(x,k).
void clamp(Ref node, const Facts& facts, Proposals& out) {
  const Ref set = node[2] ? Ref() : sole(node[1]);
  const Ref test = node[0];
  const bool above = test.is(Op::Greater) || test.is(Op::GreaterEqual);
  if (!is_plain_assignment(set) || (!above && !test.is(Op::Less) && !test.is(Op::LessEqual)) ||
      !facts.can_repeat(test))
    return;
  if (!facts.is_plain_operand(test[0]) || !facts.is_plain_operand(test[1]) ||
      facts.may_inherit(set[0]))
    return;
  for (const int side : {0, 1}) {
    const Builtin limit = above == (side == 0) ? Builtin::Min : Builtin::Max;
    if (!same(test[side], set[0]) || !same(test[1 - side], set[1]) || !facts.can_name(limit))
      continue;
    out.add(node,
            assign(set[0], call(limit, set[1].is(0_fx) ? Tree(set[0]) : Tree(set[0]) + set[1])));
  }
}

// Whether nothing but the end of the function follows a statement.
bool ends_function(Ref statement, const Facts& facts) {
  if (facts.next(statement)) return false;
  const Ref outer = facts.parent(facts.parent(statement));
  return outer.is(Kind::Function) ||
         ((outer.is(Kind::If) || outer.is(Kind::Do)) && ends_function(outer, facts));
}

void trade_return_for_else(Ref node, const Facts& facts, Proposals& out) {
  if (node[2] && never_falls_through(node[1]) && can_splice(else_of(node), node, facts)) {
    out.add(node, branch_if(node[0], node[1].children()) + else_of(node));
  }
  const Ref leave = node[1].last();
  const Ref holder = facts.parent(node);
  if (node[2] || !leave.is(Kind::Return) || !leave.is_leaf() || !facts.next(node) ||
      !ends_function(holder.last(), facts))
    return;
  const Ref::Siblings rest = rest_after(node, facts);
  Edit edit;
  for (const Ref later : rest) {
    if (later.is(Kind::Label)) return;
    edit.remove(later);
  }
  const Tree kept = Ref::Siblings(node[1].begin() + 1, leave.begin());
  out.add(edit.replace(node, kept.empty() ? branch_if(opposite(node[0], facts), rest)
                                          : branch_if(node[0], kept, rest)));
}

void drop_last_return(Ref node, const Facts& facts, Proposals& out) {
  if (node.is_leaf() && ends_function(node, facts)) out.add(Edit().remove(node));
}

constexpr Rule kBranchRules[] = {
    {"dead-branch",
     "drop a branch that is empty or never taken",
     {Kind::If},
     drop_dead_branch,
     kTidy | kTogether | kFollowsUp},
    {"swap-branches",
     "test the opposite and swap the branches",
     {Kind::If},
     swap_branches,
     kContained},
    {"nest-conditions",
     "trade nested or repeated tests for `and` or `or`",
     {Kind::If},
     nest_conditions,
     kContained},
    {"choose-value",
     "choose a value with `and` and `or`",
     {Kind::If},
     choose_value,
     kBold | kContained},
    {"default-first",
     "trade an `else` for a value that is set beforehand",
     {Kind::If},
     assign_default_first,
     kBold},
    {"common-statement",
     "move what both branches do out of them",
     {Kind::If},
     share_common_statement,
     kContained},
    {"clamp", "limit a value with min() or max()", {Kind::If}, clamp, kBold | kContained},
    {"early-return",
     "trade an early return for a branch",
     {Kind::If},
     trade_return_for_else,
     kBold},
    {"last-return",
     "drop a return at the end of a function",
     {Kind::Return},
     drop_last_return,
     kTidy | kTogether},
};

}  // namespace

std::span<const Rule> branch_rules() { return kBranchRules; }

}  // namespace tcart::minify
