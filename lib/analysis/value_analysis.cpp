// Statements and expressions. Tables are in value_analysis_tables.cpp, and calls in
// value_analysis_calls.cpp.

#include "analysis/value_analysis.h"

#include <algorithm>
#include <utility>

#include "analysis/comparisons.h"
#include "syntax/operators.h"

namespace tcart::analysis {
namespace {

// A range that still grows after this many passes is taken to grow for ever.
constexpr int kPatience = 3;

bool accumulates(Op op) { return op == Op::Add || op == Op::Subtract || op == Op::Multiply; }

}  // namespace

bool never_falls_through(Ref block) {
  const Ref last = block.last();
  if (last.is(Kind::If)) {
    return last[2] && never_falls_through(last[1]) && never_falls_through(last[2]);
  }
  return last.is(Kind::Return) || last.is(Kind::Goto) || last.is(Kind::Break);
}

void ValueAnalysis::infer(const std::vector<bool>& unset) {
  unset_ = unset;
  prepare(unset);
  pass_ = 0;
  do {
    changed_ = false;
    recent_ = {};
    run(outline_.root());
    spread_escapes();
    ++pass_;
  } while (changed_);
}

void ValueAnalysis::prepare(const std::vector<bool>& unset) {
  values_.resize(outline_.size());
  slots_.assign(outline_.size(), 0);
  key_slots_.assign(outline_.symbols.text_count(), -1);
  key_count_ = 0;
  callables_ = outline_.functions();
  pokes_ = false;
  int tables = 0;
  int function_count = 0;
  for (const Ref part : outline_.root().nodes()) {
    int32_t& slot = slots_[outline_.at(part)];
    if (part.is(Kind::Function)) slot = function_count++;
    if (part.is(Kind::Table)) slot = ++tables;
    if (part.is(Kind::Key) && key_slots_[part.id()] < 0) key_slots_[part.id()] = key_count_++;
    if (part.is(Kind::String)) pokes_ |= !outline_.symbols.text(part.id()).plain;
    if (!part.is(Kind::Builtin)) continue;
    pokes_ |= part.builtin() == Builtin::Chr ||
              (overlap(signature_of(part.builtin()).writes, State::Random) &&
               part.builtin() != Builtin::Rnd && part.builtin() != Builtin::Srand &&
               part.builtin() != Builtin::Print);
    // Named where it is called, it needs no place among the values.
    slot = -1;
    if (outline_.parent(part).is(Kind::Call) && outline_.parent(part)[0] == part) continue;
    const auto known = std::find_if(callables_.begin(), callables_.end(),
                                    [&](Ref other) { return same(other, part); });
    slot = static_cast<int32_t>(known - callables_.begin());
    if (known == callables_.end()) callables_.push_back(part);
  }
  // Site 0 is for the tables that builtins make.
  heaps_.assign(std::min(tables + 1, 64), {});
  heaps_[0].always = 0;
  heaps_[0].length = 0;
  fields_.assign(heaps_.size() * key_count_, {});
  results_.assign(function_count, {});
  escaped_ = Value::of(type::kFalsy | type::kTrue | type::kNumber | type::kText | type::kForeign);
  reflected_ = inherited_ = metatables_ = scattered_ = 0;
  sets_hook_ = false;

  variables_.assign(outline_.variable_count(), {});
  set_by_calls_.assign(outline_.variable_count(), false);
  for (VariableId id = 0; id < outline_.variable_count(); ++id) {
    for (const Ref name : outline_.occurrences(id)) {
      if (!outline_.is_read(name) && !is_outermost(outline_.function_of(name)))
        set_by_calls_[id] = !outline_.is_local(id) || outline_.usage(id).captured;
    }
    if (!unset[id] || outline_.is_local(id)) continue;
    const VariableInfo& info = outline_.symbols.variable(id);
    variables_[id].value = info.builtin    ? Value::of(type::kForeign)
                           : info.constant ? Value::exactly(*info.constant)
                                           : Value::of(type::kNil);
  }
}

void ValueAnalysis::store(Cell& cell, const Value& value) {
  const Value before = cell.value;
  if (!cell.value.join(value)) return;
  changed_ = true;
  if (cell.last_pass == pass_) return;
  cell.last_pass = pass_;
  if (++cell.growths <= kPatience || !before.may_be(type::kNumber)) return;
  if (cell.value.least < before.least) cell.value.least = INT32_MIN;
  if (cell.value.most > before.most) cell.value.most = INT32_MAX;
  if (cell.value.zeros < std::min<int>(before.zeros, kFractionBits)) cell.value.zeros = 0;
}

void ValueAnalysis::run(Ref statement) {
  if (statement.is(Kind::For)) return run_count_loop(statement);
  if (statement.is(Kind::ForIn)) return run_each_loop(statement);
  if (statement.is_loop()) return run_turns(statement);
  if (statement.is(Kind::If)) return run_branches(statement);
  if (statement.is(Kind::Label)) recent_ = {};
  for (const Ref part : statement.children()) {
    if (part.is_expression()) {
      evaluate(part);
    } else {
      run(part);
    }
  }
  if (statement.is(Kind::Assign) || statement.is(Kind::Local)) {
    int place = 0;
    const Ref::Siblings values = statement.children(statement.targets());
    for (const Ref target : statement.children(0, statement.targets())) {
      const bool bare = statement.is(Kind::Local) && !statement[statement.targets() + place] &&
                        !statement.last().spreads();
      const Value given = listed(values, place++);
      if (bare && !unset_[target.id()]) {
        recent_.forget(target.id());
        continue;
      }
      assign_to(target, given);
      // Of two assignments at once to the same variable, either may win.
      remember(target, statement.targets() == 1 || !target.is(Kind::Variable)
                           ? given
                           : held_by(target.id()));
    }
  } else if (statement.is(Kind::Compound)) {
    Value result = apply(statement.op(), value(statement[0]), value(statement[1]));
    remember(statement[0], result);
    if (accumulates(statement.op()) && result.types != 0) result = Value::any_number(result.zeros);
    assign_to(statement[0], result);
  } else if (statement.is(Kind::Return) && outline_.function_of(statement) != outline_.root()) {
    auto& results = results_[function_index(outline_.function_of(statement))];
    for (int place = 0; place < std::max(kResults, statement.count() + 1); ++place) {
      store(results[std::min(place, kResults - 1)], listed(statement.children(), place));
    }
  }
}

// Narrows the variables that a test compares. A trial may force a test to go either way.
void ValueAnalysis::assume(Ref test, bool holds) {
  if (test->forced != Forced::No) return;
  if (test.is(Op::Not)) return assume(test[0], !holds);
  if (test.is(holds ? Op::And : Op::Or)) {
    for (const Ref side : test.children()) assume(side, holds);
  } else if (test.is(Kind::Binary) && syntax::is_comparison(test.op())) {
    const Op op = holds ? test.op() : contrary(test.op());
    for (const int side : {0, 1}) {
      if (!test[side].is(Kind::Variable) || !value(test[side]).is_number()) continue;
      const Value* recent = recent_.find(test[side].id());
      remember(test[side], narrowed(recent != nullptr ? *recent : value(test[side]),
                                    side == 0 ? op : mirrored(op), value(test[1 - side])));
    }
  }
}

void ValueAnalysis::run_branches(Ref branch) {
  evaluate(branch[0]);
  RecentValues other_way = recent_;
  assume(branch[0], true);
  run(branch[1]);
  std::swap(recent_, other_way);
  assume(branch[0], false);
  if (branch[2]) run(branch[2]);
  recent_.join(other_way);
}

// `count` is what a For gives its counter at each turn.
void ValueAnalysis::run_turns(Ref loop, const Value& count) {
  for (const Ref name : loop.nodes()) {
    if (name.is(Kind::Variable) && !outline_.is_read(name)) recent_.forget(name.id());
  }
  const RecentValues between_turns = recent_;
  if (loop.is(Kind::For)) remember(loop[0], count);
  if (loop.is(Kind::While)) evaluate(loop[0]);
  run(loop.is(Kind::Repeat) ? loop[0] : loop.last());
  if (loop.is(Kind::Repeat)) evaluate(loop[1]);
  recent_ = between_turns;
}

void ValueAnalysis::run_count_loop(Ref loop) {
  const Value first = evaluate(loop[1]).as_operand();
  const Value last = evaluate(loop[2]).as_operand();
  const Value step = loop.count() == 5 ? evaluate(loop[3]).as_operand() : Value::exactly(1_fx);
  Value count;
  if (first.types != 0 && last.types != 0 && step.types != 0) {
    const int zeros = std::min(first.zeros, step.zeros);
    const bool wraps = int64_t{last.most} + std::max(step.most, 0) > INT32_MAX ||
                       int64_t{last.least} + std::min(step.least, 0) < INT32_MIN;
    const int32_t least = step.least > 0 ? first.least : std::min(first.least, last.least);
    const int32_t most = step.most < 0 ? first.most : std::max(first.most, last.most);
    // A counter that passes the largest number ends its loop.
    const bool counts_up_to_a_length = step.constant() == 1_fx && last.is_whole();
    count = wraps && !counts_up_to_a_length ? Value::any_number(zeros)
                                            : Value::between(least, most, zeros);
    assign_to(loop[0], count);
  }
  values_[outline_.at(loop[0])] = held_by(loop[0].id());
  run_turns(loop, count);
}

Ref ValueAnalysis::walked_by(Ref loop) const {
  if (!loop.is(Kind::ForIn) || loop.count() != loop.targets() + 2) return {};
  const Ref source = loop[loop.targets()];
  if (!source.is(Kind::Call) || !source[0].is(Kind::Builtin) || source.count() != 2) return {};
  const Builtin walker = source[0].builtin();
  const bool plain = walker == Builtin::All ||
                     (source.spreads() && (walker == Builtin::Pairs || walker == Builtin::Ipairs));
  return plain ? source : Ref();
}

void ValueAnalysis::run_each_loop(Ref loop) {
  std::array<Value, 3> given;
  if (const Ref walk = walked_by(loop)) {
    const Value list = evaluate(walk[1]);
    values_[outline_.at(walk)] = Value::of(type::kForeign);
    evaluate(walk[0]);
    Value item = items(list.tables) | Value::of(list.types & type::kText);
    Value key = Value::whole_between(1, INT16_MAX);
    if (walk[0].builtin() == Builtin::Pairs) {
      key = {};
      changed_ |= (list.tables & ~reflected_) != 0;
      reflected_ |= list.tables;
      for_each_heap(list.tables, [&](const Heap& heap) {
        key.join(heap.keys.value);
        item.join(heap.fields);
        if (heap.fields.types != 0) key.join(Value::of(type::kPlainText));
      });
    }
    item = item.without(type::kNil);
    const Value nil = Value::of(type::kNil);
    given =
        walk[0].builtin() == Builtin::All ? std::array{item, nil, nil} : std::array{key, item, nil};
  } else {
    const Ref::Siblings sources = loop.children(loop.targets(), loop.count() - 1);
    for (const Ref source : sources) evaluate(source);
    for (int place = 0; place < 3; ++place) escape(listed(sources, place));
    given.fill(escaped_);
  }
  int place = 0;
  for (const Ref name : loop.children(0, loop.targets())) {
    assign_to(name, given[std::min(place++, 2)]);
    values_[outline_.at(name)] = held_by(name.id());
  }
  run_turns(loop);
}

void ValueAnalysis::run_function(Ref function) {
  RecentValues outside = std::exchange(recent_, {});
  for (const Ref part : function.children()) {
    if (part.is(Kind::Block)) {
      run(part);
    } else {
      evaluate(part);
    }
  }
  recent_ = std::move(outside);
  if (never_falls_through(function.last())) return;
  for (Cell& result : results_[function_index(function)]) store(result, Value::of(type::kNil));
}

void ValueAnalysis::assign_to(Ref target, const Value& value) {
  if (target.is(Kind::Index)) return write(this->value(target[0]).tables, target[1], value);
  const VariableInfo& info = outline_.symbols.variable(target.id());
  if (info.callback) {
    for_each_callable(value.functions, [&](Ref function) {
      if (function.is(Kind::Function)) enter(function, nullptr, {nullptr, nullptr});
    });
  }
  sets_hook_ |= info.hook && value.may_be(type::kFunction | type::kForeign);
  // A call of it may reach the builtin that it used to be, which is taken as foreign.
  if (info.builtin && held_by(target.id()).may_be(type::kForeign)) escape(value);
  // The author means to change a kept value.
  const bool adjustable = info.pinned && !info.callback;
  store(variables_[target.id()],
        adjustable ? value | Value::of(value.types & (type::kNumber | type::kText)) |
                         Value::of(value.may_be(type::kBoolean) ? type::kBoolean : 0)
                   : value);
}

bool ValueAnalysis::is_outermost(Ref function) const {
  if (function == outline_.root()) return true;
  const Ref name = outline_.parent(function)[0];
  return name.is(Kind::Variable) && outline_.assigned_value(name) == function &&
         outline_.symbols.variable(name.id()).callback &&
         outline_.occurrences(name.id()).size() == 1;
}

void ValueAnalysis::remember(Ref target, const Value& value) {
  if (!target.is(Kind::Variable) || set_by_calls_[target.id()] || outline_.is_pinned(target.id()))
    return;
  // Rules about tables and functions go by everything that a variable may hold.
  const bool plain = !value.may_be(type::kTable | type::kFunction | type::kForeign);
  recent_.set(target.id(), plain ? value : held_by(target.id()));
}

const Value& ValueAnalysis::evaluate(Ref expression) {
  Value result = compute(expression);
  // Where a rule has copied a forced test, no copy may be decided and dropped without the others.
  if (expression->forced != Forced::No) result.join(Value::of(type::kBoolean));
  return values_[outline_.at(expression)] = result;
}

Value ValueAnalysis::compute(Ref expression) {
  switch (expression.kind()) {
    case Kind::Nil: return Value::of(type::kNil);
    case Kind::True: return Value::of(type::kTrue);
    case Kind::False: return Value::of(type::kFalse);
    case Kind::Number: return Value::exactly(expression.number());
    case Kind::String:
    case Kind::Key:
      return {.types = outline_.symbols.text(expression.id()).plain ? type::kPlainText
                                                                    : type::kControlText,
              .text = expression.id()};
    case Kind::Variable: {
      const Value* recent =
          outline_.role(expression) == Role::Write ? nullptr : recent_.find(expression.id());
      return recent != nullptr ? *recent : held_by(expression.id());
    }
    case Kind::Function: run_function(expression); [[fallthrough]];
    case Kind::Builtin:
      return {.types = type::kFunction,
              .lap = static_cast<uint8_t>(
                  std::clamp<int>(slots_[outline_.at(expression)] / 64, 0, Value::kAnyLap)),
              .functions = slots_[outline_.at(expression)] < 0 ? 0 : site_of(expression)};
    case Kind::Unary: {
      const Value& inner = evaluate(expression[0]);
      if (expression.is(Op::Length) && inner.only(type::kText) && inner.text != Value::kSomeText) {
        return Value::exactly(
            Fix::from_int(static_cast<int>(outline_.symbols.text(inner.text).bytes.size())));
      }
      return apply(expression.op(), inner);
    }
    case Kind::Binary: {
      const Value& left = evaluate(expression[0]);
      return apply(expression.op(), left, evaluate(expression[1]));
    }
    case Kind::Index: {
      const Value& holder = evaluate(expression[0]);
      evaluate(expression[1]);
      return read(holder, expression[1]);
    }
    case Kind::Table: return construct(expression);
    case Kind::Call:
    case Kind::Method: return invoke(expression);
    default: return escaped_;
  }
}

Value ValueAnalysis::listed(Ref::Siblings list, int place) const {
  for (const Ref item : list) {
    if (place == 0) return value(item);
    if (item.spreads()) return later_result(item, place);
    --place;
  }
  return Value::of(type::kNil);
}

}  // namespace tcart::analysis
