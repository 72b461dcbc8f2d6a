#include "minify/whole/drift.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "minify/rules/arithmetic.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

constexpr int64_t kLap = int64_t{1} << 32;
constexpr double kUnbounded = std::numeric_limits<double>::infinity();

// How a value differs from what it was at the same place a period ago.
struct Drift {
  int64_t unit = 0;  // In bits, the difference is a multiple of this. So 0 is none, and 1 is any.
  double speed = 0;  // It is at most this many of the clock's steps.

  bool is_still() const { return unit == 0; }
  Drift joined(Drift other) const {
    return {std::gcd(unit, other.unit), std::max(speed, other.speed)};
  }
  friend bool operator==(const Drift&, const Drift&) = default;
};
constexpr Drift kAny = {1, kUnbounded};

using Drifts = std::vector<Drift>;  // By variable.

void join(Drifts& drifts, const Drifts& other) {
  for (size_t i = 0; i < other.size(); ++i) drifts[i] = drifts[i].joined(other[i]);
}

// Follows one frame. Whatever steers it, or reaches a builtin, must be still.
class Tracer {
 public:
  Tracer(const Facts& facts, Fix clock_step, double forgiven_speed)
      : facts_(facts), clock_step_(clock_step), forgiven_speed_(forgiven_speed) {}

  bool holds(const FrameLoop& loop, std::span<const Fix> steps) {
    variables_.assign(facts_.variable_count(), {});
    for (size_t i = 0; i < steps.size(); ++i) {
      if (steps[i] != 0_fx)
        variables_[loop.carried[i]] = {std::gcd(int64_t{steps[i].bits}, kLap), kUnbounded};
    }
    const Drifts assumed = variables_;
    for (const Ref statement : loop.statements) run(statement);
    return steady_ && std::all_of(loop.carried.begin(), loop.carried.end(), [&](VariableId id) {
             return variables_[id].joined(assumed[id]).unit == assumed[id].unit;
           });
  }

 private:
  void require_still(Ref::Siblings expressions) {
    for (const Ref expression : expressions) steady_ &= evaluate(expression).is_still();
  }

  void run(Ref statement) {
    if (!steady_) return;
    switch (statement.kind()) {
      case Kind::Block:
      case Kind::Do:
        for (const Ref inner : statement.children()) run(inner);
        return;
      case Kind::Assign:
      case Kind::Local:
        return assign(statement.children(0, statement.targets()),
                      statement.children(statement.targets()));
      case Kind::Compound: variables_[statement[0].id()] = operation(statement); return;
      case Kind::Perform: evaluate(statement[0]); return;
      case Kind::If: return run_branches(statement);
      case Kind::Return:
        for (const Ref value : statement.children()) returned_ = returned_.joined(evaluate(value));
        [[fallthrough]];
      case Kind::Break: return leaving_.push_back(variables_);
      case Kind::Goto:
      case Kind::Label: steady_ = false; return;
      default: return run_loop(statement);
    }
  }

  void assign(Ref::Siblings targets, Ref::Siblings values) {
    Drifts given;
    Drift rest;
    for (const Ref value : values) {
      given.push_back(evaluate(value));
      rest = value.spreads() ? given.back() : Drift{};
    }
    size_t place = 0;
    for (const Ref target : targets) {
      if (target.is(Kind::Variable))
        variables_[target.id()] = place < given.size() ? given[place] : rest;
      steady_ &= target.is(Kind::Variable);
      ++place;
    }
  }

  void run_branches(Ref branch) {
    require_still(branch.children(0, 1));
    Drifts other_way = variables_;
    run(branch[1]);
    std::swap(variables_, other_way);
    if (branch[2]) run(branch[2]);
    join(variables_, other_way);
  }

  void run_loop(Ref loop) {
    const int targets = loop.is(Kind::For) ? 1 : loop.is(Kind::ForIn) ? loop.targets() : 0;
    steady_ &= !facts_.calls_unknown(loop);
    if (targets > 0) require_still(loop.children(targets, loop.count() - 1));
    const size_t earlier_exits = leaving_.size();
    for (bool changed = true; changed && steady_;) {
      const Drifts before = variables_;
      for (const Ref name : loop.children(0, targets)) variables_[name.id()] = {};
      for (const Ref part : targets > 0 ? only(loop.last()) : loop.children()) {
        part.is(Kind::Block) ? run(part) : require_still(only(part));
        if (!part.is(Kind::Block)) leaving_.push_back(variables_);
      }
      join(variables_, before);
      for (size_t i = 0; i < before.size(); ++i) {
        if (before[i].speed > 0 && variables_[i].speed > before[i].speed)
          variables_[i].speed = kUnbounded;
      }
      changed = variables_ != before;
    }
    for (size_t i = earlier_exits; i < leaving_.size(); ++i) join(variables_, leaving_[i]);
  }

  Drift evaluate(Ref expression) {
    switch (expression.kind()) {
      case Kind::Variable: return variables_[expression.id()];
      case Kind::Function: return {};
      case Kind::Call: return call(expression);
      case Kind::Unary:
      case Kind::Binary: return operation(expression);
      default:
        steady_ &= !expression.is(Kind::Method) && !expression.is(Kind::Vararg);
        require_still(expression.children());
        return {};
    }
  }

