// Rules about multiplication and division, which round: `*` and `>>` down, `/` toward zero.

#include <bit>
#include <numeric>

#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"

namespace tcart::minify {
namespace {

using namespace trait;

// Whether (a*b)*c is the true product, rounded once.
bool rounds_once(const Value& a, const Value& b, const Value& c) {
  return product_is_exact(a, b) && (c.is_whole() || !may_overflow(Op::Multiply, a, b));
}

void regroup_product(Ref node, const Facts& facts, Proposals& out) {
  if (!node.is(Op::Multiply)) return;
  for (const int side : {0, 1}) {
    const Ref inner = node[side];
    const Ref c = node[1 - side];
    if (!inner.is(Op::Multiply) ||
        !rounds_once(facts.operand(inner[0]), facts.operand(inner[1]), facts.operand(c)))
      continue;
    for (const int moved : {0, 1}) {
      const Ref a = inner[1 - moved];
      const Ref b = inner[moved];
      if (!rounds_once(facts.operand(a), facts.operand(c), facts.operand(b))) continue;
      if (!facts.is_plain_operand(a) || !facts.is_plain_operand(b) || !facts.is_plain_operand(c))
        continue;
      const bool in_order = side == 1 && moved == 1;
      if (!in_order && !(facts.commute(a, b) && facts.commute(inner, c))) continue;
      out.add(node,
              combined(Op::Multiply,
                       in_order ? combined(Op::Multiply, c, a) : combined(Op::Multiply, a, c), b));
    }
  }
}

// base * above / below, rounded once if at all.
struct Scaling {
  enum class Rounding { None, Down, TowardZero };

  Ref base;
  int64_t above = 1;
  int64_t below = 1;
  Rounding rounding = Rounding::None;
};

std::optional<Scaling> one_scaling(Ref node) {
  using enum Scaling::Rounding;
  if (!node.is(Kind::Binary)) return {};
  const auto right = literal(node[1]);
  if (node.is(Op::Multiply) && !right && literal(node[0]))
    return Scaling{node[1], node[0].number().bits, kOne, Down};
  if (!right || right->bits == 0) return {};
  const int64_t sign = right->bits < 0 ? -1 : 1;
  const bool small_shift = right->floor() > 0 && right->floor() < 15;
  if (node.is(Op::Multiply)) return Scaling{node[0], right->bits, kOne, Down};
  if (node.is(Op::Divide)) return Scaling{node[0], sign * kOne, sign * right->bits, TowardZero};
  if (node.is(Op::ShiftLeft) && small_shift)
    return Scaling{node[0], int64_t{1} << right->floor(), 1, Down};
  if (node.is(Op::ShiftRight) && small_shift)
    return Scaling{node[0], 1, int64_t{1} << right->floor(), Down};
  return {};
}

// Brings the ratio to lowest terms, and notes if nothing is lost to rounding.
Scaling simplified(Scaling scaling, const Facts& facts) {
  const int64_t common = std::gcd(scaling.above, scaling.below);
  scaling.above /= common;
  scaling.below /= common;
  const auto below = static_cast<uint64_t>(scaling.below);
  if (std::has_single_bit(below) && std::countr_zero(below) <= facts.operand(scaling.base).zeros) {
    scaling.rounding = Scaling::Rounding::None;
  }
  return scaling;
}

bool stays_in_range(const Scaling& scaling, const Facts& facts) {
  const Value base = facts.operand(scaling.base);
  const double ratio = static_cast<double>(scaling.above) / static_cast<double>(scaling.below);
  return std::max(std::abs(base.least * ratio), std::abs(base.most * ratio)) < INT32_MAX;
}

void propose_spellings(Ref node, const Scaling& scaling, bool wraps, const Facts& facts,
                       Proposals& out) {
  using enum Scaling::Rounding;
  if (scaling.above == 0 || !facts.is_plain_operand(scaling.base)) return;
  const Value base = facts.operand(scaling.base);
  const bool in_range = stays_in_range(scaling, facts);
  const bool either_way =
      scaling.rounding == None || (scaling.above > 0 ? base.least >= 0 : base.most <= 0);
  const bool can_multiply = (either_way || scaling.rounding == Down) && (in_range || wraps);
  const auto offer = [&](Op op, int64_t bits) {
    if (bits < -INT32_MAX || bits > INT32_MAX || (op == node.op() && node[0] == scaling.base))
      return;
    if (op != Op::Multiply || node[1] != scaling.base)
      out.add(node, combined(op, scaling.base, number(Fix{static_cast<int32_t>(bits)})));
  };
  if (can_multiply && scaling.above * kOne % scaling.below == 0)
    offer(Op::Multiply, scaling.above * kOne / scaling.below);
  if ((either_way || scaling.rounding == TowardZero) && in_range &&
      scaling.below * kOne % scaling.above == 0) {
    offer(Op::Divide, scaling.below * kOne / scaling.above);
  }
  const auto size = static_cast<uint64_t>(scaling.above * scaling.below);
  if (can_multiply && scaling.above > 0 && size > 8 && std::has_single_bit(size)) {
    offer(scaling.below == 1 ? Op::ShiftLeft : Op::ShiftRight, std::countr_zero(size) * kOne);
  }
}

// One way of scaling by a constant for another, and one scaling for two.
void rescale(Ref node, const Facts& facts, Proposals& out) {
  using enum Scaling::Rounding;
  const auto found = one_scaling(node);
  if (!found) return;
  const Scaling outer = simplified(*found, facts);
  const bool wraps = !node.is(Op::Divide);
  propose_spellings(node, outer, wraps, facts, out);

  const auto found_inner = one_scaling(outer.base);
  if (!found_inner) return;
  const Scaling inner = simplified(*found_inner, facts);
  const bool inner_wraps = !outer.base.is(Op::Divide);
  if (!stays_in_range(inner, facts) && !(inner_wraps && wraps && outer.below == 1)) return;
  // Cutting off twice in the same direction is cutting off once.
  const bool nests =
      outer.above == 1 && (inner.rounding == found->rounding ||
                           (facts.operand(inner.base).least >= 0 && inner.above > 0));
  if (inner.rounding != None && !nests) return;
  constexpr int64_t kLargest = int64_t{1} << 22;
  if (std::max({std::abs(inner.above), inner.below, std::abs(outer.above), outer.below}) > kLargest)
    return;
  const Scaling both{inner.base, inner.above * outer.above, inner.below * outer.below,
                     found->rounding};
  propose_spellings(node, simplified(both, facts), wraps, facts, out);
}

void square(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.can_repeat(node[0])) return;
  if (node.is(Op::Multiply) && same(node[0], node[1]))
    out.add(node, binary(Op::Power, node[0], number(2)));
  if (node.is(Op::Power) && node[1].is(2_fx) && node[0].is_leaf())
    out.add(node, binary(Op::Multiply, node[0], node[0]));
  if (node.is(Op::Multiply) && node[1].is(2_fx) && node[0].is_leaf())
    out.add(node, binary(Op::Add, node[0], node[0]));
}

constexpr Rule kProductRules[] = {
    {"regroup-product",
     "multiply in another order that rounds the same",
     {Kind::Binary},
     regroup_product,
     kLocal | kSolved},
    {"rescale",
     "scale by a constant in another way that rounds the same",
     {Kind::Binary},
     rescale,
     kLocal | kSolved},
    {"square", "trade x*x for x^2, or x*2 for x+x", {Kind::Binary}, square, kLocal | kSolved},
};

}  // namespace

std::span<const Rule> product_rules() { return kProductRules; }

}  // namespace tcart::minify
