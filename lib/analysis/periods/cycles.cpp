#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

#include "analysis/periods.h"
#include "analysis/periods/time_tracer.h"

namespace tcart::analysis {
namespace {

// Time is followed round this many frames.
constexpr int kTracedFrames = 3;
constexpr int kMostTracedStatements = 20'000;
constexpr size_t kMostTerms = 16;
constexpr size_t kMostKnobsInTerm = 4;
constexpr size_t kMostFindings = 256;
constexpr int kDeepestConstant = 6;
constexpr double kColours = 16;
// With its second colour, for a fill pattern.
constexpr double kColourPairs = 256;

template <class Item>
void add_new(std::vector<Item>& items, const Item& item, size_t most) {
  if (items.size() < most && std::ranges::find(items, item) == items.end()) items.push_back(item);
}

// One part of a sum that grows with time, by `rate` a second if every knob were 1. Direction does
// not affect a period, so signs are dropped.
struct Term {
  double rate;
  std::vector<int> knobs;

  friend bool operator==(const Term&, const Term&) = default;
};

struct Growth {
  std::vector<Term> terms;

  bool is_still() const { return terms.empty(); }
  Growth joined(const Growth& other) const {
    Growth sum = *this;
    for (const Term& term : other.terms) add_new(sum.terms, term, kMostTerms);
    return sum;
  }
  // A loop may scale it again in each turn, which no knob can follow.
  void widen(const Growth& before) {
    if (!before.is_still()) *this = before;
  }
  friend bool operator==(const Growth&, const Growth&) = default;
};

// Takes what it cannot follow to be still, and notes where.
class GrowthDomain {
 public:
  using Motion = Growth;

  GrowthDomain(const Facts& facts, int fps) : facts_(facts), counters_(facts.variable_count()) {
    for (const Ref node : facts.root().nodes()) {
      if (node.is(Kind::Compound) || node.is(Kind::Assign)) look_for_counter(node, fps);
      if (!node.is(Kind::Call) || is_start_up(node)) continue;
      if (facts.calls(node, Builtin::Rnd)) note(Obstacle::Random, node);
      if (facts.calls(node, Builtin::Srand)) seeds_every_frame_ |= is_fixed_seed(node);
      if (facts.calls(node, Builtin::Stat) &&
          facts.value(node[node.count() - 1]).within(80_fx, 95_fx))
        note(Obstacle::Outside, node);
    }
  }

  Timing result() {
    std::erase_if(timing_.obstacles, [&](const Finding& finding) {
      return seeds_every_frame_ && finding.obstacle == Obstacle::Random;
    });
    std::ranges::stable_sort(timing_.obstacles, {}, &Finding::obstacle);
    return std::move(timing_);
  }

  bool has_given_up() { return ++statements_ > kMostTracedStatements; }
  static void lose_track() {}
  static Growth bound(const Growth& growth) { return growth; }
  static Growth negated(Ref, const Growth& growth) { return growth; }
  static Growth floored(const Growth& growth) { return growth; }
  Growth read(Ref variable, const Growth& held) const {
    return counters_[variable.id()].joined(held);
  }

  Growth clock(Ref call) const {
    const bool tells_time = facts_.builtin_called(call) && call.count() == 1;
    return tells_time ? Growth{{{1, {}}}} : Growth{};
  }

  void require_still(Ref expression, const Growth& growth) {
    if (!growth.is_still()) note(Obstacle::Endless, expression);
  }

  void pass(Ref call, Ref argument, const Growth& growth) {
    if (growth.is_still()) return;
    if (facts_.calls(call, Builtin::Sin) || facts_.calls(call, Builtin::Cos))
      return wrap(call, growth, 1, true);
    const double modulus = modulus_of(facts_.demand(argument).bits);
    wrap(argument, growth, std::min(modulus, kColours), false);
    if (modulus > kColourPairs) note(Obstacle::Endless, argument);
  }