  // Also takes a Compound.
  Drift operation(Ref node) {
    const Op op = node.op();
    if (op == Op::Negate)
      return overflowed(evaluate(node[0]), Op::Subtract, Value::exactly({}),
                        facts_.operand(node[0]));
    if (op == Op::And || op == Op::Or) {
      require_still(node.children(0, 1));
      const Drifts cut_short = variables_;
      require_still(node.children(1));
      join(variables_, cut_short);
      return {};
    }
    if (!syntax::is_arithmetic(op)) {
      require_still(node.children());
      return {};
    }
    const Drift left = evaluate(node[0]);
    const Drift right = evaluate(node[1]);
    const Value a = facts_.operand(node[0]);
    const Value b = facts_.operand(node[1]);
    if (left.is_still() && right.is_still()) return {};
    if (op == Op::Add || op == Op::Subtract)
      return overflowed({std::gcd(left.unit, right.unit), left.speed + right.speed}, op, a, b);
    if (right.is_still()) return beside_still(op, left, a, b);
    return left.is_still() && (op == Op::Multiply || op == Op::BitAnd)
               ? beside_still(op, right, b, a)
               : kAny;
  }

  Drift beside_still(Op op, Drift drift, const Value& moving, const Value& still) const {
    const auto constant = still.constant();
    const int shift = constant ? constant->floor() : -1;
    switch (op) {
      case Op::Multiply: return product(drift, moving, still);
      case Op::ShiftLeft:
      case Op::ShiftRight:
        if (shift < 0 || shift > 14) return kAny;
        return product(drift, moving,
                       Value::exactly({op == Op::ShiftLeft ? 0x10000 << shift : 0x10000 >> shift}));
      case Op::Divide:
      case Op::FloorDivide: {
        // Division rounds toward zero, so the sign must not change.
        if (!constant || (moving.least < 0 && moving.most > 0) ||
            may_overflow(Op::Divide, moving, still))
          return kAny;
        const Drift quotient = scaled(drift, kOne, std::abs(int64_t{constant->bits}));
        return op == Op::Divide ? quotient : floored(quotient);
      }
      case Op::Modulo:
        return constant && constant->bits > 0 && drift.unit % constant->bits == 0 ? Drift{} : kAny;
      case Op::BitAnd: return constant && is_hidden(drift, constant->raw()) ? Drift{} : kAny;
      default: return kAny;
    }
  }

  Drift product(Drift drift, const Value& moving, const Value& factor) const {
    const auto constant = factor.constant();
    Drift result = scaled(drift,
                          constant ? std::abs(int64_t{constant->bits})
                                   : int64_t{1} << std::min<int>(factor.zeros, 30),
                          kOne);
    if (result != kAny && !constant)
      result.speed = drift.speed * std::max(-1.0 * factor.least, 1.0 * factor.most) / kOne;
    return overflowed(result, Op::Multiply, moving, factor);
  }

  static Drift scaled(Drift drift, int64_t above, int64_t below) {
    if (above == 0) return {};
    if (drift.unit > std::numeric_limits<int64_t>::max() / above || drift.unit * above % below != 0)
      return kAny;
    return {drift.unit * above / below,
            drift.speed * static_cast<double>(above) / static_cast<double>(below)};
  }

  static Drift floored(Drift drift) { return drift.unit % kOne == 0 ? drift : kAny; }
  static bool is_hidden(Drift drift, uint32_t seen_bits) {
    return drift.is_still() || (drift.unit & -drift.unit) > seen_bits;
  }

  Drift overflowed(Drift drift, Op op, const Value& a, const Value& b) const {
    if (!drift.is_still() && drift.speed > forgiven_speed_ && may_overflow(op, a, b))
      drift.unit = std::gcd(drift.unit, kLap);
    return drift;
  }

  Drift call(Ref node) {
    if (const Ref function =
            node[0].is(Kind::Builtin) ? Ref() : facts_.only_function(facts_.callee(node)))
      return enter(function, node);
    facts_.for_each_target(node, [&](Ref target) {
      steady_ &= target.is(Kind::Builtin) && target.builtin() != Builtin::Foreach;
    });
    require_still(node.children(0, 1));
    if (facts_.calls(node, Builtin::Flr) && node.count() == 2) return floored(evaluate(node[1]));
    for (const Ref argument : node.children(1))
      steady_ &= is_hidden(evaluate(argument), facts_.demand(argument).bits);
    if (!overlap(facts_.own_effects(node).senses, State::Clock)) return {};
    return facts_.builtin_called(node) ? Drift{clock_step_.bits, 1} : kAny;
  }

  Drift enter(Ref function, Ref node) {
    steady_ &= !facts_.is_reentrant(function);
    require_still(node.children(0, 1));
    assign(function.children(0, function.count() - 1), node.children(1));
    const Drift outer_result = std::exchange(returned_, {});
    const std::vector<Drifts> outer_exits = std::exchange(leaving_, {});
    run(function.last());
    for (const Drifts& exit : std::exchange(leaving_, outer_exits)) join(variables_, exit);
    return std::exchange(returned_, outer_result);
  }

  const Facts& facts_;
  Fix clock_step_;
  double forgiven_speed_;  // What moves no faster is taken not to overflow.
  Drifts variables_;
  std::vector<Drifts> leaving_;  // At each way out of a loop or function, so far in this one.
  Drift returned_;
  bool steady_ = true;
};

}  // namespace

Repeats prove_period(const FrameLoop& loop, Fix clock_step, std::span<const Fix> carried_steps,
                     const Facts& facts) {
  constexpr double kOverflowsInAnHour = 32768.0 / 3600;
  if (!Tracer(facts, clock_step, kOverflowsInAnHour).holds(loop, carried_steps))
    return Repeats::Unknown;
  return Tracer(facts, clock_step, 0).holds(loop, carried_steps) ? Repeats::Always
                                                                 : Repeats::BetweenOverflows;
}

}  // namespace tcart::minify
