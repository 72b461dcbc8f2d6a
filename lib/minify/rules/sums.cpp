// Rules about addition. It wraps, so all the laws of a ring hold for it and for whole factors.

#include <algorithm>
#include <bit>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using namespace trait;

constexpr size_t kMostTerms = 12;

// The terms of a whole sum. There are none if it is part of a larger one or cannot be taken apart.
std::vector<TermRef> open_sum(Ref node, const Facts& facts) {
  const Ref outer = facts.parent(node);
  if (!is_sum(node) && !node.is(Op::Negate)) return {};
  if (is_sum(outer) || outer.is(Op::Negate) || node->size > 400) return {};
  std::vector<TermRef> terms = terms_of(node);
  const auto is_text = [&](TermRef term) { return !facts.is_plain_operand(term.value); };
  if (terms.size() > kMostTerms || std::any_of(terms.begin(), terms.end(), is_text)) return {};
  return terms;
}

// Whether the term at `from` can run at `to` instead.
bool can_move(const std::vector<TermRef>& terms, size_t from, size_t to, const Facts& facts) {
  for (size_t i = std::min(from, to); i <= std::max(from, to); ++i) {
    if (i != from && !facts.commute(terms[i].value, terms[from].value)) return false;
  }
  return true;
}

void add_if_different(Ref node, Tree replacement, Proposals& out) {
  if (!same(node, replacement.root())) out.add(node, std::move(replacement));
}

void flatten_sum(Ref node, const Facts& facts, Proposals& out) {
  const std::vector<TermRef> terms = open_sum(node, facts);
  if (!terms.empty()) add_if_different(node, sum_of(copies_of(terms)), out);
}

void reorder_sum(Ref node, const Facts& facts, Proposals& out) {
  const std::vector<TermRef> terms = open_sum(node, facts);
  if (terms.size() < 2) return;
  for (size_t from = 0; from < terms.size(); ++from) {
    for (const size_t to : {size_t{0}, terms.size() - 1}) {
      if (from == to || (terms.size() == 2 && from == 0) || !can_move(terms, from, to, facts))
        continue;
      std::vector<TermRef> moved = terms;
      moved.erase(moved.begin() + static_cast<ptrdiff_t>(from));
      moved.insert(moved.begin() + static_cast<ptrdiff_t>(to), terms[from]);
      out.add(node, sum_of(copies_of(moved)));
    }
  }
}

void flip_sign(Ref node, const Facts& facts, Proposals& out) {
  if (node.is(Op::Negate)) {
    if (auto inner = negated(node[0], facts)) out.add(node, std::move(*inner));
    if (node[0].is(Op::Multiply) || node[0].is(Op::Divide)) {
      // Only the sign of the first factor is written without parentheses.
      const Value a = facts.operand(node[0][0]);
      const Value b = facts.operand(node[0][1]);
      const bool exact = node[0].is(Op::Multiply) ? product_is_exact(a, b) : b.least > 0;
      if (exact && (a.least > INT32_MIN || (node[0].is(Op::Multiply) && b.is_whole()))) {
        out.add(node, binary(node[0].op(), unary(Op::Negate, node[0][0]), node[0][1]));
      }
    }
    return;
  }
  if (!is_sum(node)) return;
  const Op opposite = node.op() == Op::Add ? Op::Subtract : Op::Add;
  if (const auto right = negated(node[1], facts)) out.add(node, binary(opposite, node[0], *right));
  if (node.is(Op::Add) && facts.commute(node[0], node[1]) && !node[0].is(Kind::Number)) {
    if (const auto left = negated(node[0], facts))
      out.add(node, binary(Op::Subtract, node[1], *left));
  }
}

// A term seen as `part * factor`. A null part is 1.
struct Factoring {
  Ref part, factor;
};

std::vector<Factoring> factorings(Ref term) {
  if (!term.is(Op::Multiply)) return {{{}, term}};
  return {{term[0], term[1]}, {term[1], term[0]}, {{}, term}};
}

// Whether (a op b)*factor is a*factor op b*factor.
bool distributes(Op op, const Value& a, const Value& b, const Value& factor) {
  if (factor.is_whole()) return true;
  const bool one_exact =
      product_is_exact(b, factor) || (op == Op::Add && product_is_exact(a, factor));
  return one_exact && !may_overflow(op, a, b);
}

