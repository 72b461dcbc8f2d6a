// Rules that turn repeated code into a loop or a function, or a short loop into repeated code.

#include <algorithm>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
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

// An expression seen as `base+offset`. A null base is 0.
struct Offset {
  Ref base;
  Fix offset;
};

Offset as_offset(Ref value) {
  if (value.is(Kind::Number)) return {{}, value.number()};
  if (is_sum(value) && literal(value[1]))
    return {value[0], value.is(Op::Add) ? value[1].number() : -value[1].number()};
  if (value.is(Op::Add) && literal(value[0])) return {value[1], value[0].number()};
  return {value, {}};
}

bool same_base(Offset a, Offset b) { return a.base ? b.base && same(a.base, b.base) : !b.base; }

// The places where one run of statements differs from the next, each by a constant.
class Progression {
 public:
  explicit Progression(const Facts& facts) : facts_(facts) {}

  // Whether `b` is `a` moved on by `turns` steps. The first call, for one turn, finds the steps.
  bool matches(Ref a, Ref b, int turns) {
    const auto known = steps_.find(a);
    if (known != steps_.end() ||
        (turns == 1 && a.is_expression() && b.is_expression() && !same(a, b))) {
      const Offset from = as_offset(a);
      const Offset to = as_offset(b);
      const bool fits = b.is_expression() && same_base(from, to) && facts_.is_read(a) &&
                        facts_.is_number(a) && facts_.is_number(b);
      if (known != steps_.end())
        return fits && to.offset - from.offset == known->second * Fix::from_int(turns);
      if (fits) return steps_.emplace(a, to.offset - from.offset).second;
    }
    if (!same_node(a, b) || a.count() != b.count()) return false;
    Ref right = b[0];
    for (const Ref left : a.children()) {
      if (!matches(left, right, turns)) return false;
      right = Ref(right.end());
    }
    return true;
  }

  // The counter takes the values of the place that moves least.
  std::optional<Tree> as_loop(Ref::Siblings first, int turns, VariableId counter) const {
    if (steps_.empty()) return count_loop(counter, number(1) + number(turns), first);
    const auto leader = std::min_element(
        steps_.begin(), steps_.end(),
        [](const auto& a, const auto& b) { return abs(a.second) < abs(b.second); });
    const Fix step = leader->second;
    const Fix start = as_offset(leader->first).offset;
    const int64_t last = start.bits + int64_t{step.bits} * (turns - 1);
    if (step.bits == 0 || last < INT32_MIN || last > INT32_MAX) return {};
    for (const auto& place : steps_) {
      const Fix ratio = place.second / step;
      if (!ratio.is_whole() || ratio * step != place.second) return {};
    }
    const Tree body = rewritten(first, [&](Ref part) -> std::optional<Tree> {
      if (!steps_.contains(part)) return std::nullopt;
      const Offset own = as_offset(part);
      const Fix ratio = steps_.at(part) / step;
      std::vector<Term> terms = own.base ? std::vector<Term>{{own.base}} : std::vector<Term>{};
      terms.push_back({number(own.offset - start * ratio)});
      terms.push_back(
          {combined(Op::Multiply, variable(counter), number(abs(ratio))), ratio.bits < 0});
      return sum_of(std::move(terms));
    });
    const Tree bounds = number(start) + number(Fix{static_cast<int32_t>(last)});
    return count_loop(counter, step == 1_fx ? bounds : bounds + number(step), body);
  }

 private:
  const Facts& facts_;
  std::map<Ref, Fix> steps_;
};

void roll_into_loop(Ref node, const Facts& facts, Proposals& out) {
  constexpr size_t kLongestTurn = 4;
  constexpr size_t kLongestRun = 40;
  std::vector<Ref> run;
  for (Ref at = node;
       at && run.size() < kLongestRun && !facts.effects(at).jumps && !at.is(Kind::Local);
       at = facts.next(at))
    run.push_back(at);
  for (size_t width = 1; width <= kLongestTurn && 2 * width <= run.size(); ++width) {
    if (run[0].kind() != run[width].kind()) continue;
    Progression progression(facts);
    size_t turns = 1;
    const auto continues = [&] {
      for (size_t i = 0; i < width; ++i) {
        if (!progression.matches(run[i], run[turns * width + i], static_cast<int>(turns)))
          return false;
      }
      return true;
    };
    while ((turns + 1) * width <= run.size() && continues()) ++turns;
    const auto loop = turns < 2
                          ? std::nullopt
                          : progression.as_loop({node.begin(), run[width].begin()},
                                                static_cast<int>(turns), out.fresh_variable());
    if (!loop) continue;
    Edit edit(node, *loop);
    for (size_t i = 1; i < turns * width; ++i) edit.remove(run[i]);
    out.add(std::move(edit));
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
     "make a loop of statements that differ by constant steps",
     {Kind::Assign, Kind::Compound, Kind::Perform, Kind::If},
     roll_into_loop,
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
