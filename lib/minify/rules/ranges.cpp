// Rules that go by which values a tested variable or field can have.

#include <algorithm>
#include <set>

#include "analysis/comparisons.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/calculator.h"
#include "minify/rules/rule.h"
#include "minify/rules/shapes.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using namespace trait;

// A comparison of a number with a constant.
struct Comparison {
  Ref subject;
  Op op;
  Value bound;
};

std::optional<Comparison> as_comparison(Ref test, const Facts& facts) {
  if (!test.is(Kind::Binary) || !syntax::is_comparison(test.op()) || !facts.can_repeat(test) ||
      has_forced_test(test))
    return {};
  const bool flipped = !facts.value(test[1]).constant();
  const Ref subject = test[flipped ? 1 : 0];
  const Value bound = facts.value(test[flipped ? 0 : 1]);
  // Ordering fails on anything but a number.
  const bool orders = test.op() != Op::Equal && test.op() != Op::NotEqual;
  if (!bound.constant() || !(orders || facts.is_number(subject))) return {};
  return Comparison{subject, flipped ? mirrored(test.op()) : test.op(), bound};
}

// Whether `second` is sure to fail once the first branch of `branch` has run.
bool excludes(Ref branch, Ref second, const Facts& facts) {
  const auto first = as_comparison(branch[0], facts);
  const auto other = as_comparison(second, facts);
  if (!first || !other || !same(first->subject, other->subject)) return false;
  Value range = narrowed(facts.operand(first->subject), first->op, first->bound);
  for (const Ref statement : branch[1].children()) {
    if (!facts.effects(statement).disturbs(facts.effects(first->subject))) continue;
    const bool sets = is_plain_assignment(statement) && same(statement[0], first->subject) &&
                      facts.can_drop(statement[1]) &&
                      !facts.effects(statement).disturbs(facts.effects(statement[0]));
    range = sets ? facts.value(statement[1]) : Value::of(type::kNil);
  }
  return range.is_number() && apply(other->op, range, other->bound).only(type::kFalse);
}

// Tests that exclude each other need no `else`, and with one the second may need no test.
void trade_else_for_test(Ref node, const Facts& facts, Proposals& out) {
  if (facts.effects(node[1]).jumps) return;
  if (!node[2]) {
    const Ref next = facts.next(node);
    if (next.is(Kind::If) && !next[2] && excludes(node, next[0], facts))
      out.add(Edit(node, branch_if(node[0], node[1].children(), next)).remove(next));
    return;
  }
  // Each test in the chain that follows has to fail.
  Ref last = node;
  for (; last[2]; last = last[2][0]) {
    if (last[2].count() != 1 || !last[2][0].is(Kind::If) || !excludes(node, last[2][0][0], facts))
      return;
  }
  out.add(node, branch_if(node[0], node[1].children()) + node[2][0]);
}

// The values that a variable starts its turns with, if it is only ever set to constants, stepped
// by `step` and then put back by `wrap`.
std::optional<std::set<Fix>> cycle_of(Ref step, Ref wrap, const Facts& facts) {
  constexpr size_t kLongestCycle = 4096;
  const VariableId id = step[0].id();
  std::vector<Fix> pending;
  for (const Ref name : facts.occurrences(id)) {
    if (facts.is_read(name) || name == step[0]) continue;
    const Ref given = facts.assigned_value(name);
    if (!given.is(Kind::Number)) return {};
    pending.push_back(given.number());
  }
  std::set<Fix> seen;
  Calculator calculate(facts);
  while (!pending.empty()) {
    const Fix value = pending.back();
    pending.pop_back();
    if (!seen.insert(value).second) continue;
    calculate.set(id, value + *step_of(step));
    const Value wraps = calculate.evaluate(wrap[0]);
    if (wraps.types == 0 || seen.size() > kLongestCycle) return {};
    if (!wraps.is_truthy()) pending.push_back(value + *step_of(step));
  }
  return seen;
}

// `v+=1 if(v>5)v=0` is `v+=1 v%=6`, and with `v=1` it is `v=v%5+1`.
void wrap_with_remainder(Ref node, const Facts& facts, Proposals& out) {
  const Ref reset = node[1][0];
  if (node[2] || node[1].count() != 1 || !is_plain_assignment(reset) ||
      !reset[0].is(Kind::Variable) || !literal(reset[1]) || !facts.can_repeat(node[0]) ||
      has_forced_test(node[0]))
    return;
  const VariableId id = reset[0].id();
  if (facts.is_unset(id) || facts.is_untracked(id)) return;
  Effects between;
  Ref step = facts.previous(node);
  for (; step && (facts.effects(step).writes & facts.bit_of(id)) == 0; step = facts.previous(step))
    between |= facts.effects(step);
  if (!step || between.jumps || !step_of(step) || !step[0].is_variable(id)) return;
  const auto cycle = cycle_of(step, node, facts);
  if (!cycle || cycle->empty()) return;
  out.spend(20 * std::ssize(*cycle));

  const Fix stride = *step_of(step);
  Calculator calculate(facts);
  const auto always_gives = [&](const auto& next) {
    return std::all_of(cycle->begin(), cycle->end(), [&](Fix value) {
      calculate.set(id, value + stride);
      return next(value) ==
             (calculate.evaluate(node[0]).is_truthy() ? reset[1].number() : value + stride);
    });
  };
  const Fix most = *cycle->rbegin();
  const Fix modulus = most + abs(stride);
  if (always_gives([&](Fix value) { return (value + stride) % modulus; }))
    out.add(node, compound(Op::Modulo, reset[0], number(modulus)));
  if ((between.reads & facts.bit_of(id)) == 0 &&
      always_gives([&](Fix value) { return value % most + stride; })) {
    const Tree next = plus(binary(Op::Modulo, reset[0], number(most)).root(), stride);
    out.add(Edit(node, assign(reset[0], next)).remove(step));
  }
}

constexpr Rule kRangeRules[] = {
    {"exclusive-tests",
     "trade `elseif` for a second `if` that the first excludes",
     {Kind::If},
     trade_else_for_test,
     kBold},
    {"wrap-counter",
     "wrap a counter with % in place of a test",
     {Kind::If},
     wrap_with_remainder,
     kOneWay | kCostly},
};

}  // namespace

std::span<const Rule> range_rules() { return kRangeRules; }

}  // namespace tcart::minify
