#include "minify/guesses/product.h"

#include <algorithm>
#include <cmath>

#include "minify/rules/arithmetic.h"

namespace tcart::minify {
namespace {

Tree number_near(double value, double leeway) {
  const double bits = std::clamp<double>(std::ldexp(value, kFractionBits), INT32_MIN, INT32_MAX);
  const double reach = std::max(1.0, std::abs(bits) * leeway);
  return number(shortest_between(std::llround(bits - reach), std::llround(bits + reach)));
}

void take_common(std::vector<Ref>& first, std::vector<Ref>& second, std::vector<Ref>& common) {
  std::erase_if(first, [&](Ref factor) {
    const auto twin =
        std::find_if(second.begin(), second.end(), [&](Ref other) { return same(factor, other); });
    if (twin == second.end()) return false;
    common.push_back(factor);
    second.erase(twin);
    return true;
  });
}

}  // namespace

Product& Product::times(Ref factor, bool inverted) {
  const bool shifts =
      (factor.is(Op::ShiftLeft) || factor.is(Op::ShiftRight)) && factor[1].is(Kind::Number);
  if (factor.is(Op::Multiply) || factor.is(Op::Divide))
    return times(factor[0], inverted).times(factor[1], inverted != factor.is(Op::Divide));
  if (shifts) {
    const int places = std::clamp(factor[1].number().floor(), 0, 2 * kFractionBits);
    scale = std::ldexp(scale, factor.is(Op::ShiftLeft) != inverted ? places : -places);
    return times(factor[0], inverted);
  }
  if (factor.is(Op::Negate)) {
    scale = -scale;
    return times(factor[0], inverted);
  }
  if (literal(factor).value_or(0_fx) != 0_fx) {
    scale = inverted ? scale / factor.number().to_double() : scale * factor.number().to_double();
  } else {
    (inverted ? below : above).push_back(factor);
  }
  return *this;
}

std::vector<Tree> Product::spellings() const {
  const auto divided = [this](Tree value) {
    for (const Ref divisor : below) value = binary(Op::Divide, value, divisor);
    return value;
  };
  if (above.empty()) return {divided(number_near(scale, leeway))};
  Tree factors = above.front();
  for (size_t i = 1; i < above.size(); ++i) factors = binary(Op::Multiply, factors, above[i]);
  const Tree multiplied = divided(combined(Op::Multiply, factors, number_near(scale, leeway)));
  const Tree shared_out = combined(Op::Divide, divided(factors), number_near(1 / scale, leeway));
  if (same(multiplied.root(), shared_out.root())) return {multiplied};
  return {multiplied, shared_out};
}

std::vector<Tree> Product::distributed_over(Ref sum) const {
  std::vector<Tree> all;
  // Each bit picks a spelling, for the odd terms and for the even.
  for (const size_t choices : {0, 1, 2, 3}) {
    std::vector<Term> terms;
    for (const TermRef term : terms_of(sum)) {
      const std::vector<Tree> ways = Product(*this).times(term.value).spellings();
      terms.push_back(
          {(choices >> terms.size() % 2 & 1) != 0 ? ways.back() : ways.front(), term.negative});
    }
    all.push_back(sum_of(std::move(terms)));
  }
  return all;
}

Product take_common(Product& first, Product& second) {
  Product common;
  take_common(first.above, second.above, common.above);
  take_common(first.below, second.below, common.below);
  return common;
}

}  // namespace tcart::minify