// The two terms as one, with the sign of the first.
std::optional<Tree> factored(TermRef first, Factoring a, TermRef second, Factoring b,
                             const Facts& facts) {
  const Op op = first.negative == second.negative ? Op::Add : Op::Subtract;
  Tree left = a.part ? Tree(a.part) : number(1);
  Tree right = b.part ? Tree(b.part) : number(1);
  const Value left_value = a.part ? facts.operand(a.part) : Value::exactly(1_fx);
  Value right_value = b.part ? facts.operand(b.part) : Value::exactly(1_fx);
  const auto factor = literal(a.factor);
  const auto multiple = literal(b.factor);
  if (!same(a.factor, b.factor)) {
    // x*8+24 is (x+3)*8, and x*8+y*16 is (x+y*2)*8.
    if (!factor || !multiple || !factor->is_whole() || factor->bits == 0 || !a.part) return {};
    const Fix ratio = *multiple / *factor;
    if (ratio * *factor != *multiple || (b.part && !ratio.is_whole())) return {};
    right = combined(Op::Multiply, right, number(ratio));
    right_value = apply(Op::Multiply, right_value, Value::exactly(ratio));
  }
  if (!facts.can_repeat(a.factor) ||
      !distributes(op, left_value, right_value, facts.operand(a.factor)))
    return {};
  for (const Ref part : {a.part, b.part}) {
    if (part && !facts.commute(part, a.factor)) return {};
  }
  std::vector<Term> inner = {{std::move(left)}, {std::move(right), op == Op::Subtract}};
  const Tree sum = sum_of(std::move(inner));
  if (sum.root().is(0_fx)) return sum;
  return sum.root().is(Kind::Number) ? combined(Op::Multiply, a.factor, sum)
                                     : binary(Op::Multiply, sum, a.factor);
}

void factor_out(Ref node, const Facts& facts, Proposals& out) {
  const std::vector<TermRef> terms = open_sum(node, facts);
  for (size_t i = 0; i < terms.size(); ++i) {
    for (size_t j = 0; j < terms.size(); ++j) {
      if (i == j || (j < i && !facts.commute(terms[i].value, terms[j].value)) ||
          !can_move(terms, j, j < i ? i : i + 1, facts))
        continue;
      for (const Factoring a : factorings(terms[i].value)) {
        for (const Factoring b : factorings(terms[j].value)) {
          const bool literals = literal(a.factor) && literal(b.factor);
          if (same(a.factor, b.factor) ? j < i && !a.part == !b.part : !literals) continue;
          auto merged = factored(terms[i], a, terms[j], b, facts);
          if (!merged) continue;
          std::vector<Term> rest = copies_of(terms);
          rest[i].value = std::move(*merged);
          rest.erase(rest.begin() + static_cast<ptrdiff_t>(j));
          out.add(node, sum_of(std::move(rest)));
        }
      }
    }
  }
}

Tree scaled(Ref term, Ref factor, const Facts& facts) {
  const auto outer = literal(factor);
  for (const Factoring inner : factorings(term)) {
    if (!outer || !inner.part || !literal(inner.factor)) continue;
    const Value first = facts.operand(inner.factor);
    if (outer->is_whole() && product_is_exact(facts.operand(inner.part), first) &&
        !may_overflow(Op::Multiply, first, facts.operand(factor))) {
      return combined(Op::Multiply, inner.part, combined(Op::Multiply, inner.factor, factor));
    }
  }
  return combined(Op::Multiply, term, factor);
}

