#pragma once

#include <utility>
#include <vector>

#include "analysis/facts.h"
#include "syntax/operators.h"

namespace tcart::analysis {

// Runs statements on how values move with time, in place of the values. `Domain` says what a Motion
// is, and by default one is still. It is told of each place where something has to be still, and of
// each that cannot be followed.
template <class Domain>
class TimeTracer {
 public:
  using Motion = typename Domain::Motion;
  using Motions = std::vector<Motion>;

  TimeTracer(const Facts& facts, Domain& domain)
      : variables(facts.variable_count()), facts_(facts), domain_(domain) {}

  Motions variables;

  void run(Ref statement) {
    if (domain_.has_given_up()) return;
    switch (statement.kind()) {
      case Kind::Block:
      case Kind::Do:
        for (const Ref inner : statement.children()) run(inner);
        return;
      case Kind::Assign:
      case Kind::Local:
        return assign(statement.children(0, statement.targets()),
                      statement.children(statement.targets()));
      case Kind::Compound: return store(statement[0], operation(statement));
      case Kind::Perform: evaluate(statement[0]); return;
      case Kind::If: return run_branches(statement);
      case Kind::Return:
        for (const Ref value : statement.children()) returned_ = returned_.joined(evaluate(value));
        [[fallthrough]];
      case Kind::Break: return leaving_.push_back(variables);
      case Kind::Goto:
      case Kind::Label: return domain_.lose_track();
      default: return run_loop(statement);
    }
  }

  Motion run_function(Ref function) {
    const Motion outer_result = std::exchange(returned_, {});
    const std::vector<Motions> outer_exits = std::exchange(leaving_, {});
    run(function.last());
    for (const Motions& exit : std::exchange(leaving_, outer_exits)) join(exit);
    return std::exchange(returned_, outer_result);
  }

 private:
  void join(const Motions& other) {
    for (size_t i = 0; i < other.size(); ++i) variables[i] = variables[i].joined(other[i]);
  }

  void require_still(Ref::Siblings expressions) {
    for (const Ref expression : expressions)
      domain_.require_still(expression, evaluate(expression));
  }

  void store(Ref target, const Motion& motion) {
    if (target.is(Kind::Variable)) {
      variables[target.id()] = motion;
    } else {
      domain_.lose_track();
    }
  }

  void assign(Ref::Siblings targets, Ref::Siblings values) {
    Motions given;
    Motion rest;
    for (const Ref value : values) {
      given.push_back(evaluate(value));
      rest = value.spreads() ? given.back() : Motion{};
    }
    size_t place = 0;
    for (const Ref target : targets) {
      store(target, place < given.size() ? given[place] : rest);
      ++place;
    }
  }

  void run_branches(Ref branch) {
    require_still(branch.children(0, 1));
    Motions other_way = variables;
    run(branch[1]);
    std::swap(variables, other_way);
    if (branch[2]) run(branch[2]);
    join(other_way);
  }

  void run_loop(Ref loop) {
    const int targets = loop.is(Kind::For) ? 1 : loop.is(Kind::ForIn) ? loop.targets() : 0;
    if (facts_.calls_unknown(loop)) domain_.lose_track();
    Motion count;
    if (loop.is(Kind::For)) {
      for (const Ref bound : loop.children(1, loop.count() - 1))
        count = count.joined(domain_.bound(evaluate(bound)));
    } else if (targets > 0) {
      require_still(loop.children(targets, loop.count() - 1));
    }
    const size_t earlier_exits = leaving_.size();
    for (bool changed = true; changed && !domain_.has_given_up();) {
      const Motions before = variables;
      for (const Ref name : loop.children(0, targets)) variables[name.id()] = count;
      for (const Ref part : loop.children(targets > 0 ? loop.count() - 1 : 0)) {
        if (part.is(Kind::Block)) {
          run(part);
        } else {
          domain_.require_still(part, evaluate(part));
          leaving_.push_back(variables);
        }
      }
      join(before);
      for (size_t i = 0; i < before.size(); ++i) variables[i].widen(before[i]);
      changed = variables != before;
    }
    for (size_t i = earlier_exits; i < leaving_.size(); ++i) join(leaving_[i]);
  }

  Motion evaluate(Ref expression) {
    switch (expression.kind()) {
      case Kind::Variable: return domain_.read(expression, variables[expression.id()]);
      case Kind::Function: return {};
      case Kind::Call: return call(expression);
      case Kind::Unary:
      case Kind::Binary: return operation(expression);
      default:
        if (expression.is(Kind::Method) || expression.is(Kind::Vararg)) domain_.lose_track();
        require_still(expression.children());
        return {};
    }
  }

  // Also takes a Compound.
  Motion operation(Ref node) {
    const Op op = node.op();
    if (op == Op::Negate) return domain_.negated(node, evaluate(node[0]));
    if (op == Op::And || op == Op::Or) {
      require_still(node.children(0, 1));
      const Motions cut_short = variables;
      require_still(node.children(1));
      join(cut_short);
      return {};
    }
    if (!syntax::is_arithmetic(op)) {
      require_still(node.children());
      return {};
    }
    const Motion left = evaluate(node[0]);
    const Motion right = evaluate(node[1]);
    return left.is_still() && right.is_still() ? Motion{} : domain_.calculated(node, left, right);
  }

  Motion call(Ref node) {
    require_still(node.children(0, 1));
    if (const Ref function =
            node[0].is(Kind::Builtin) ? Ref() : facts_.only_function(facts_.callee(node))) {
      assign(function.children(0, function.count() - 1), node.children(1));
      if (!facts_.is_reentrant(function)) return run_function(function);
      domain_.lose_track();
      return {};
    }
    facts_.for_each_target(node, [&](Ref target) {
      if (!target.is(Kind::Builtin) || target.builtin() == Builtin::Foreach) domain_.lose_track();
    });
    if (facts_.calls(node, Builtin::Flr) && node.count() == 2)
      return domain_.floored(evaluate(node[1]));
    for (const Ref argument : node.children(1)) domain_.pass(node, argument, evaluate(argument));
    return overlap(facts_.own_effects(node).senses, State::Clock) ? domain_.clock(node) : Motion{};
  }

  const Facts& facts_;
  Domain& domain_;
  std::vector<Motions> leaving_;  // At each way out of a loop or function, so far in this one.
  Motion returned_;
};

}  // namespace tcart::analysis
