// Rules that put one constant for another, or for something that is always the same.

#include <algorithm>
#include <bit>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using namespace trait;

// It has one possible value, and evaluating it changes nothing.
void fold(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.is_read(node) || !facts.can_drop(node) || facts.parent(node).is(Kind::Perform)) return;
  if (node.spreads() && !facts.gives_one_result(node)) return;
  const Ref user = facts.parent(node);
  Value value = facts.value(node);
  if (user.is(Kind::Binary) && syntax::is_arithmetic(user.op()) && value.may_be(type::kNumber))
    value = value.without(type::kNil);
  if (const auto constant = value.constant()) return out.add(node, number(*constant));
  if (value.types == type::kTrue) return out.add(node, leaf(Kind::True));
  if (value.types == type::kFalse) return out.add(node, leaf(Kind::False));
  if (value.only(type::kText) && value.text != Value::kSomeText)
    return out.add(node, leaf(Kind::String, value.text));
  const auto named = value.only(type::kFunction) ? facts.only_builtin(value) : std::nullopt;
  if (named && facts.can_name(*named) && !(node.is(Kind::Variable) && facts.is_pinned(node.id())))
    out.add(node, builtin(*named));
}

// Needs no analysis, so it also serves a cart with metamethods.
void fold_literals(Ref node, const Facts& facts, Proposals& out) {
  if (!node[0].is(Kind::Number) && !node[0].is(Kind::String)) return;
  if (node.is(Op::Concat) && node[0].is(Kind::String)) {
    const Ref next = node[1].is(Op::Concat) ? node[1][0] : node[1];
    if (!next.is(Kind::String)) return;
    const Tree joined =
        leaf(Kind::String, facts.symbols.intern(facts.symbols.text(node[0].id()).bytes +
                                                facts.symbols.text(next.id()).bytes));
    out.add(node, next == node[1] ? joined : binary(Op::Concat, joined, node[1][1]));
  } else if (syntax::is_arithmetic(node.op()) && literal(node[0]) && literal(node[1])) {
    out.add(node, combined(node.op(), node[0], node[1]));
  }
}

// The shortest number that agrees in the bits that matter.
void ignore_spare_bits(Ref node, const Facts& facts, Proposals& out) {
  if (number_length(node.number()) == 1 || node->form != 0) return;
  const uint32_t bits = facts.demand(node).bits;
  if (bits == kAllBits) return;
  const int spare_low = bits == 0 ? 31 : std::countr_zero(bits);
  const uint32_t low = (uint32_t{1} << spare_low) - 1;
  const uint32_t needed = node.number().raw() & bits;
  const uint32_t high = bits == 0 ? 0 : ~(kAllBits >> std::countl_zero(bits));
  for (const uint32_t filling : {0U, high, ~bits & ~low, high & -high}) {
    const int32_t least = static_cast<int32_t>(needed | filling);
    const Fix shorter = shortest_between(least, int64_t{least} + low);
    if (number_length(shorter) < number_length(node.number())) out.add(node, number(shorter));
  }
}

void spell_truth(Ref node, const Facts& facts, Proposals& out) {
  const DemandedBits demand = facts.demand(node);
  if (node.is(Kind::True)) {
    if (demand.only(DemandedBits::kTruth | DemandedBits::kPresence)) out.add(node, number(1));
  } else if (node.is(Kind::Nil) || demand.only(DemandedBits::kTruth)) {
    out.add(node, variable(out.fresh_variable()));
  }
}

constexpr Rule kConstantRules[] = {
    {"fold",
     "write the value of what is always the same",
     {Kind::Variable, Kind::Unary, Kind::Binary, Kind::Index, Kind::Call},
     fold,
     kLocal | kTidy | kEarly},
    {"fold-literals",
     "work out an operation on literals",
     {Kind::Binary},
     fold_literals,
     kLocal | kTidy | kBlind},
    {"spare-bits",
     "use a shorter number that agrees in the bits that matter",
     {Kind::Number},
     ignore_spare_bits,
     kOneWay | kSameCycles},
    {"truth",
     "use 1 for true, and an unset name for nil or false",
     {Kind::Nil, Kind::True, Kind::False},
     spell_truth,
     kOneWay},
};

}  // namespace

std::span<const Rule> constant_rules() { return kConstantRules; }

}  // namespace tcart::minify
