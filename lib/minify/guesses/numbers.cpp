// Guesses that another number would do as well.

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"

namespace tcart::minify {
namespace {

using namespace trait;

// On each side, the nearest number of each shorter length. `rounder` picks those within a third of
// it, or else the others.
template <bool kRounder>
void shorter_numbers(Ref node, const Facts&, Proposals& out) {
  const int64_t bits = node.number().bits;
  for (const int side : {-1, 1}) {
    int length = node->form != 0 ? 1 : number_length(node.number());
    for (int64_t reach = 1; length > 1; reach += (reach + 1) / 2) {
      const Fix near = shortest_between(std::min(bits, bits + side * reach),
                                        std::max(bits, bits + side * reach));
      if (reach > 2 * std::abs(bits) + (1_fx).bits) break;
      if (number_length(near) >= length) continue;
      length = number_length(near);
      if ((3 * std::abs(near.bits - bits) <= std::abs(bits)) == kRounder)
        out.add(node, number(near));
    }
  }
}

// A limit can often be anything that is far enough.
void glyphs_for_number(Ref node, const Facts& facts, Proposals& out) {
  const Fix size = abs(node.number());
  if (node->form != 0 || number_length(node.number()) == 1) return;
  constexpr GlyphConstant kHalf = kGlyphConstants[0];
  constexpr GlyphConstant kFarBack = kGlyphConstants[16];
  constexpr GlyphConstant kFarthest = kGlyphConstants[1];
  for (const GlyphConstant constant : size < 1_fx            ? std::vector{kHalf}
                                      : node.number() < 0_fx ? std::vector{kFarBack}
                                                             : std::vector{kFarGlyph, kFarthest}) {
    if (facts.can_name(constant)) out.add(node, glyph(constant));
  }
}

// A variable whose value is near, or that the expression is made from.
void variables_for_value(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.is_read(node) || facts.parent(node).is(Kind::Perform) || !facts.is_number(node))
    return;
  for (VariableId id = 0; id < facts.variable_count(); ++id) {
    if (facts.occurrences(id).empty() || !facts.is_visible(id, node)) continue;
    const bool both_constant = facts.held_by(id).constant() && facts.value(node).constant();
    if (both_constant || (node->size > 3 && mentions(node, id))) out.add(node, variable(id));
  }
  if (node.is_leaf()) return;
  for (const int digit : {0, 1}) out.add(node, number(digit));
}

void loosen_comparison(Ref node, const Facts&, Proposals& out) {
  const bool equality = node.is(Op::Equal) || node.is(Op::NotEqual);
  if (equality || node.is(Op::LessEqual)) out.add(node, binary(Op::Less, node[0], node[1]));
  if (equality || node.is(Op::GreaterEqual)) out.add(node, binary(Op::Greater, node[0], node[1]));
}

constexpr Rule kNumberGuesses[] = {
    {"rounder",
     "use a rounder number",
     {Kind::Number},
     shorter_numbers<true>,
     kGentle,
     Assurance::Tested},
    {"other-number",
     "use a shorter number that is some way off",
     {Kind::Number},
     shorter_numbers<false>,
     0,
     Assurance::Tested},
    {"other-glyph",
     "use a glyph for a number that need not be exact",
     {Kind::Number},
     glyphs_for_number,
     0,
     Assurance::Tested},
    {"other-value",
     "use a variable or a digit for a value that need not be exact",
     {Kind::Number, Kind::Binary, Kind::Call},
     variables_for_value,
     0,
     Assurance::Tested},
    {"other-comparison",
     "compare with < or >",
     {Kind::Binary},
     loosen_comparison,
     0,
     Assurance::Tested},
};

}  // namespace

std::span<const Rule> number_guesses() { return kNumberGuesses; }

}  // namespace tcart::minify