void distribute(Ref node, const Facts& facts, Proposals& out) {
  for (const int side : {0, 1}) {
    const Ref sum = node[side];
    const Ref other = node[1 - side];
    if (!is_sum(sum) || !facts.can_repeat(other) || !facts.commute(sum, other) || other->size > 3)
      continue;
    if (!facts.is_plain_operand(sum[0]) || !facts.is_plain_operand(sum[1]) ||
        !facts.is_plain_operand(other))
      continue;
    const Value a = facts.operand(sum[0]);
    const Value b = facts.operand(sum[1]);
    const Value by = facts.operand(other);
    if (node.is(Op::Multiply) && distributes(sum.op(), a, b, by)) {
      out.add(node, binary(sum.op(), scaled(sum[0], other, facts), scaled(sum[1], other, facts)));
    }
    const auto divisor = side == 0 ? literal(other) : std::nullopt;
    const auto offset = literal(sum[1]);
    if (!divisor || !offset || *divisor < 1_fx) continue;
    const Fix share = *offset / *divisor;
    if (int64_t{share.bits} * divisor->bits != int64_t{offset->bits} << kFractionBits) continue;
    // Division rounds toward zero, so the sign must not change.
    const bool same_side =
        a.least >= 0 && facts.value(sum).never_negative() && !may_overflow(sum.op(), a, b);
    const bool floors = node.is(Op::FloorDivide) && share.is_whole();
    if ((floors && *divisor == 1_fx) || (same_side && (floors || node.is(Op::Divide)))) {
      out.add(node, binary(sum.op(), binary(node.op(), sum[0], other), number(share)));
    }
  }
}

// Inside a remainder, a literal term can move by whole multiples of the divisor.
void reduce_under_modulo(Ref node, const Facts& facts, Proposals& out) {
  const auto divisor = literal(node[1]);
  if (!node.is(Op::Modulo) || !divisor || divisor->bits <= 0 || !is_sum(node[0])) return;
  Fix offset;
  for (const TermRef term : terms_of(node[0])) {
    if (!facts.is_plain_operand(term.value)) return;
    if (const auto value = literal(term.value))
      offset = offset + (term.negative ? -*value : *value);
  }
  const Value sum = facts.operand(node[0]);
  for (const Fix reduced : {offset % *divisor, offset % *divisor - *divisor}) {
    const bool wraps =
        may_overflow(Op::Subtract, Value::exactly(reduced), Value::exactly(offset)) ||
        may_overflow(Op::Add, sum, Value::exactly(reduced - offset));
    if (reduced != offset && (!wraps || std::has_single_bit(divisor->raw())))
      out.add(node[0], plus(node[0], reduced - offset));
  }
}

// cos(a+.25) is sin(a), and sin(a+.5) is -sin(a).
void turn_quarters(Ref node, const Facts& facts, Proposals& out) {
  const bool sine = facts.calls(node, Builtin::Sin);
  if ((!sine && !facts.calls(node, Builtin::Cos)) || node.count() != 2 || !is_sum(node[1])) return;
  bool has_literal = false;
  for (const TermRef term : terms_of(node[1])) {
    if (!facts.is_plain_operand(term.value)) return;
    has_literal |= term.value.is(Kind::Number);
  }
  if (!has_literal || !facts.can_name(Builtin::Sin) || !facts.can_name(Builtin::Cos)) return;
  constexpr Fix kQuarter{0x4000};
  for (const int quarters : {-3, -2, -1, 1, 2, 3}) {
    // Counted from cos: then come sin, -cos and -sin.
    const int phase = ((sine ? 1 : 0) + quarters + 4) % 4;
    const Tree turned = call(phase % 2 == 0 ? Builtin::Cos : Builtin::Sin,
                             plus(node[1], -(kQuarter * Fix::from_int(quarters))));
    const Tree result = phase < 2 ? turned : unary(Op::Negate, turned);
    if (turned.nodes().size() <= node->size) out.add(node, result);
  }
}

constexpr Rule kSumRules[] = {
    {"flatten-sum",
     "open the parentheses of a sum and add up its numbers",
     {Kind::Binary, Kind::Unary},
     flatten_sum,
     kLocal | kSolved},
    {"reorder-sum", "reorder the terms of a sum", {Kind::Binary}, reorder_sum, kLocal | kSolved},
    {"flip-sign", "move a minus sign", {Kind::Binary, Kind::Unary}, flip_sign, kLocal | kSolved},
    {"factor", "take a common factor out of a sum", {Kind::Binary}, factor_out, kLocal | kSolved},
    {"distribute",
     "multiply or divide each term of a sum",
     {Kind::Binary},
     distribute,
     kLocal | kSolved},
    {"reduce-offset",
     "drop whole multiples of the divisor under %",
     {Kind::Binary},
     reduce_under_modulo,
     kOneWay},
    {"quarter-turn",
     "trade an offset in an angle for the other of sin and cos",
     {Kind::Call},
     turn_quarters,
     kLocal | kSolved},
};

}  // namespace

std::span<const Rule> sum_rules() { return kSumRules; }

}  // namespace tcart::minify
