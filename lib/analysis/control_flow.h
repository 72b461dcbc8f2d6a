#pragma once

#include <array>
#include <functional>
#include <vector>

#include "analysis/effects.h"
#include "analysis/variable_set.h"

namespace tcart::analysis {

// Where control can go, and which variables may still be read at each place.
class ControlFlow {
 public:
  ControlFlow(const Outline& outline, const ValueAnalysis& values, const EffectAnalysis& effects)
      : outline_(outline), values_(values), effects_(effects) {}

  void find_flow();

  // A step that runs as a whole: a simple statement, the head of a compound one, the turn of a
  // `for` (its Block), the test of a `repeat`, or the entry or exit of a function.
  struct Point {
    Ref node;
    std::array<int, 2> next = {-1, -1};
    bool is_exit = false;
  };
  const std::vector<Point>& points() const { return points_; }
  int point_of(Ref part) const;
  // The nodes that run at a point.
  Ref::Siblings work_of(int point) const;
  Effects effects_at(int point) const;

  bool live_into(int point, VariableId id) const { return in_.has(point, slots_[id]); }
  bool live_out_of(int point, VariableId id) const { return out_.has(point, slots_[id]); }
  bool overwrites(int point, VariableId id) const { return defs_.has(point, slots_[id]); }
  // Whether a function that is called at the point may read or write the variable.
  bool callees_touch(int point, VariableId id) const;
  template <class Visit>
  void for_each_live_out_of(int point, Visit visit) const {
    out_.for_each(point, [&](VariableId slot) { visit(used_[slot - 1]); });
  }

  // Whether the value may be read once the whole statement has run to its end.
  bool live_after(Ref statement, VariableId id) const;
  bool live_before(Ref statement, VariableId id) const;
  // Liveness says nothing about these, which must be taken as always in use.
  bool is_untracked(VariableId id) const {
    return outline_.is_pinned(id) || outline_.usage(id).captured;
  }
  // Whether a global, or a local that is declared without a value, may be read before anything is
  // assigned to it.
  bool is_read_unset(VariableId id) const;

  enum class Verdict { Establishes, Destroys, Neither };
  // Whether every way to `statement` passes a point that establishes something, and none after
  // that which destroys it. `initially` says whether it holds when the cart starts.
  bool holds_before(Ref statement, bool initially, const std::function<Verdict(int)>& judge) const;
  // Whether every way on from a simple statement comes to a point that establishes something before
  // any that destroys it, or the end of the function.
  bool holds_after(Ref statement, const std::function<Verdict(int)>& judge) const;

 private:
  struct CallEdge {
    int point, function;
  };

  int add_point(Ref part);
  int link_block(Ref block, int after, int loop_exit, int function_exit);
  void link(Ref statement, int after, int loop_exit, int function_exit);
  void link_function(Ref function);
  void note_work(int point);
  void note_calls(int point, const Value& callees);
  bool propagate();
  void solve();

  const Outline& outline_;
  const ValueAnalysis& values_;
  const EffectAnalysis& effects_;
  std::vector<Point> points_;
  std::vector<int32_t> point_at_;  // By node.
  std::vector<int32_t> after_;     // By point: where its statement leads when it ends.
  std::vector<int> exits_;         // By function.
  std::vector<CallEdge> calls_;
  // Rewrites leave most ids unused, so the sets go by slots. Slot 0 stands for every unused id.
  std::vector<VariableId> slots_;  // By id.
  std::vector<VariableId> used_;   // The ids of the slots from 1.
  VariableSets uses_, defs_, in_, out_;
  VariableSets globals_, locals_;
};

}  // namespace tcart::analysis