  Growth calculated(Ref node, const Growth& left, const Growth& right) {
    const Op op = node.op();
    if (op == Op::Add || op == Op::Subtract) return left.joined(right);
    if (left.is_still() && op == Op::Multiply)
      return scaled(right, node[0], Knob::Role::LeftFactor, node);
    if (left.is_still() && op == Op::BitAnd) return wrapped(node, right, node[0]);
    const std::optional<Fix> amount = facts_.operand(node[1]).constant();
    if (right.is_still()) {
      if (op == Op::Multiply) return scaled(left, node[1], Knob::Role::RightFactor, node);
      if (op == Op::Divide || op == Op::FloorDivide)
        return scaled(left, node[1], Knob::Role::Divisor, node);
      if (op == Op::Modulo || op == Op::BitAnd) return wrapped(node, left, node[1]);
      if (amount && (op == Op::ShiftLeft || op == Op::ShiftRight)) {
        const int places = std::clamp(amount->floor(), -16, 16);
        return faster(left, std::ldexp(1.0, op == Op::ShiftLeft ? places : -places));
      }
    }
    // These keep the periods of their bits.
    if (op == Op::BitOr || op == Op::BitXor) return left.joined(right);
    note(Obstacle::Uneven, node);
    return {};
  }

 private:
  void note(Obstacle obstacle, Ref place) {
    add_new(timing_.obstacles, {obstacle, place}, kMostFindings);
  }

  bool is_start_up(Ref node) const {
    const Ref definition = facts_.parent(facts_.function_of(node));
    return facts_.runs_once(facts_.statement_of(node)) ||
           (definition.is(Kind::Assign) && definition[0].is(Kind::Variable) &&
            facts_.symbols.variable(definition[0].id()).name == "_init");
  }

  bool is_conditional(Ref node) const {
    return facts_.parent(facts_.parent(facts_.statement_of(node))).is(Kind::If);
  }

  bool is_fixed_seed(Ref call) const {
    return !is_conditional(call) && (!call[1] || facts_.value(call[1]).constant());
  }

  // Whether each frame gives it a value of its own, so that adding to it counts nothing.
  bool is_set_afresh(VariableId id) const {
    return std::ranges::any_of(facts_.occurrences(id), [&](Ref target) {
      if (facts_.role(target) != Role::Write && facts_.role(target) != Role::Declare) return false;
      const Ref value = facts_.assigned_value(target);
      return !is_start_up(target) && !is_conditional(target) && !(value && mentions(value, id));
    });
  }

  // `v+=step`, or `v=v+step`.
  void look_for_counter(Ref statement, int fps) {
    const Ref target = statement[0];
    const Ref sum = statement.is(Kind::Compound) ? statement : statement[statement.targets()];
    if (!sum || !(sum.is(Kind::Compound) || sum.is(Kind::Binary)) ||
        (sum.op() != Op::Add && sum.op() != Op::Subtract) || !same(sum[0], target) ||
        is_start_up(statement) || (target.is(Kind::Variable) && is_set_afresh(target.id()))) {
      return;
    }
    if (!target.is(Kind::Variable) || !facts_.operand(sum[1]).constant())
      return note(Obstacle::Carried, statement);
    Growth growth = {{{static_cast<double>(fps), {}}}};
    if (!sum[1].is(1_fx)) growth = scaled(growth, sum[1], Knob::Role::Multiplier, statement);
    counters_[target.id()] = counters_[target.id()].joined(growth);
  }

  static Growth faster(Growth growth, double factor) {
    for (Term& term : growth.terms) term.rate *= factor;
    return factor == 0 ? Growth{} : growth;
  }

  Growth turned(Growth growth, Ref number, Knob::Role role, Ref context) {
    const auto [entry, added] =
        knob_of_.try_emplace(number, static_cast<int>(timing_.knobs.size()));
    if (added) timing_.knobs.push_back({number, context.contains(number) ? context : number, role});
    std::erase_if(growth.terms,
                  [](const Term& term) { return term.knobs.size() == kMostKnobsInTerm; });
    for (Term& term : growth.terms) term.knobs.push_back(entry->second);
    return growth;
  }

