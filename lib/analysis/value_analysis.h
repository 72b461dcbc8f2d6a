#pragma once

#include <array>
#include <bit>
#include <vector>

#include "analysis/outline.h"
#include "analysis/recent_values.h"
#include "analysis/value.h"

namespace tcart::analysis {

// What each variable and field can hold, whatever the order that statements run in. An expression
// also knows of the assignments that lead up to it.
//
// Whatever passes through a builtin that is not modelled here has "escaped": it may come back out
// of any other such builtin, an escaped function may be called with any of it, and an escaped table
// may hold any of it.
class ValueAnalysis {
 public:
  explicit ValueAnalysis(const Outline& outline) : outline_(outline) {}

  // `unset` tells, for each variable, whether a read can come before any write.
  void infer(const std::vector<bool>& unset);

  const Value& value(Ref expression) const { return values_[outline_.at(expression)]; }
  const Value& held_by(VariableId id) const { return variables_[id].value; }
  Value operand(Ref expression) const { return value(expression).as_operand(); }
  // What a list gives in one place, allowing for a last item that spreads.
  Value listed(Ref::Siblings list, int place) const;

  // What a Call or Method may call.
  Value callee(Ref call) const;
  std::optional<Builtin> only_builtin(const Value& function) const;
  Ref only_function(const Value& function) const;
  std::optional<Builtin> builtin_called(Ref call) const;
  bool calls(Ref call, Builtin builtin) const { return builtin_called(call) == builtin; }
  // Visits each Function or Builtin node that a set stands for.
  template <class Visit>
  void for_each_callable(Sites set, Visit visit) const {
    for (; set != 0; set &= set - 1) {
      for (size_t i = std::countr_zero(set); i < callables_.size(); i += 64) visit(callables_[i]);
    }
  }
  template <class Visit>
  void for_each_callable(const Value& value, Visit visit) const {
    if (value.lap == Value::kAnyLap) return for_each_callable(value.functions, visit);
    for (Sites set = value.functions; set != 0; set &= set - 1)
      visit(callables_[value.lap * 64 + std::countr_zero(set)]);
  }
  // Visits everything that a call may reach. The second argument says whether the call names it.
  template <class Visit>
  void for_each_target(Ref call, Visit visit) const {
    if (call[0].is(Kind::Builtin) && call.is(Kind::Call)) return visit(call[0]);
    for_each_callable(callee(call), visit);
  }
  // The functions that a call or a loop may run itself, or through a builtin such as foreach().
  Sites functions_called(Ref part) const;
  int function_index(Ref function) const { return slots_[outline_.at(function)]; }
  Sites site_of(Ref maker) const { return Sites{1} << (slots_[outline_.at(maker)] % 64); }

  // The call of all(), pairs() or ipairs() that a ForIn walks, if it is as plain as that.
  Ref walked_by(Ref loop) const;
  const Value& escaped() const { return escaped_; }
  // Tables whose keys the cart may compute or see as strings.
  Sites reflected() const { return reflected_ | escaped_.tables; }
  Sites inherited() const { return inherited_; }
  Value field(Sites tables, TextId key) const;
  // Whether they only ever get items at their ends, none of them nil or false, and have no fields.
  bool is_dense_list(Sites tables) const;
  bool finds_hooks() const;
  // Whether it is the top level, or a callback that the cart itself never calls.
  bool is_outermost(Ref function) const;

 private:
  static constexpr int kResults = 4;  // The last stands for all later ones too.

  struct Cell {
    Value value;
    int growths = 0;
    int last_pass = -1;
  };
  struct Heap {
    Cell keys, items;         // Under computed keys.
    Cell wild;                // Under computed keys that may be strings.
    Value fields;             // Under all Keys.
    uint64_t always = ~0ULL;  // Keys that every constructor sets.
    int length = INT16_MAX;   // Items that it always has.
  };

  void prepare(const std::vector<bool>& unset);
  void store(Cell& cell, const Value& value);
  void escape(const Value& value) { changed_ |= escaped_.join(value); }
  void spread_escapes();
  template <class Visit>
  void for_each_heap(Sites set, Visit visit) {
    for (; set != 0; set &= set - 1) visit(heaps_[std::countr_zero(set)]);
  }

  void run(Ref statement);
  void assume(Ref test, bool holds);
  void run_branches(Ref branch);
  void run_turns(Ref loop, const Value& count = {});
  void run_count_loop(Ref loop);
  void run_each_loop(Ref loop);
  void run_function(Ref function);
  void assign_to(Ref target, const Value& value);
  void remember(Ref target, const Value& value);
  const Value& evaluate(Ref expression);
  Value compute(Ref expression);
  Value construct(Ref constructor);

  Value items(Sites tables) const;
  Value read(const Value& table, Ref key);
  void write(Sites tables, Ref key, const Value& value);
  void write_item(Sites tables, const Value& key, const Value& value);
  void shrink(Sites tables);

  Ref only_callable(const Value& function) const;
  Value invoke(Ref call);
  Value enter(Ref function, const Value* first, Ref::Siblings arguments);
  Value later_result(Ref call, int place) const;
  Value call_builtin(Builtin builtin, Ref call);
  Value call_unmodelled(Ref call);
  Value character_code(Ref call) const;

  const Outline& outline_;
  std::vector<Value> values_;
  std::vector<int32_t> slots_;  // For a Function, Builtin, Table or call: its number as a site.
  std::vector<Ref> callables_;  // Functions first.
  std::vector<int32_t> key_slots_;
  int key_count_ = 0;
  std::vector<Cell> variables_;
  std::vector<bool> unset_;
  std::vector<bool> set_by_calls_;  // For each variable: whether a call may assign it.
  RecentValues recent_;
  std::vector<Cell> fields_;  // By site, then key.
  std::vector<Heap> heaps_;
  std::vector<std::array<Cell, kResults>> results_;
  Value escaped_;
  Sites reflected_ = 0;
  Sites inherited_ = 0;  // Tables that some metatable's __index leads to.
  Sites metatables_ = 0;
  Sites scattered_ = 0;  // Tables that are assigned to by index.
  bool pokes_ = false;
  bool sets_hook_ = false;
  bool changed_ = false;
  int pass_ = 0;
};

// Whether the end of a Block cannot be reached, as its last statement shows.
bool never_falls_through(Ref block);

}  // namespace tcart::analysis
