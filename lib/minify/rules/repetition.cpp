// Rules that turn repeated code into a loop or a function, or a short loop into repeated code.

#include <algorithm>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/series.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

void unroll(Ref node, const Facts& facts, Proposals& out) {
  constexpr size_t kMostTurns = 3;
  const auto values = counter_values(node, facts, kMostTurns);
  const Ref body = node.last();
  if (!values || facts.usage(node[0].id()).writes != 1 || facts.effects(body).jumps ||
      !can_splice(body.children(), node, facts))
    return;
  Tree turns;
  for (const Fix value : *values)
    turns += fresh_copy(body.children(), body, facts, out, {{node[0].id(), number(value)}});
  out.add(node, std::move(turns));
}

// Only the shortest, since a bold rule's every edit is followed up.
void add_best_loop(const Series& series, const std::function<Tree(Tree)>& finish,
                   const std::function<Edit(const Tree&)>& placed, const Facts& facts,
                   Proposals& out) {
  const std::vector<Tree> loops = series.loops(finish, out);
  const auto best = std::min_element(loops.begin(), loops.end(), [&](const Tree& a, const Tree& b) {
    return measure(a.root(), facts.symbols) < measure(b.root(), facts.symbols);
  });
  if (best != loops.end()) out.add(placed(*best));
}

void roll_statements(Ref node, const Facts& facts, Proposals& out) {
  constexpr int kLongestTurn = 6;
  constexpr int kMostTurns = 2000;
  // A turn of this many statements from `start`. It is empty if there is none.
  const auto turn_at = [&](const Node* start, int width) {
    const Node* end = start;
    for (; width > 0 && end < facts.parent(node).end() && !facts.effects(Ref(end)).jumps; --width)
      end += end->size;
    return Ref::Siblings(start, width == 0 ? end : start);
  };
  for (int width = 1; width <= kLongestTurn; ++width) {
    const Ref::Siblings first = turn_at(node.begin(), width);
    Ref::Siblings turn = turn_at(first.end().at, width);
    if (first.empty() || turn.empty()) return;
    Series series(first, facts);
    const Node* end = nullptr;
    const auto offer = [&] {
      const auto placed = [&](const Tree& loop) {
        Edit edit(node, loop);
        for (const Ref other : Ref::Siblings(node.end(), end)) edit.remove(other);
        return edit;
      };
      add_best_loop(series, std::identity(), placed, facts, out);
    };
    for (; !turn.empty() && series.turns() < kMostTurns && series.add(turn);
         turn = turn_at(end, width)) {
      end = turn.end().at;
      out.spend(std::ssize(turn.span()));
      // The last few may spoil a steady progression.
      if (series.turns() <= 4) offer();
    }
    if (series.turns() > 4) offer();
  }
}

// Like terms of a sum are added up ahead of its statement.
void roll_terms(Ref node, const Facts& facts, Proposals& out) {
  constexpr int kFewestTerms = 3;
  constexpr uint32_t kSmallestTerm = 5;
  if (!is_sum(node) || is_sum(facts.parent(node)) || node->size < kFewestTerms * kSmallestTerm ||
      !facts.can_repeat(node) || !facts.allows_temporary(node))
    return;
  const Ref statement = facts.statement_of(node);
  const Stretch before = facts.stretch(statement, true, node);
  if (!before.valid || !before.straight || before.effects.disturbs(facts.effects(node))) return;
  const std::vector<TermRef> terms = terms_of(node);
  for (const TermRef term : terms) {
    if (!facts.is_number(term.value)) return;
  }
  for (auto first = terms.begin(); first != terms.end(); ++first) {
    if (first->value->size < kSmallestTerm) continue;
    Series series(only(first->value), facts);
    std::vector<TermRef> rest(terms.begin(), first);
    std::copy_if(first + 1, terms.end(), std::back_inserter(rest), [&](TermRef term) {
      return term.negative != first->negative || !series.add(only(term.value));
    });
    if (series.turns() < kFewestTerms) continue;
    const Tree total = variable(out.fresh_variable());
    const auto finish = [&](const Tree& term) {
      return compound(first->negative ? Op::Subtract : Op::Add, total, single(term));
    };
    const auto placed = [&](const Tree& loop) {
      return Edit(node, total)
          .insert(facts.parent(statement), statement.begin(),
                  assign(total, sum_of(copies_of(rest))) + loop);
    };
    return add_best_loop(series, finish, placed, facts, out);
  }
}

// Code of the same shape as a model, to be replaced by calls of one new function.
class Extraction {
 public:
  Extraction(Ref model, const Facts& facts) : model_(model), facts_(facts), copies_{model} {}

  // Takes the copy on if that leaves at most `most` parameters.
  void consider(Ref copy, size_t most) {
    const auto found = differences(model_, copy, facts_);
    if (!found) return;
    std::vector<Ref> holes = holes_;
    for (const auto& difference : *found) {
      const Ref hole = difference.first;
      if (hole == model_) return;
      if (std::any_of(holes.begin(), holes.end(), [&](Ref other) { return other.contains(hole); }))
        continue;
      std::erase_if(holes, [&](Ref other) { return hole.contains(other); });
      holes.push_back(hole);
    }
    std::swap(holes, holes_);
    copies_.push_back(copy);
    if (!is_feasible(most)) {
      std::swap(holes, holes_);
      copies_.pop_back();
    }
  }

