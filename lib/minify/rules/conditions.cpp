// Rules about comparisons, `not`, `and` and `or`.

#include "minify/rules/conditions.h"
#include "analysis/comparisons.h"

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using namespace trait;

bool is_comparison(Ref node) { return node.is(Kind::Binary) && syntax::is_comparison(node.op()); }
bool only_tested(Ref node, const Facts& facts) {
  return facts.demand(node).only(DemandedBits::kTruth);
}

void push_not(Ref node, const Facts& facts, Proposals& out) {
  if (!node.is(Op::Not)) return;
  const Ref inner = node[0];
  const bool compound = inner.is(Op::Not) || inner.is(Op::And) || inner.is(Op::Or);
  if (is_comparison(inner) || (compound && only_tested(node, facts)))
    out.add(node, opposite(inner, facts));
}

// A comparison with a literal, as the range of the other side in which it holds.
void tighten_comparison(Ref node, const Facts& facts, Proposals& out) {
  if (!is_comparison(node)) return;
  const bool flipped = !literal(node[1]);
  const auto bound = literal(node[flipped ? 0 : 1]);
  const Ref subject = node[flipped ? 1 : 0];
  const bool ordering = node.op() != Op::Equal && node.op() != Op::NotEqual;
  const Value value =
      ordering && facts.is_plain_operand(subject) ? facts.operand(subject) : facts.value(subject);
  if (!bound || node[flipped ? 0 : 1]->form != 0 || !value.is_number() || value.zeros >= 31) return;
  const int64_t step = int64_t{1} << value.zeros;
  const int64_t at = bound->bits;
  // It holds below `edge`, or else from `edge` up. `edge` is a value that the subject can have.
  const auto offer = [&](bool below, int64_t edge) {
    edge = (edge + step - 1) & -step;
    if (edge <= value.least || edge > value.most) return;
    const Fix shorter =
        below ? shortest_between(edge - step + 1, edge) : shortest_between(edge - step, edge - 1);
    const Op op = below != flipped ? Op::Less : Op::Greater;
    if (op == node.op() && shorter == *bound) return;
    out.add(node,
            flipped ? binary(op, number(shorter), subject) : binary(op, subject, number(shorter)));
  };
  if (ordering) {
    const bool below = (node.is(Op::Less) || node.is(Op::LessEqual)) != flipped;
    const bool inclusive = node.is(Op::LessEqual) || node.is(Op::GreaterEqual);
    offer(below, below == inclusive ? at + 1 : at);
  } else if (at == value.least) {
    offer(node.is(Op::Equal), at + 1);
  } else if (at == value.most) {
    offer(!node.is(Op::Equal), at);
  }
}

// x==true is x, and x==nil is not x, where x can be nothing else of that kind.
void drop_comparison(Ref node, const Facts& facts, Proposals& out) {
  if (!node.is(Op::Equal) && !node.is(Op::NotEqual)) return;
  for (const int side : {0, 1}) {
    const Ref subject = node[side];
    const type::Set other = facts.value(node[1 - side]).types;
    const Value value = facts.value(subject);
    if (!facts.can_drop(node[1 - side]) || value.types == 0) continue;
    const bool is_truth = other == type::kTrue && value.only(type::kTrue | type::kFalsy);
    const bool is_falsity =
        (other == type::kNil || other == type::kFalse) && !value.may_be(type::kFalsy & ~other);
    if (!is_truth && !is_falsity) continue;
    if (is_truth != node.is(Op::Equal)) {
      out.add(node, unary(Op::Not, subject));
    } else if (value.only(type::kBoolean) || only_tested(node, facts)) {
      out.add(node, subject);
    }
  }
}

