// Rules that search for a shorter expression, and check it on every input that can occur.

#include <algorithm>

#include "minify/expressions/cases.h"
#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"
#include "minify/rules/shapes.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using namespace trait;

constexpr int64_t kMostCases = 600'000;
constexpr int64_t kSamples = 32;
constexpr uint32_t kLargestSearched = 40;

bool may_be_stored(Ref node, const Facts& facts) {
  Ref user = facts.parent(node);
  for (; !user.is_statement(); user = facts.parent(user)) {
    const auto called = facts.builtin_called(user);
    const bool passes_on = user.is(Kind::Unary) || user.is(Kind::Binary) || user.is(Kind::Index) ||
                           (called && !overlap(signature_of(*called).writes, State::Tables));
    if (!passes_on) return true;
  }
  return !user.is(Kind::Perform) && !user.is(Kind::If) && !user.is(Kind::While);
}

// What the users of an expression can tell of its value.
class Expectation {
 public:
  // Bits that nothing looks at could still come round again as an input that was not foreseen.
  Expectation(Ref node, const Cases& cases, const Facts& facts)
      : demand_(facts.demand_within_ranges(node)) {
    if (!is_test() && may_be_stored(node, facts) && !cases.has_firm_inputs())
      demand_ = DemandedBits::everything();
  }

  bool is_test() const { return demand_.uses == DemandedBits::kTruth; }
  uint32_t bits() const { return demand_.bits; }
  // Equal for values that look the same, and empty for one that a formula cannot stand for.
  std::optional<int32_t> seen(Scalar value) const {
    if (value == kUnknownScalar) return {};
    if (is_test()) return is_truthy(value) ? 1 : 0;
    if (is_number(value)) return static_cast<int32_t>(value & demand_.bits);
    return value == kNilScalar && demand_.only(DemandedBits::kArgument) ? std::optional(0)
                                                                        : std::nullopt;
  }

 private:
  DemandedBits demand_;
};

// The cases in an order that soon gets to all parts of them.
int64_t scattered(int64_t turn, int64_t count) {
  constexpr int64_t kLargePrime = 2'654'435'761;
  return turn * kLargePrime % count;
}

bool is_searchable(Ref node, const Facts& facts) {
  return node->size <= kLargestSearched && facts.is_read(node) && !node.spreads() &&
         !facts.parent(node).is(Kind::Perform) && facts.effects(node).writes == 0 &&
         facts.value(node).may_be(type::kNumber | type::kBoolean) &&
         !facts.value(node).constant() && !has_forced_test(node);
}

int precedence_of(Ref node) {
  return node.is(Kind::Unary) || node.is(Kind::Binary) ? syntax::precedence(node.op())
         : node.is(Kind::Number) && node->form == 0 && node.number() < 0_fx
             ? syntax::precedence(Op::Negate)
             : Puzzle::kAtom;
}

// The least that an expression can have without parentheses in the place of this one.
int precedence_at(Ref node, const Facts& facts) {
  const Ref user = facts.parent(node);
  if (!user.is(Kind::Unary) && !user.is(Kind::Binary)) return 0;
  const bool is_first = user[0] == node;
  return precedence_of(user) +
         (user.is(Kind::Binary) && is_first == syntax::is_right_associative(user.op()) ? 1 : 0);
}

class ExpressionSearch {
 public:
  ExpressionSearch(Ref node, const Dataflow& flow, Cases cases, Proposals& out)
      : node_(node),
        facts_(flow.facts()),
        flow_(flow),
        cases_(std::move(cases)),
        expected_(node, cases_, facts_),
        out_(out) {}

  void run() {
    if (!find_parts()) return;
    for (int64_t turn = 0; turn < std::min(cases_.count(), kSamples); ++turn)
      samples_.push_back(scattered(turn, cases_.count()));
    // A case that a formula gets wrong is one more sample for the next.
    constexpr int kRounds = 4;
    for (int round = 0; round < kRounds; ++round) {
      const std::optional<Puzzle> puzzle = pose();
      if (!puzzle) return;
      int64_t tries = 0;
      const Tree& formula = out_.solver().formula_for(*puzzle, tries);
      out_.spend(tries);
      if (formula.empty()) return;
      const std::optional<int64_t> wrong = first_wrong_case(formula.root());
      if (!wrong) return propose(formula.root());
      samples_.insert(samples_.begin(), *wrong);
    }
  }

