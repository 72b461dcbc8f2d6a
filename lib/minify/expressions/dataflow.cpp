#include "minify/expressions/dataflow.h"

#include <algorithm>

#include "minify/rules/arithmetic.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using Sort = Dataflow::Operation::Sort;

bool is_modelled(Builtin builtin) {
  using enum Builtin;
  constexpr std::array kModelled = {Abs, Atan2, Ceil, Cos, Flr, Max, Mid, Min, Sgn, Sin, Sqrt};
  return std::find(kModelled.begin(), kModelled.end(), builtin) != kModelled.end();
}

bool is_modelled(Op op) {
  return syntax::is_arithmetic(op) || syntax::is_comparison(op) || op == Op::And || op == Op::Or ||
         op == Op::Not || op == Op::Negate || op == Op::BitNot;
}

bool is_known_text(const Value& value) {
  return value.only(type::kText) && value.text != Value::kSomeText;
}

}  // namespace

Dataflow::Dataflow(Ref expression, const Facts& facts) : facts_(facts) {
  const Ref statement = facts.statement_of(expression);
  run_up_to(statement);
  // The test of a `while` or `repeat` also follows its body.
  const bool recurs = statement.is(Kind::While) || statement.is(Kind::Repeat);
  unsteady_ = recurs ? facts.effects(statement).writes
                     : facts.effects(facts.work_of(facts.point_of(statement))).writes;
  forget(unsteady_);
  first_own_ = size();
  result_ = follow(expression);
  std::erase_if(held_,
                [&](const auto& entry) { return !facts.is_visible(entry.first, expression); });
}

void Dataflow::run_up_to(Ref statement) {
  const Ref outer = facts_.parent(facts_.parent(statement));
  if (outer && outer.is_statement()) {
    run_up_to(outer);
    if (!outer.is(Kind::Do)) forget(facts_.effects(outer.is_loop() ? outer : outer[0]).writes);
    if (outer.is(Kind::For))
      hold(outer[0].id(), add({.source = outer, .range = facts_.value(outer[0])}));
  }

  constexpr int kMostStatements = 12;
  Ref first = statement;
  for (int taken = 0; taken < kMostStatements && facts_.previous(first); ++taken)
    first = facts_.previous(first);
  // A jump may come back to a label with anything in the variables.
  for (const Ref earlier : Ref::Siblings(facts_.parent(statement).begin() + 1, first.begin()))
    forget(earlier.is(Kind::Label) ? facts_.effects(facts_.parent(earlier)).writes
                                   : facts_.effects(earlier).writes);
  for (const Ref earlier : Ref::Siblings(first.begin(), statement.begin())) run(earlier, 0);
}

void Dataflow::run(Ref statement, int depth) {
  if (statement.is(Kind::Label)) return forget(facts_.effects(facts_.parent(statement)).writes);
  const bool assigns = statement.is(Kind::Assign) || statement.is(Kind::Local);
  const uint64_t written = facts_.effects(statement).writes;
  if (statement.is(Kind::Compound) && statement[0].is(Kind::Variable) &&
      facts_.effects(statement[1]).writes == 0 && is_modelled(statement.op())) {
    const Id old = follow(statement[0]);
    const Id operand = follow(statement[1]);
    const Value range = apply(statement.op(), operations_[old].range, operations_[operand].range);
    return hold(statement[0].id(), add({Sort::Operator, statement, range, {old, operand, kNone}}));
  }
  if (!assigns || !statement[statement.targets()]) return forget(written);

  std::vector<Id> values;
  const Ref only = statement[statement.targets()];
  if (only == statement.last() && only.is(Kind::Call) &&
      facts_.effects(statement.children(0, statement.targets())).writes == 0)
    values = results_of(only, depth);
  if (values.empty()) {
    if (facts_.effects(statement.children()).writes != 0) return forget(written);
    for (const Ref value : statement.children(statement.targets())) values.push_back(follow(value));
  }
  // Of two assignments at once to the same variable, either may win.
  size_t place = 0;
  for (const Ref target : statement.children(0, statement.targets())) {
    int assignments = 0;
    for (const Ref other : statement.children(0, statement.targets()))
      assignments += same(target, other) ? 1 : 0;
    if (target.is(Kind::Variable))
      hold(target.id(), place < values.size() && assignments == 1 ? values[place] : kNone);
    ++place;
  }
}

// Empty, with nothing run, unless it calls a function that does not jump until it returns.
std::vector<Dataflow::Id> Dataflow::results_of(Ref call, int depth) {
  constexpr int kDeepest = 2;
  constexpr uint32_t kLargestFunction = 100;
  const Ref function = facts_.only_function(facts_.callee(call));
  if (!function || depth == kDeepest || function->size > kLargestFunction ||
      function.count() != call.count() || has_kind(function, Kind::Vararg) ||
      facts_.is_reentrant(function) || facts_.effects(call.children()).writes != 0)
    return {};
  const Ref last = function.last().last();
  if (!last.is(Kind::Return) || last.is_leaf() || facts_.effects(last.children()).writes != 0)
    return {};
  const Ref::Siblings body(function.last().begin() + 1, last.begin());
  if (facts_.effects(body).jumps) return {};

  std::vector<Id> values;
  for (const Ref argument : call.children(1)) values.push_back(follow(argument));
  for (size_t i = 0; i < values.size(); ++i) hold(function[static_cast<int>(i)].id(), values[i]);
  for (const Ref statement : body) run(statement, depth + 1);
  values.clear();
  for (const Ref value : last.children()) values.push_back(follow(value));
  if (!call.spreads()) values.resize(1);
  return values;
}

