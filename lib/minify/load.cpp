#include "minify/load.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "lower/costs.h"
#include "minify/rules/offsets.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using lower::kCheapCycles;
using lower::kUsualCycles;

// Enough that what is added inside a loop outweighs whatever is saved outside it.
constexpr double kManyTurns = 256;
constexpr double kNoBound = std::numeric_limits<double>::infinity();

bool passes_time(Ref loop, const Facts& facts) {
  return !facts.symbols.flipless && overlap(facts.effects(loop).changes, State::Clock);
}

Value step_of_count(Ref loop, const Facts& facts) {
  return loop.count() == 5 ? facts.operand(loop[3]) : Value::exactly(1_fx);
}

std::optional<double> fixed_turns(Ref loop, const Facts& facts) {
  if (!loop.is(Kind::For)) return {};
  const auto first = facts.value(loop[1]).constant();
  const auto last = facts.value(loop[2]).constant();
  const auto step = step_of_count(loop, facts).constant();
  if (!first || !last || !step || step->bits == 0) return {};
  return std::max(0.0,
                  std::floor((last->to_double() - first->to_double()) / step->to_double()) + 1);
}

// Whether anything but the set-up may add to the list.
bool may_grow(Ref list, const Facts& facts) {
  const Sites tables = facts.value(list).tables;
  for (const Ref part : facts.root().nodes()) {
    const bool stores = part.is(Kind::Index) && facts.role(part) == Role::Write &&
                        !part[1].is(Kind::Key) && !part[1].is(Kind::Number);
    const Ref grown = stores ? part[0] : facts.calls(part, Builtin::Add) ? part[1] : Ref();
    if (grown && (facts.value(grown).tables & tables) != 0 && !facts.is_setup_only(part))
      return true;
  }
  return (tables & facts.escaped().tables) != 0;
}

// Whether it is the same in every frame.
bool is_settled(Ref part, const Facts& facts) {
  if (part.is(Op::Length)) return !may_grow(part[0], facts);
  if (part.is(Kind::Variable)) {
    const std::span<const Ref> names = facts.occurrences(part.id());
    return facts.value(part).constant() || std::all_of(names.begin(), names.end(), [&](Ref name) {
             return facts.is_read(name) || facts.is_setup_only(name);
           });
  }
  for (const Ref child : part.children()) {
    if (!is_settled(child, facts)) return false;
  }
  return facts.own_effects(part).depends_on_nothing();
}

// A count that is settled goes for 1, since the trials have seen what it is.
double most_turns(Ref loop, const Facts& facts) {
  if (const Ref walk = facts.walked_by(loop)) return may_grow(walk[1], facts) ? kNoBound : 1;
  if (!loop.is(Kind::For)) return kNoBound;
  if (const auto fixed = fixed_turns(loop, facts)) return *fixed;
  if (is_settled(loop[1], facts) && is_settled(loop[2], facts) &&
      (loop.count() == 4 || is_settled(loop[3], facts)))
    return 1;
  const Value step = step_of_count(loop, facts);
  if (step.types == 0 || (step.least <= 0 && step.most >= 0)) return kNoBound;
  const bool rises = step.least > 0;
  const Ref low = loop[rises ? 1 : 2];
  const Ref high = loop[rises ? 2 : 1];
  const auto varying_part = [&](Ref sum) {
    return offset_by(sum, -constant_part(sum, facts), facts);
  };
  const double span =
      same(varying_part(low).root(), varying_part(high).root())
          ? (constant_part(high, facts) - constant_part(low, facts)).bits
          : static_cast<double>(facts.operand(high).most) - facts.operand(low).least;
  return std::max(0.0, span / (rises ? step.least : -static_cast<double>(step.most)) + 1);
}

// Whether a loop can come to take much longer than it was seen to.
bool may_lengthen(Ref loop, const Facts& facts) {
  // A quarter of a frame at 60 fps.
  constexpr double kHarmlessCycles = 35'000;
  // What a turn is taken to spend in functions and on pixels: enough to fill the screen.
  constexpr double kUncountedCycles = 2048;
  const double turns = most_turns(loop, facts);
  if (turns <= 1 || fixed_turns(loop, facts) || passes_time(loop, facts)) return false;
  const Effects effects = facts.effects(loop);
  const bool hides_work = effects.calls != 0 || overlap(effects.changes, State::Screen);
  return most_cycles(loop, facts) + (hides_work ? turns * kUncountedCycles : 0) > kHarmlessCycles;
}