  // Looks for knobs through products, and through variables that are set only once.
  Growth scaled(const Growth& growth, Ref factor, Knob::Role role, Ref context, int depth = 0) {
    const bool divides = role == Knob::Role::Divisor;
    const Knob::Role inner = divides ? role : Knob::Role::Multiplier;
    if (factor.is(Kind::Number) && factor->form == 0 && factor.number() != 0_fx)
      return turned(growth, factor, factor.number() > 0_fx ? role : inner, context);
    if (depth < kDeepestConstant) {
      if (factor.is(Op::Negate)) return scaled(growth, factor[0], inner, context, depth + 1);
      if (factor.is(Op::Multiply) || factor.is(Op::Divide)) {
        const Knob::Role inverse = divides ? Knob::Role::Multiplier : Knob::Role::Divisor;
        const Growth part =
            factor[0].is(1_fx) ? growth : scaled(growth, factor[0], inner, context, depth + 1);
        return scaled(part, factor[1], factor.is(Op::Divide) ? inverse : inner, context, depth + 1);
      }
      if (factor.is(Kind::Variable) && facts_.usage(factor.id()).writes == 1) {
        const Ref value = facts_.assigned_value(facts_.usage(factor.id()).definition);
        if (value) return scaled(growth, value, inner, context, depth + 1);
      }
    }
    const Value value = facts_.operand(factor);
    if (const std::optional<Fix> constant = value.constant()) {
      const double size = std::abs(constant->to_double());
      return faster(growth, divides && size > 0 ? 1 / size : size);
    }
    // A whole multiple comes round when the rest does.
    if (divides || !value.is_whole()) note(Obstacle::UnknownPace, context);
    return growth;
  }

  // Some bits repeat with the highest of them.
  static double modulus_of(uint32_t bits) {
    return std::ldexp(1.0, static_cast<int>(std::bit_width(bits)) - kFractionBits);
  }

  Growth wrapped(Ref node, const Growth& growth, Ref operand) {
    const std::optional<Fix> constant = facts_.operand(operand).constant();
    if (!constant) note(Obstacle::UnknownPeriod, node);
    if (!constant || *constant == 0_fx) return {};
    // A mask that keeps the high bits only rounds.
    if (node.op() == Op::BitAnd && *constant < 0_fx) return growth;
    wrap(node, growth,
         node.op() == Op::Modulo ? std::abs(constant->to_double()) : modulus_of(constant->raw()),
         true);
    return {};
  }

  void wrap(Ref place, const Growth& growth, double modulus, bool certain) {
    for (const Term& term : growth.terms) {
      const Cycle cycle = {term.rate / modulus, term.knobs, certain, place};
      const auto is_alike = [&](const Cycle& other) {
        return other.rounds_per_second == cycle.rounds_per_second && other.knobs == cycle.knobs &&
               other.certain == certain;
      };
      if (timing_.cycles.size() < kMostFindings && std::ranges::none_of(timing_.cycles, is_alike))
        timing_.cycles.push_back(cycle);
    }
  }

  const Facts& facts_;
  std::vector<Growth> counters_;  // By variable.
  std::map<Ref, int> knob_of_;
  int statements_ = 0;
  bool seeds_every_frame_ = false;
  Timing timing_;
};

}  // namespace

// Any function may be a callback, so each is run too, on the arguments that it was last given.
Timing find_timing(const Facts& facts, int fps) {
  GrowthDomain domain(facts, fps);
  TimeTracer tracer(facts, domain);
  for (int frame = 0; frame < kTracedFrames; ++frame) {
    for (const Ref statement : facts.root().children()) {
      if (frame == 0 || !facts.runs_once(statement)) tracer.run(statement);
    }
    for (const Ref function : facts.functions()) tracer.run_function(function);
  }
  return domain.result();
}

}  // namespace tcart::analysis
