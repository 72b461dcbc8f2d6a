#include "minify/load.h"

#include <algorithm>

#include "lower/costs.h"

namespace tcart::minify {
namespace {

using lower::kCheapCycles;
using lower::kUsualCycles;

constexpr double kUnknownTrips = 8;
constexpr int kPrintedByteCycles = 4;

class LoadMeter {
 public:
  LoadMeter(const Facts& facts, const Frequencies& measured) : facts_(facts), measured_(measured) {}

  Load program() const {
    Load load;
    for (const Ref statement : facts_.root().children()) {
      const bool setup = facts_.runs_once(statement) && !flips(statement);
      (setup ? load.setup : load.frame) += cycles(statement, 1, !setup);
    }
    for (const Ref function : facts_.functions()) load.frame += block(function.last(), 1, true);
    return load;
  }

  double once(Ref statement) const { return cycles(statement, 1, false); }

 private:
  bool flips(Ref part) const { return overlap(facts_.effects(part).changes, State::Clock); }

  double trips(Ref loop) const {
    if (flips(loop)) return 1;
    if (!loop.is(Kind::For)) return kUnknownTrips;
    const auto first = facts_.value(loop[1]).constant();
    const auto last = facts_.value(loop[2]).constant();
    const auto step = loop.count() == 5 ? facts_.value(loop[3]).constant() : 1_fx;
    if (!first || !last || !step || step->bits == 0) return 1;
    return std::max(0.0, (last->to_double() - first->to_double()) / step->to_double() + 1);
  }

  double block(Ref statements, double times, bool trust_measured) const {
    const bool counted =
        facts_.parent(statements).is(Kind::For) && trips(facts_.parent(statements)) > 1;
    for (const Ref statement : statements.children()) {
      const auto seen = measured_.find(statement->origin);
      if (!trust_measured || counted || statement.is_loop() || seen == measured_.end()) continue;
      times = std::max(times, seen->second);
    }
    double total = 0;
    for (const Ref statement : statements.children())
      total += cycles(statement, times, trust_measured);
    return total;
  }

  double cycles(Ref statement, double times, bool trust_measured) const {
    double total = statement.is(Kind::Label) ? 0 : times * kCheapCycles;
    for (const Ref part : statement.children()) {
      if (!part.is(Kind::Block)) {
        total += times * work(part) * (facts_.role(part) == Role::Update ? 2 : 1);
        continue;
      }
      const double turns = statement.is_loop() ? times * trips(statement) : times;
      total += block(part, turns, trust_measured) + turns * kUsualCycles;
    }
    return total;
  }

  int work(Ref expression) const {
    int total = 0;
    switch (expression.kind()) {
      case Kind::Function: return kUsualCycles;
      case Kind::Variable: return facts_.is_local(expression.id()) ? 0 : kUsualCycles;
      case Kind::Number: return expression->form != 0 ? kUsualCycles : 0;
      case Kind::Builtin:
        return signature_of(expression.builtin()).is_local ? kCheapCycles : kUsualCycles;
      case Kind::Unary:
      case Kind::Binary:
        total = lower::operator_cycles(expression.op());
        if (expression.is(Op::Power)) total += expression[1].is(2_fx) ? 18 : 60;
        if (expression.is(Op::Divide) || expression.is(Op::FloorDivide) ||
            expression.is(Op::Modulo))
          total += kUsualCycles;
        break;
      case Kind::Call:
      case Kind::Method: {
        const auto builtin = facts_.builtin_called(expression);
        total = builtin ? kUsualCycles + signature_of(*builtin).cost.least : 6;
        if (builtin == Builtin::Print && expression[1].is(Kind::String))
          total += kPrintedByteCycles *
                   static_cast<int>(facts_.symbols.text(expression[1].id()).bytes.size());
        for (const Ref argument : expression.children(1)) {
          if (argument.is_leaf() && work(argument) == 0) total += kCheapCycles;
        }
        break;
      }
      default: total = expression.is_leaf() ? 0 : kUsualCycles;
    }
    for (const Ref part : expression.children()) total += work(part);
    return total;
  }

  const Facts& facts_;
  const Frequencies& measured_;
};

}  // namespace

Load estimate_load(const Facts& facts, const Frequencies& measured) {
  return LoadMeter(facts, measured).program();
}

double estimate_cycles(Ref statement, const Facts& facts) {
  const Frequencies none;
  return LoadMeter(facts, none).once(statement);
}

}  // namespace tcart::minify