 private:
  struct Part {
    Dataflow::Id id;
    Tree code;
    bool has_effect = false;
  };

  bool is_conditional(Ref part) const {
    for (; part != node_; part = facts_.parent(part)) {
      const Ref user = facts_.parent(part);
      if ((user.is(Op::And) || user.is(Op::Or)) && user[1] == part) return true;
    }
    return false;
  }

  // The variables whose values the cases decide, and the pieces of the expression. Fails unless
  // those can be worked out in any order, with at most one that has an effect.
  bool find_parts() {
    for (const auto& [name, id] : flow_.held()) {
      if (cases_.covers(id)) parts_.push_back({id, variable(name)});
    }
    Ref effectful;
    for (Dataflow::Id id = flow_.first_own(); id < flow_.size(); ++id) {
      const Ref source = flow_[id].source;
      if (!source.is_expression() || id == flow_.result()) continue;
      const bool has_effect = !facts_.can_repeat(source);
      if (has_effect && !effectful) effectful = source;
      if (has_effect && (is_conditional(source) || !source.contains(effectful))) return false;
      const bool is_named = source.is(Kind::Variable) && flow_.held().contains(source.id());
      if (!cases_.covers(id) || is_named || (is_conditional(source) && !facts_.cannot_fail(source)))
        continue;
      if (!source.is(Kind::Number) || measure(source, facts_.symbols) > 2)
        parts_.push_back({id, single(source), has_effect});
    }
    if (!effectful) return facts_.can_repeat(node_);
    bool is_usable = false;
    for (const Part& part : parts_) is_usable |= part.has_effect;
    for (const Ref other : node_.nodes()) {
      if (!other.contains(effectful) && !effectful.contains(other) &&
          !facts_.commute(other, effectful))
        return false;
    }
    return is_usable;
  }

  std::optional<Puzzle> pose() {
    Puzzle puzzle{
        .parts = {}, .wanted = {}, .bits = expected_.bits(), .is_test = expected_.is_test()};
    std::vector<std::vector<Scalar>> rows;
    for (const int64_t sample : samples_) {
      const std::span<const Scalar> values = cases_.run(sample);
      if (!expected_.seen(values[flow_.result()])) return {};
      rows.emplace_back(values.begin(), values.end());
    }
    // Neighbours that differ tell wrong formulas apart soonest.
    const auto seen = [&](const std::vector<Scalar>& row) {
      return expected_.seen(row[flow_.result()]).value_or(0);
    };
    for (auto row = rows.begin() + 1; row < rows.end(); ++row) {
      const auto other = std::find_if(row, rows.end(), [&](const std::vector<Scalar>& later) {
        return seen(later) != seen(row[-1]);
      });
      if (other != rows.end()) std::iter_swap(row, other);
    }
    for (const std::vector<Scalar>& row : rows) puzzle.wanted.push_back(seen(row));
    if (rows.size() < 2 || puzzle.wanted[0] == puzzle.wanted[1]) return try_constant(puzzle);

    std::vector<std::pair<Puzzle::Part, size_t>> usable;
    for (size_t i = 0; i < parts_.size(); ++i) {
      const Ref code = parts_[i].code.root();
      Puzzle::Part part{measure(code, facts_.symbols), precedence_of(code), parts_[i].has_effect};
      for (const std::vector<Scalar>& row : rows) {
        if (is_number(row[parts_[i].id]))
          part.samples.push_back(static_cast<int32_t>(row[parts_[i].id]));
      }
      if (part.samples.size() == rows.size()) usable.emplace_back(std::move(part), i);
    }
    std::sort(usable.begin(), usable.end());
    chosen_.clear();
    bool has_effect = false;
    for (auto& [part, place] : usable) {
      if (!puzzle.parts.empty() && puzzle.parts.back() == part) continue;
      has_effect |= part.has_effect;
      puzzle.parts.push_back(std::move(part));
      chosen_.push_back(place);
    }
    if (has_effect == facts_.can_repeat(node_)) return {};

    for (size_t i = 0; i < kGlyphConstants.size(); ++i) {
      const GlyphConstant constant = kGlyphConstants[i];
      if (facts_.symbols.weights()[constant.glyph] == 1 && !constant.value.is_whole() &&
          facts_.can_name(constant))
        puzzle.glyphs |= 1U << i;
    }
    puzzle.precedence = precedence_at(node_, facts_);
    puzzle.longest =
        measure(node_, facts_.symbols) + (precedence_of(node_) < puzzle.precedence ? 1 : -1);
    return puzzle;
  }