void drop_settled_operand(Ref node, const Facts& facts, Proposals& out) {
  if (!node.is(Op::And) && !node.is(Op::Or)) return;
  const auto passes_on = [&](Ref part) {
    return node.is(Op::And) ? facts.value(part).is_truthy() : facts.value(part).only(type::kFalsy);
  };
  const auto decides = [&](Ref part) {
    return node.is(Op::Or) ? facts.value(part).is_truthy() : facts.value(part).only(type::kFalsy);
  };
  if (decides(node[0])) return out.add(node, node[0]);
  if (passes_on(node[0]) && facts.can_drop(node[0])) return out.add(node, node[1]);
  const bool same_truth =
      facts.value(node[0]).only(type::kBoolean) && facts.value(node[1]).only(type::kBoolean);
  if (passes_on(node[1]) && facts.can_drop(node[1]) && (same_truth || only_tested(node, facts)))
    return out.add(node, node[0]);
  // A builtin takes nil and false for 0 anyway.
  if (node.is(Op::Or) && node[1].is(0_fx) && facts.demand(node).only(DemandedBits::kArgument))
    out.add(node, node[0]);
  if (node.is(Op::Or) && node[0].is(Op::And) && node[0][1].is(0_fx) &&
      facts.demand(node).only(DemandedBits::kArgument))
    out.add(node, binary(Op::And, opposite(node[0][0], facts), node[1]));
}

void regroup_logic(Ref node, const Facts& facts, Proposals& out) {
  if (!node.is(Op::And) && !node.is(Op::Or)) return;
  if (node[1].is(node.op()))
    out.add(node, binary(node.op(), binary(node.op(), node[0], node[1][0]), node[1][1]));
  if (facts.can_drop(node) && facts.cannot_fail(node) && only_tested(node, facts))
    out.add(node, binary(node.op(), node[1], node[0]));
  const bool chooses = node.is(Op::Or) && node[0].is(Op::And) &&
                       facts.value(node[0][1]).is_truthy() && facts.value(node[1]).is_truthy();
  if (chooses)
    out.add(node,
            binary(Op::Or, binary(Op::And, opposite(node[0][0], facts), node[1]), node[0][1]));
}

// a-b<0 is a<b, and x+3>5 is x>2, if nothing overflows.
void move_across_comparison(Ref node, const Facts& facts, Proposals& out) {
  if (!is_comparison(node) || !is_sum(node[0]) || !facts.is_number(node[0][0]) ||
      !facts.is_number(node[0][1]) || !facts.is_number(node[1]))
    return;
  const Ref sum = node[0];
  const Op inverse = sum.op() == Op::Add ? Op::Subtract : Op::Add;
  const bool ordering = node.op() != Op::Equal && node.op() != Op::NotEqual;
  if (ordering && (may_overflow(sum.op(), facts.value(sum[0]), facts.value(sum[1])) ||
                   may_overflow(inverse, facts.value(node[1]), facts.value(sum[1]))))
    return;
  if (!literal(node[1])) return;
  out.add(node, binary(node.op(), sum[0], sum_of({{node[1]}, {sum[1], inverse == Op::Subtract}})));
}

constexpr Rule kConditionRules[] = {
    {"push-not", "turn a test round in place of `not`", {Kind::Unary}, push_not},
    {"tighten",
     "use < or > with the shortest number that splits the same values",
     {Kind::Binary},
     tighten_comparison,
     kLocal | kSameCycles | kSolved},
    {"plain-test",
     "test a value itself in place of comparing it",
     {Kind::Binary},
     drop_comparison,
     kOneWay},
    {"settled-test",
     "drop a side of `and` or `or` that never matters",
     {Kind::Binary},
     drop_settled_operand,
     kOneWay | kTidy},
    {"regroup-logic", "reorder `and` and `or`", {Kind::Binary}, regroup_logic},
    {"move-across",
     "move a term to the other side of a comparison",
     {Kind::Binary},
     move_across_comparison,
     kLocal | kSolved},
};

}  // namespace

Tree opposite(Ref condition, const Facts& facts) {
  if (condition->forced != Forced::No) {
    Tree plain = condition;
    plain.nodes()[0].forced = Forced::No;
    return standing_for(condition, opposite(plain.root(), facts), true);
  }
  if (condition.is(Op::Not)) return condition[0];
  if (is_comparison(condition)) return binary(contrary(condition.op()), condition[0], condition[1]);
  Tree whole = unary(Op::Not, condition);
  if (!condition.is(Op::And) && !condition.is(Op::Or)) return whole;
  Tree each = binary(condition.is(Op::And) ? Op::Or : Op::And, opposite(condition[0], facts),
                     opposite(condition[1], facts));
  const auto length = [&](const Tree& tree) { return measure(tree.root(), facts.symbols); };
  return length(each) <= length(whole) ? each : whole;
}

std::span<const Rule> condition_rules() { return kConditionRules; }

}  // namespace tcart::minify