// A print at the cursor scrolls the screen until the cursor is on it, which can take a whole frame.
bool may_scroll_further(const Facts& facts) {
  for (const Ref call : facts.root().nodes()) {
    const bool moves = facts.calls(call, Builtin::Camera) || facts.calls(call, Builtin::Cursor);
    if (moves && call.count() > 2 && !facts.is_setup_only(call) && !is_settled(call[2], facts))
      return true;
  }
  return false;
}

// Follows the instructions of PICO-8's Lua, in which a local or a literal is an operand for free.
class CycleCounter {
 public:
  explicit CycleCounter(const Facts& facts) : facts_(facts) {}

  // Of what a statement does itself, without its blocks.
  int head(Ref statement) const {
    int total = 0;
    for (const Ref part : statement.children()) {
      if (!part.is(Kind::Block))
        total += operand(part) * (facts_.role(part) == Role::Update ? 2 : 1);
    }
    switch (statement.kind()) {
      case Kind::Compound: return total + operation(statement);
      case Kind::Assign:
      case Kind::Local: return total == 0 ? kCheapCycles : total;
      case Kind::For: return total + 3 * kCheapCycles + kUsualCycles;
      case Kind::If: return total + (is_test(statement[0]) ? 0 : kUsualCycles);
      case Kind::Goto:
      case Kind::Return:
      case Kind::Break: return total + kUsualCycles;
      default: return total;
    }
  }

  // What each turn of a loop adds to its body.
  int turn(Ref loop) const {
    constexpr int kIteratorCycles = 14;
    return loop.is(Kind::For)     ? kUsualCycles
           : loop.is(Kind::ForIn) ? kIteratorCycles
                                  : kUsualCycles + head(loop);
  }

 private:
  int loaded(Ref expression) const { return std::max(operand(expression), kCheapCycles); }

  static bool is_test(Ref part) {
    return part.is(Op::And) || part.is(Op::Or) || part.is(Op::Not) ||
           (part.is(Kind::Binary) && syntax::is_comparison(part.op()));
  }

  static int operation(Ref part) {
    constexpr int kSquareCycles = 18;
    constexpr int kRootCycles = 34;
    constexpr int kPowerCycles = 60;
    const Op op = part.op();
    if (op == Op::Power)
      return part[1].is(2_fx)            ? kSquareCycles
             : part[1].is(Fix{kOne / 2}) ? kRootCycles
                                         : kPowerCycles;
    if (op == Op::And || op == Op::Or) return is_test(part[0]) ? kCheapCycles : kUsualCycles;
    return lower::operator_cycles(op);
  }

  int call(Ref part) const {
    constexpr int kPrintedByteCycles = 4;
    constexpr int kFunctionCycles = 4;
    int total = kUsualCycles;
    for (const Ref argument : part.children()) total += loaded(argument);
    const auto builtin = facts_.builtin_called(part);
    if (!builtin) return total + kFunctionCycles;
    if (builtin == Builtin::Print && part[1].is(Kind::String)) {
      total +=
          kPrintedByteCycles * static_cast<int>(facts_.symbols.text(part[1].id()).bytes.size());
    }
    // Its least is for a number below 1.
    constexpr int kUsualRootCycles = 28;
    if (builtin == Builtin::Sqrt) return total + kUsualRootCycles;
    const Signature& signature = signature_of(*builtin);
    return total + signature.cost.least - signature.refund(part.count() - 1);
  }

  int operand(Ref part) const {
    switch (part.kind()) {
      case Kind::Function: return kUsualCycles;
      case Kind::Number: return part->form != 0 ? kUsualCycles : 0;
      case Kind::Variable: {
        const Ref declaration = facts_.usage(part.id()).declaration;
        const bool own = declaration && facts_.function_of(declaration) == facts_.function_of(part);
        return own ? 0 : kUsualCycles;
      }
      case Kind::Builtin:
        return signature_of(part.builtin()).is_local && facts_.function_of(part) == facts_.root()
                   ? kCheapCycles
                   : kUsualCycles;
      case Kind::Call:
      case Kind::Method: return call(part);
      default: break;
    }
    int total = part.is(Kind::Unary) || part.is(Kind::Binary) ? operation(part)
                : part.is_leaf()                              ? 0
                                                              : kUsualCycles;
    for (const Ref child : part.children()) total += operand(child);
    return total;
  }

  const Facts& facts_;
};

class LoadMeter {
 public:
  LoadMeter(const Facts& facts, const Frequencies& frequencies)
      : facts_(facts),
        frequencies_(frequencies),
        count_(facts),
        entries_(facts.functions().size()) {}

