// Rules that write a number as a glyph or as a short calculation.

#include <algorithm>
#include <map>

#include "minify/printer/printer.h"
#include "minify/rules/rule.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using namespace trait;

// Between a literal and a glyph of the same worth.
void spell_as_glyph(Ref node, const Facts& facts, Proposals& out) {
  if (node->form != 0) return out.add(node, number(node.number()));
  if (number_length(node.number()) == 1) return;
  const DemandedBits demand = facts.demand(node);
  for (const GlyphConstant constant : kGlyphConstants) {
    if (demand.same_to_it(constant.value, node.number()) && facts.can_name(constant))
      return out.add(node, glyph(constant));
  }
}

// A number or glyph of one or two characters.
struct Atom {
  Fix value;
  uint8_t glyph = 0;
  uint8_t length = 1;

  Tree tree() const { return glyph != 0 ? minify::glyph({glyph, value}) : number(value); }
};

const std::vector<Atom>& atoms() {
  static const std::vector<Atom> all = [] {
    std::vector<Atom> list;
    for (int whole = 0; whole <= 99; ++whole)
      list.push_back({Fix::from_int(whole), 0, static_cast<uint8_t>(whole < 10 ? 1 : 2)});
    for (int tenth = 1; tenth <= 9; ++tenth)
      list.push_back({Fix{(tenth << kFractionBits) / 10}, 0, 2});
    for (const GlyphConstant constant : kGlyphConstants) {
      if (!constant.value.is_whole()) list.push_back({constant.value, constant.glyph});
    }
    return list;
  }();
  return all;
}

struct Pair {
  Fix value;
  Op op;
  Atom left, right;

  int length() const { return left.length + 1 + right.length; }
  Tree tree() const { return binary(op, left.tree(), right.tree()); }
};

// Every operator between two atoms, in four characters at most. They are in order of value.
const std::vector<Pair>& pairs() {
  static const std::vector<Pair> all = [] {
    std::vector<Pair> list;
    for (const Atom left : atoms()) {
      for (const Atom right : atoms()) {
        for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::FloorDivide,
                            Op::Power, Op::BitXor}) {
          const bool slow_root = op == Op::Power && !right.value.is_whole();
          if (!slow_root && left.length + right.length < 4)
            list.push_back({syntax::calculate(op, left.value, right.value), op, left, right});
        }
      }
    }
    std::stable_sort(list.begin(), list.end(),
                     [](const Pair& a, const Pair& b) { return a.value < b.value; });
    return list;
  }();
  return all;
}

// `pair op atom` or `atom op pair`, where the pair needs no parentheses. The pair must be near the
// value that undoes the operator.
void add_triples(Fix value, Op op, Atom atom, bool pair_first, std::vector<Tree>& found) {
  constexpr ptrdiff_t kNeighbours = 4;
  Fix wanted;
  if (op == Op::Add) wanted = value - atom.value;
  if (op == Op::Subtract) wanted = pair_first ? value + atom.value : atom.value - value;
  if (op == Op::Multiply) wanted = value / atom.value;
  if (op == Op::Divide) wanted = pair_first ? value * atom.value : atom.value / value;
  const auto near =
      std::lower_bound(pairs().begin(), pairs().end(), wanted,
                       [](const Pair& pair, Fix bound) { return pair.value < bound; });
  const auto last = near + std::min(kNeighbours, pairs().end() - near);
  for (auto pair = near - std::min(kNeighbours, near - pairs().begin()); pair != last; ++pair) {
    if (syntax::precedence(pair->op) < syntax::precedence(op) + (pair_first ? 0 : 1)) continue;
    if (pair_first && syntax::calculate(op, pair->value, atom.value) == value)
      found.push_back(binary(op, pair->tree(), atom.tree()));
    if (!pair_first && syntax::calculate(op, atom.value, pair->value) == value)
      found.push_back(binary(op, atom.tree(), pair->tree()));
  }
}

std::vector<Tree> find_formulas(Fix value, DemandedBits demand) {
  std::vector<Tree> found;
  for (const GlyphConstant constant : kGlyphConstants) {
    if (demand.same_to_it(-constant.value, value))
      found.push_back(unary(Op::Negate, glyph(constant)));
    if (demand.same_to_it(bit_not(constant.value), value))
      found.push_back(unary(Op::BitNot, glyph(constant)));
    if (demand.same_to_it(flr(-constant.value), value))
      found.push_back(binary(Op::FloorDivide, unary(Op::Negate, glyph(constant)), number(1)));
  }
  for (const Pair& pair : pairs()) {
    if (demand.same_to_it(pair.value, value)) found.push_back(pair.tree());
  }
  constexpr int kShortestTriple = 5;
  if (number_length(value) <= kShortestTriple) return found;
  for (const Atom atom : atoms()) {
    for (const Op op : {Op::Add, Op::Subtract, Op::Multiply, Op::Divide}) {
      add_triples(value, op, atom, true, found);
      if (op == Op::Subtract || op == Op::Divide) add_triples(value, op, atom, false, found);
    }
  }
  return found;
}

// The lightest for each operator at the root, since that decides where it needs parentheses.
const std::vector<Tree>& formulas_for(Fix value, DemandedBits demand, const Symbols& symbols) {
  thread_local std::map<std::tuple<Fix, uint32_t, ByteWeights>, std::vector<Tree>> known;
  const auto [place, is_new] = known.try_emplace({value, demand.bits, symbols.weights()});
  if (!is_new) return place->second;
  std::multimap<int, Tree> by_length;
  for (Tree& formula : find_formulas(value, demand)) {
    const auto glyphs = std::count_if(formula.nodes().begin(), formula.nodes().end(),
                                      [](const Node& node) { return node.form != 0; });
    const int rank = 4 * measure(formula.root(), symbols) + static_cast<int>(glyphs);
    by_length.emplace(rank, std::move(formula));
  }
  constexpr int kEachOperator = 2;
  std::map<Op, int> taken;
  for (auto& [rank, formula] : by_length) {
    if (rank / 4 < number_length(value) && taken[formula.root().op()]++ < kEachOperator)
      place->second.push_back(std::move(formula));
  }
  return place->second;
}

void spell_as_formula(Ref node, const Facts& facts, Proposals& out) {
  constexpr int kShortestFormula = 2;
  if (node->form != 0 || number_length(node.number()) <= kShortestFormula) return;
  for (const Tree& formula : formulas_for(node.number(), facts.demand(node), facts.symbols)) {
    const auto usable = [&](const Node& part) {
      return part.form == 0 || facts.can_name({part.form, {part.value}});
    };
    if (std::all_of(formula.nodes().begin(), formula.nodes().end(), usable)) out.add(node, formula);
  }
}

constexpr Rule kSpellingRules[] = {
    {"glyph", "use a glyph for the number that it holds", {Kind::Number}, spell_as_glyph, kLate},
    {"formula",
     "write a long number as a short calculation",
     {Kind::Number},
     spell_as_formula,
     kLate},
};

}  // namespace

std::span<const Rule> spelling_rules() { return kSpellingRules; }

}  // namespace tcart::minify
