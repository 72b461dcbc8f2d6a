#pragma once

#include <map>
#include <optional>
#include <vector>

#include "analysis/facts.h"
#include "analysis/tree/build.h"

// What several families of rules need to know about 16.16 arithmetic.
namespace tcart::minify {

using namespace analysis;

// 3855.5, the least that is beyond the screen.
inline constexpr GlyphConstant kFarGlyph = kGlyphConstants[24];

inline std::optional<Fix> literal(Ref node) {
  return node.is(Kind::Number) ? std::optional(node.number()) : std::nullopt;
}

inline bool is_sum(Ref node) { return node.is(Op::Add) || node.is(Op::Subtract); }

// Sums are exact even when they overflow, so their terms can be taken in any order.
struct Term {
  Tree value;
  bool negative = false;
};
struct TermRef {
  Ref value;
  bool negative = false;
};
std::vector<TermRef> terms_of(Ref sum);
std::vector<Term> copies_of(const std::vector<TermRef>& terms);
// Folds the literals among them into one.
Tree sum_of(std::vector<Term> terms);
Tree plus(Ref value, Fix offset);

// A product or the like, worked out if both sides are literals, and without a factor of 1.
Tree combined(Op op, const Tree& left, const Tree& right);
// The negation, if it can be written without a minus sign in front.
std::optional<Tree> negated(Ref value, const Facts& facts);

// No bits fall off the end.
inline bool product_is_exact(const Value& a, const Value& b) {
  return a.zeros + b.zeros >= kFractionBits;
}

// The shortest literal in a range of bits, inclusive.
Fix shortest_between(int64_t least, int64_t most);

// The values that a For gives its counter, if they are fixed and there are at most `most`.
std::optional<std::vector<Fix>> counter_values(Ref loop, const Facts& facts, size_t most);

// The constructor of a list that is never changed or handed on, if `list` is or names one.
Ref constant_list(Ref list, const Facts& facts);
// Its entries, if every key and value is a literal number.
std::optional<std::map<Fix, Fix>> numbers_in(Ref constructor);

}  // namespace tcart::minify