  Load program() {
    Load load;
    for (const Ref statement : facts_.root().children()) {
      if (facts_.runs_once(statement) && !passes_time(statement, facts_) &&
          !is_main_loop(statement)) {
        load.setup += cycles(statement, 1, false);
      } else {
        const bool repeats = !facts_.runs_once(statement);
        load.frame += cycles(statement, repeats ? root_times() : 1, true);
      }
    }
    // Callers mostly come after the functions that they call.
    for (size_t i = entries_.size(); i-- > 0;)
      load.frame += block(facts_.functions()[i].last(), std::max(entries_[i], 1.0), true);
    return load;
  }

 private:
  bool is_main_loop(Ref statement) const { return facts_.symbols.flipless && statement.is_loop(); }

  // The most often that any of its simple statements was seen to run in a frame.
  std::optional<double> seen_times(Ref statements, bool only_repeated) const {
    std::optional<double> most;
    for (const Ref statement : statements.children()) {
      const auto seen = frequencies_.measured.find(statement->origin);
      if (statement.is_loop() || seen == frequencies_.measured.end()) continue;
      if (!only_repeated || !facts_.runs_once(statement))
        most = std::max(most.value_or(0), seen->second);
    }
    return most;
  }

  double root_times() {
    if (!root_times_) root_times_ = seen_times(facts_.root(), true).value_or(1);
    return frequencies_.typical ? *root_times_ : std::max(*root_times_, 1.0);
  }

  double block(Ref statements, double times, bool watched) {
    const bool counted = fixed_turns(facts_.parent(statements), facts_).has_value();
    if (const auto seen = watched && !counted ? seen_times(statements, false) : std::nullopt)
      times = frequencies_.typical && (times <= 1 || !facts_.parent(statements).is(Kind::Function))
                  ? *seen
                  : std::max(times, *seen);
    double total =
        facts_.parent(statements).is_loop() ? times * count_.turn(facts_.parent(statements)) : 0;
    for (const Ref statement : statements.children()) total += cycles(statement, times, watched);
    return total;
  }

  double unfixed_turns(Ref loop) const {
    return frequencies_.growing.contains(loop->origin) ? kManyTurns : 1;
  }

  void note_calls(Ref part, double times) {
    const Ref function = part.is_call() ? facts_.only_function(facts_.callee(part)) : Ref();
    if (function) entries_[facts_.function_index(function)] += times;
    if (facts_.calls(part, Builtin::Foreach) && part.count() > 2) {
      if (const Ref visitor = facts_.only_function(facts_.value(part[2])))
        entries_[facts_.function_index(visitor)] += times * unfixed_turns(part);
    }
    for (const Ref child : part.children()) {
      if (!child.is(Kind::Block)) note_calls(child, times);
    }
  }

  double cycles(Ref statement, double times, bool watched) {
    double total = times * count_.head(statement);
    if (watched && facts_.effects(statement).calls != 0) note_calls(statement, times);
    if (statement.is_loop() && !passes_time(statement, facts_))
      times *= fixed_turns(statement, facts_).value_or(unfixed_turns(statement));
    for (const Ref part : statement.children()) {
      if (part.is(Kind::Block)) total += block(part, times, watched);
    }
    return total;
  }

  const Facts& facts_;
  const Frequencies& frequencies_;
  CycleCounter count_;
  std::vector<double> entries_;  // How often a frame calls each function.
  std::optional<double> root_times_;
};

}  // namespace

Load estimate_load(const Facts& facts, const Frequencies& frequencies) {
  return LoadMeter(facts, frequencies).program();
}

double most_cycles(Ref statement, const Facts& facts) {
  const CycleCounter count(facts);
  double inner = statement.is_loop() ? count.turn(statement) : 0;
  for (const Ref part : statement.children()) {
    if (!part.is(Kind::Block)) continue;
    for (const Ref each : part.children()) inner += most_cycles(each, facts);
  }
  const double turns = statement.is_loop() ? most_turns(statement, facts) : 1;
  return count.head(statement) + (turns == 0 ? 0 : turns * inner);
}

std::vector<Ref> unbounded_work(const Facts& facts) {
  std::vector<Ref> found;
  for (const Ref part : facts.root().nodes()) {
    if (part.is(Kind::Function) && facts.is_recursive(part)) found.push_back(part);
    const bool visits = facts.calls(part, Builtin::Foreach) && part.count() > 1;
    if ((!visits && !part.is_loop()) || facts.is_setup_only(part)) continue;
    if (visits ? may_grow(part[1], facts) : may_lengthen(part, facts)) found.push_back(part);
  }
  if (!may_scroll_further(facts)) return found;
  for (const Ref print : facts.hardware().cursor_readers) {
    if (print.count() < 4 && !facts.is_setup_only(print)) found.push_back(print);
  }
  return found;
}

}  // namespace tcart::minify