// A captured local can have several copies, and the author may change a kept value.
void Dataflow::hold(VariableId variable, Id id) {
  if (id == kNone || facts_.is_untracked(variable)) {
    held_.erase(variable);
  } else {
    held_[variable] = id;
  }
}

void Dataflow::forget(uint64_t written) {
  if (written == 0) return;
  std::erase_if(held_,
                [&](const auto& entry) { return (facts_.bit_of(entry.first) & written) != 0; });
}

Dataflow::Id Dataflow::follow(Ref expression) {
  Operation operation{.source = expression, .range = facts_.value(expression)};
  if (expression.is(Kind::Variable)) {
    if (const auto found = held_.find(expression.id()); found != held_.end()) return found->second;
    const Usage& usage = facts_.usage(expression.id());
    if (usage.writes == 1 && usage.declaration && facts_.parent(usage.declaration).is(Kind::For))
      operation.source = facts_.parent(usage.declaration);
    if (operation.range.constant()) operation.sort = Sort::Constant;
    const Id id = add(operation);
    if ((facts_.bit_of(expression.id()) & unsteady_) == 0) hold(expression.id(), id);
    return id;
  }

  const auto called = facts_.builtin_called(expression);
  const bool counted = called && !expression.last().spreads() && facts_.can_drop(expression[0]);
  int first_operand = 1;
  if (operation.range.constant() && facts_.can_drop(expression)) {
    operation.sort = Sort::Constant;
  } else if ((expression.is(Kind::Unary) || expression.is(Kind::Binary)) &&
             is_modelled(expression.op())) {
    operation.sort = Sort::Operator;
    first_operand = 0;
  } else if (counted && is_modelled(*called) && expression.count() <= 4) {
    operation.sort = Sort::Maths;
    operation.maths = *called;
  } else if (counted && called == Builtin::Ord && expression.count() == 3 &&
             is_known_text(facts_.value(expression[1])) && facts_.can_drop(expression[1])) {
    operation.sort = Sort::Lookup;
    first_operand = 2;
  } else if (expression.is(Kind::Index) && !expression[1].is(Kind::Key) &&
             numbers_in(constant_list(expression[0], facts_))) {
    operation.sort = Sort::Lookup;
  }
  if (operation.sort != Sort::Unknown && operation.sort != Sort::Constant) {
    size_t count = 0;
    for (const Ref operand : expression.children(first_operand))
      operation.operands[count++] = follow(operand);
  }
  return add(operation);
}

Dataflow::Id Dataflow::add(Operation operation) {
  operations_.push_back(operation);
  return size() - 1;
}

std::optional<std::vector<Fix>> Dataflow::counts(Id id, size_t most) const {
  auto values = counter_values(operations_[id].source, facts_, most);
  return values && !values->empty() ? values : std::nullopt;
}

std::map<Fix, Fix> Dataflow::entries(Id lookup) const {
  const Ref source = operations_[lookup].source;
  if (source.is(Kind::Index))
    return numbers_in(constant_list(source[0], facts_)).value_or(std::map<Fix, Fix>{});
  std::map<Fix, Fix> bytes;
  for (const char byte : facts_.symbols.text(facts_.value(source[1]).text).bytes) {
    const Fix place = Fix::from_int(static_cast<int>(bytes.size()) + 1);
    bytes[place] = Fix::from_int(static_cast<uint8_t>(byte));
  }
  return bytes;
}

Value Dataflow::sharp_range(Id id) const {
  constexpr size_t kMostTurns = 1024;
  std::vector<bool> needed(id + 1, false);
  needed[id] = true;
  std::map<Id, std::vector<Fix>> counters;
  size_t turns = 1;
  for (Id at = id; at >= 0; --at) {
    if (!needed[at]) continue;
    for (const Id operand : operations_[at].operands) {
      if (operand != kNone) needed[operand] = true;
    }
    if (auto values = counts(at, kMostTurns / turns)) {
      turns *= values->size();
      counters[at] = std::move(*values);
    }
  }

  Value all;
  std::vector<Value> ranges(id + 1);
  const auto operand = [&](const Operation& user, size_t place) {
    return user.operands[place] == kNone ? Value::exactly({}) : ranges[user.operands[place]];
  };
  for (size_t turn = 0; turn < turns && all != operations_[id].range; ++turn) {
    size_t rest = turn;
    for (Id at = 0; at <= id; ++at) {
      if (!needed[at]) continue;
      const Operation& here = operations_[at];
      Value& range = ranges[at] = here.range;
      if (here.sort == Sort::Operator) {
        range = here.operands[1] == kNone
                    ? apply(here.source.op(), operand(here, 0))
                    : apply(here.source.op(), operand(here, 0), operand(here, 1));
      } else if (here.sort == Sort::Maths) {
        range = apply(here.maths, operand(here, 0).as_argument(), operand(here, 1).as_argument(),
                      operand(here, 2).as_argument());
      } else if (const auto counter = counters.find(at); counter != counters.end()) {
        range = Value::exactly(counter->second[rest % counter->second.size()]);
        rest /= counter->second.size();
      }
    }
    all.join(ranges[id]);
  }
  const Value& known = operations_[id].range;
  if (!all.is_number() || !known.is_number() || all.least > known.most || all.most < known.least)
    return known;
  return Value::between(std::max(all.least, known.least), std::min(all.most, known.most),
                        std::min(all.zeros, known.zeros));
}

Value sharp_range(Ref expression, const Facts& facts) {
  const Dataflow flow(expression, facts);
  return flow.sharp_range(flow.result());
}

}  // namespace tcart::minify
