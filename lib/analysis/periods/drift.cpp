#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "analysis/periods.h"
#include "analysis/periods/time_tracer.h"

namespace tcart::analysis {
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
  // What a turn of a loop has sped up, the next may speed up again.
  void widen(Drift before) {
    if (before.speed > 0 && speed > before.speed) speed = kUnbounded;
  }
  friend bool operator==(const Drift&, const Drift&) = default;
};
constexpr Drift kAny = {1, kUnbounded};

// Whatever steers a frame, or reaches a builtin, must be still.
class DriftDomain {
 public:
  using Motion = Drift;

  DriftDomain(const Facts& facts, Fix clock_step, double forgiven_speed)
      : facts_(facts), clock_step_(clock_step), forgiven_speed_(forgiven_speed) {}

  bool has_given_up() const { return !steady_; }
  void lose_track() { steady_ = false; }
  void require_still(Ref, Drift drift) { steady_ &= drift.is_still(); }
  void pass(Ref, Ref argument, Drift drift) {
    steady_ &= is_hidden(drift, facts_.demand(argument).bits);
  }
  static Drift read(Ref, Drift held) { return held; }
  static Drift floored(Drift drift) { return drift.unit % kOne == 0 ? drift : kAny; }
  Drift clock(Ref call) const {
    return facts_.builtin_called(call) ? Drift{clock_step_.bits, 1} : kAny;
  }

  Drift bound(Drift drift) {
    steady_ &= drift.is_still();
    return {};
  }

  Drift negated(Ref node, Drift drift) const {
    return overflowed(drift, Op::Subtract, Value::exactly({}), facts_.operand(node[0]));
  }

  Drift calculated(Ref node, Drift left, Drift right) const {
    const Op op = node.op();
    const Value a = facts_.operand(node[0]);
    const Value b = facts_.operand(node[1]);
    if (op == Op::Add || op == Op::Subtract)
      return overflowed({std::gcd(left.unit, right.unit), left.speed + right.speed}, op, a, b);
    if (right.is_still()) return beside_still(op, left, a, b);
    return left.is_still() && (op == Op::Multiply || op == Op::BitAnd)
               ? beside_still(op, right, b, a)
               : kAny;
  }

 private:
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

  static bool is_hidden(Drift drift, uint32_t seen_bits) {
    return drift.is_still() || (drift.unit & -drift.unit) > seen_bits;
  }

  Drift overflowed(Drift drift, Op op, const Value& a, const Value& b) const {
    if (!drift.is_still() && drift.speed > forgiven_speed_ && may_overflow(op, a, b))
      drift.unit = std::gcd(drift.unit, kLap);
    return drift;
  }

  const Facts& facts_;
  Fix clock_step_;
  double forgiven_speed_;  // What moves no faster is taken not to overflow.
  bool steady_ = true;
};

}  // namespace

Repeats prove_period(std::span<const Ref> frame, std::span<const VariableId> carried,
                     Fix clock_step, std::span<const Fix> carried_steps, const Facts& facts) {
  const auto holds = [&](double forgiven_speed) {
    DriftDomain domain(facts, clock_step, forgiven_speed);
    TimeTracer tracer(facts, domain);
    for (size_t i = 0; i < carried_steps.size(); ++i) {
      if (carried_steps[i] != 0_fx)
        tracer.variables[carried[i]] = {std::gcd(int64_t{carried_steps[i].bits}, kLap), kUnbounded};
    }
    const std::vector<Drift> assumed = tracer.variables;
    for (const Ref statement : frame) tracer.run(statement);
    return !domain.has_given_up() && std::ranges::all_of(carried, [&](VariableId id) {
      return tracer.variables[id].joined(assumed[id]).unit == assumed[id].unit;
    });
  };
  constexpr double kOverflowsInAnHour = 32768.0 / 3600;
  if (!holds(kOverflowsInAnHour)) return Repeats::Unknown;
  return holds(0) ? Repeats::Always : Repeats::BetweenOverflows;
}

}  // namespace tcart::analysis