  // Every sample looks the same. It tries again if some other case does not.
  std::optional<Puzzle> try_constant(const Puzzle& puzzle) {
    const Tree constant = !puzzle.is_test         ? number(Fix{puzzle.wanted[0]})
                          : puzzle.wanted[0] != 0 ? leaf(Kind::True)
                                                  : leaf(Kind::False);
    for (int64_t turn = 0; turn < cases_.count(); ++turn) {
      const int64_t index = scattered(turn, cases_.count());
      out_.spend(flow_.size());
      if (expected_.seen(cases_.run(index)[flow_.result()]) == puzzle.wanted[0]) continue;
      samples_.push_back(index);
      return pose();
    }
    if (facts_.can_drop(node_)) out_.add(node_, constant);
    return {};
  }

  std::optional<int64_t> first_wrong_case(Ref formula) {
    std::vector<Scalar> variables(chosen_.size());
    for (int64_t turn = 0; turn < cases_.count(); ++turn) {
      const int64_t index = scattered(turn, cases_.count());
      const std::span<const Scalar> values = cases_.run(index);
      for (size_t i = 0; i < chosen_.size(); ++i) variables[i] = values[parts_[chosen_[i]].id];
      const auto wanted = expected_.seen(values[flow_.result()]);
      if (!wanted || expected_.seen(evaluate(formula, variables)) != wanted) return index;
    }
    return {};
  }

  void propose(Ref formula) {
    for (const Ref part : formula.nodes()) {
      if (part.is(Kind::Builtin) && !facts_.can_name(part.builtin())) return;
    }
    out_.add(node_, rewritten(formula, [&](Ref part) {
               return part.is(Kind::Variable) ? std::optional(parts_[chosen_[part.id()]].code)
                                              : std::nullopt;
             }));
  }

  Ref node_;
  const Facts& facts_;
  const Dataflow& flow_;
  Cases cases_;
  Expectation expected_;
  Proposals& out_;
  std::vector<Part> parts_;
  std::vector<size_t> chosen_;  // Those in the last puzzle.
  std::vector<int64_t> samples_;
};

void search_expression(Ref node, const Facts& facts, Proposals& out) {
  const DemandedBits demand = facts.demand(node);
  if (!is_searchable(node, facts) || (demand.bits == 0 && demand.uses != DemandedBits::kTruth))
    return;
  const Dataflow flow(node, facts);
  out.spend(8 * flow.size());
  if (auto cases = Cases::of(flow, kMostCases))
    ExpressionSearch(node, flow, std::move(*cases), out).run();
}