  void propose(Proposals& out) const {
    if (copies_.size() < 2) return;
    const std::vector<Ref> parameters = distinct_holes();
    Tree names;
    for (size_t i = 0; i < parameters.size(); ++i) names += variable(out.fresh_variable());
    const Tree body = rewritten(model_, [&](Ref part) -> std::optional<Tree> {
      if (!is_hole(part) && !is_outer_local(part)) return std::nullopt;
      const auto found = std::find_if(parameters.begin(), parameters.end(),
                                      [&](Ref other) { return always_same(other, part); });
      return Ref(&names.nodes()[found - parameters.begin()]);
    });
    const Tree name = variable(out.fresh_variable());
    Edit edit;
    edit.insert(facts_.root(), facts_.root().begin() + 1,
                assign(name, function(names, model_.is_statement()
                                                 ? body
                                                 : branch({.kind = Kind::Return}, single(body)))));
    for (const Ref copy : copies_) {
      Tree arguments;
      for (const Ref parameter : parameters) arguments += counterpart(parameter, copy);
      edit.replace(copy, model_.is_statement() ? perform(call(name, arguments))
                                               : call(name, arguments, Results::One));
    }
    out.add(std::move(edit));
  }

 private:
  bool is_hole(Ref part) const {
    return std::find(holes_.begin(), holes_.end(), part) != holes_.end();
  }
  bool is_outer_local(Ref part) const {
    return part.is(Kind::Variable) && facts_.is_local(part.id()) &&
           !model_.contains(facts_.usage(part.id()).declaration);
  }

  Ref counterpart(Ref part, Ref copy) const {
    return part == model_ ? copy : counterpart(facts_.parent(part), copy)[facts_.position(part)];
  }
  bool always_same(Ref a, Ref b) const {
    return std::all_of(copies_.begin(), copies_.end(),
                       [&](Ref copy) { return same(counterpart(a, copy), counterpart(b, copy)); });
  }

  // The holes, and the locals outside them, without repeats.
  std::vector<Ref> distinct_holes() const {
    std::vector<Ref> distinct;
    for (const Node* at = model_.begin(); at < model_.end();
         at += is_hole(Ref(at)) ? at->size : 1) {
      const Ref part(at);
      if (!is_hole(part) && !is_outer_local(part)) continue;
      if (std::none_of(distinct.begin(), distinct.end(),
                       [&](Ref other) { return always_same(other, part); }))
        distinct.push_back(part);
    }
    return distinct;
  }

  // Arguments are worked out first and once, so nothing in the body may change them.
  bool is_feasible(size_t most) const {
    const std::vector<Ref> parameters = distinct_holes();
    for (const Ref part : model_.nodes()) {
      if (is_outer_local(part) && !facts_.is_read(part)) return false;
    }
    for (const Ref copy : copies_) {
      for (const Ref parameter : parameters) {
        const Ref argument = counterpart(parameter, copy);
        if (!facts_.can_repeat(argument) || facts_.effects(copy).disturbs(facts_.effects(argument)))
          return false;
        if (!facts_.stretch(facts_.statement_of(copy), true, argument).straight &&
            !facts_.cannot_fail(argument))
          return false;
      }
    }
    return parameters.size() <= most;
  }

  Ref model_;
  const Facts& facts_;
  std::vector<Ref> copies_;
  std::vector<Ref> holes_;  // In the model.
};

void extract_function(Ref node, const Facts& facts, Proposals& out) {
  constexpr uint32_t kSmallest = 7;
  constexpr uint32_t kLargest = 200;
  constexpr size_t kMostCopies = 48;
  if (node->size < kSmallest || node->size > kLargest || facts.effects(node).jumps ||
      node.spreads() || facts.parent(node).is(Kind::Perform))
    return;
  if (has_kind(node, Kind::Vararg) || has_kind(node, Kind::Function) ||
      has_kind(node, Kind::Local) || has_kind(node, Kind::For) || has_kind(node, Kind::ForIn))
    return;
  std::vector<Ref> similar;
  for (const Node* at = node.end(); at < facts.root().end() && similar.size() < kMostCopies; ++at) {
    const Ref other(at);
    if (!same_node(node, other) || at->size * 3 < node->size * 2 || at->size * 2 > node->size * 3 ||
        facts.parent(other).is(Kind::Perform))
      continue;
    const auto found = differences(node, other, facts);
    uint32_t shared = found ? node->size : 0;
    for (const auto& difference : found.value_or(Differences{})) shared -= difference.first->size;
    if (shared + 2 < kSmallest) continue;
    similar.push_back(other);
    at = other.end() - 1;
  }
  // The word `function` and what goes with it take about twenty characters.
  if (similar.empty() || measure(node, facts.symbols) * std::ssize(similar) < 26) return;
  for (const size_t most : {1, 2, 4}) {
    Extraction extraction(node, facts);
    for (const Ref other : similar) extraction.consider(other, most);
    extraction.propose(out);
  }
}

constexpr Rule kRepetitionRules[] = {
    {"unroll", "write out a short loop", {Kind::For}, unroll, kBold | kOneWay},
    {"roll",
     "make a loop of statements that differ in their constants",
     {Kind::Assign, Kind::Compound, Kind::Local, Kind::Perform, Kind::If, Kind::For},
     roll_statements,
     kFirst | kBold | kOneWay},
    {"roll-terms",
     "add up terms that differ in their constants with a loop",
     {Kind::Binary},
     roll_terms,
     kBold | kOneWay},
    {"extract-function",
     "make a function of code that recurs",
     {Kind::Binary, Kind::Call, Kind::Perform, Kind::Assign, Kind::If},
     extract_function,
     kOneWay},
};

}  // namespace

std::span<const Rule> repetition_rules() { return kRepetitionRules; }

}  // namespace tcart::minify