// Tries shorter numbers in an expression whose users cannot see all of it.
void round_by_trial(Ref node, const Facts& facts, Proposals& out) {
  const auto is_long = [](const Node& part) {
    return part.kind == Kind::Number && part.form == 0 && number_length({part.value}) > 1;
  };
  const bool hides = facts.demand(node).bits != kAllBits || facts.is_whole(node);
  if (!hides || !is_searchable(node, facts) || std::none_of(node.begin(), node.end(), is_long))
    return;
  // The same value could come of another way through `and` or `or`, which has other effects.
  for (const Ref part : node.nodes()) {
    if ((part.is(Op::And) || part.is(Op::Or)) && !facts.can_drop(part[1])) return;
  }
  const Dataflow flow(node, facts);
  std::optional<Cases> before = Cases::of(flow, kMostCases / 10);
  if (!before) return;
  const Expectation expected(node, *before, facts);
  for (Dataflow::Id id = flow.first_own(); id < flow.size(); ++id) {
    const Ref literal = flow[id].source;
    if (!is_long(*literal.begin()) || !before->needs(id)) continue;
    Cases after = *before;
    const auto agrees = [&](Fix other) {
      after.pretend(id, other);
      for (int64_t turn = 0; turn < after.count(); ++turn) {
        const int64_t index = scattered(turn, after.count());
        out.spend(flow.size());
        const auto wanted = expected.seen(before->run(index)[flow.result()]);
        if (!wanted || expected.seen(after.run(index)[flow.result()]) != wanted) return false;
      }
      return true;
    };
    const int64_t old = literal.number().bits;
    Fix tried = literal.number();
    for (const int reach : {0x10000, -0x10000, 0x1999, -0x1999, 0x28f, -0x28f, 0x41, -0x41}) {
      const Fix other = shortest_between(std::min(old, old + reach), std::max(old, old + reach));
      if (number_length(other) < number_length(literal.number()) &&
          std::exchange(tried, other) != other && agrees(other))
        return out.add(literal, number(other));
    }
  }
}

// A limit that the value never comes up against.
void drop_idle_limit(Ref node, const Facts& facts, Proposals& out) {
  if (node.is_call() && node.last().spreads()) return;
  const auto called = facts.builtin_called(node);
  const bool clamps = called == Builtin::Min || called == Builtin::Max || called == Builtin::Mid;
  if ((!clamps && called != Builtin::Abs && !node.is(Op::Modulo)) || !node[1] ||
      facts.parent(node).is(Kind::Perform))
    return;
  Ref subject;
  std::vector<Fix> limits;
  for (const Ref operand : node.children(called ? 1 : 0)) {
    const auto limit = facts.can_drop(operand) ? facts.value(operand).constant() : std::nullopt;
    if (!limit && subject) return;
    limit ? limits.push_back(*limit) : void(subject = operand);
  }
  const size_t wanted = called == Builtin::Mid ? 2 : 1;
  if (!subject || !facts.is_number(subject) || limits.size() > wanted) return;
  if (called == Builtin::Abs ? !limits.empty() : !called && subject != node[0]) return;
  limits.resize(wanted);
  std::sort(limits.begin(), limits.end());

  constexpr int kRangeVisits = 20'000;
  out.spend(kRangeVisits);
  const Value range = sharp_range(subject, facts);
  const bool above = range.least >= limits.front().bits;
  const bool below = range.most <= limits.back().bits;
  if (!called) {
    if (range.least >= 0 && range.most < limits[0].bits) out.add(node, single(subject));
  } else if (called == Builtin::Min ? below : called == Builtin::Mid ? above && below : above) {
    out.add(node, single(subject));
  } else if (called == Builtin::Mid && (above || below)) {
    const Builtin other = above ? Builtin::Min : Builtin::Max;
    const Fix limit = above ? limits.back() : limits.front();
    if (facts.can_name(other)) out.add(node, call(other, single(subject) + number(limit)));
  }
}

constexpr KindSet kSearched = {Kind::Unary, Kind::Binary, Kind::Call, Kind::Index};

constexpr Rule kSearchedRules[] = {
    {"search-expression", "use a shorter expression that gives the same for every input", kSearched,
     search_expression, kOneWay | kCostly | kSearches},
    {"round-by-trial", "use a shorter number that gives the same for every input", kSearched,
     round_by_trial, kOneWay | kCostly | kSearches},
    {"idle-limit",
     "drop a limit that no turn of the loop reaches",
     {Kind::Binary, Kind::Call},
     drop_idle_limit,
     kOneWay | kCostly | kSearches},
};

}  // namespace

std::span<const Rule> searched_rules() { return kSearchedRules; }

}  // namespace tcart::minify
