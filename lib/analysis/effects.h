#pragma once

#include <vector>

#include "analysis/control_codes.h"
#include "analysis/value_analysis.h"

namespace tcart::analysis {

// What running some code may depend on and change. Where there are many variables or keys, some
// share a bit, so an overlap is only a possibility.
struct Effects {
  uint64_t reads = 0;  // Variables.
  uint64_t writes = 0;
  uint64_t table_reads = 0;  // The low half is for Keys, and the high half for items, by site.
  uint64_t table_writes = 0;
  Sites calls = 0;
  State senses = State::None;
  State changes = State::None;
  bool jumps = false;    // Control may enter or leave other than at its ends.
  bool barrier = false;  // It has a statement that is marked as one.
  bool creates = false;  // It makes a table or function, which is distinct from any other.

  Effects& operator|=(const Effects& other);
  friend bool operator==(const Effects&, const Effects&) = default;

  bool changes_nothing() const {
    return writes == 0 && table_writes == 0 && changes == State::None && !jumps;
  }
  // It can be evaluated any number of times in place of once.
  bool repeatable() const { return changes_nothing() && !creates; }
  bool depends_on_nothing() const {
    return reads == 0 && table_reads == 0 && senses == State::None;
  }
  // Whether running this first can alter what `other` does or leaves behind.
  bool disturbs(const Effects& other) const {
    return (writes & (other.reads | other.writes)) != 0 ||
           (table_writes & (other.table_reads | other.table_writes)) != 0 ||
           overlap(changes, other.senses | other.changes);
  }
  bool commutes_with(const Effects& other) const {
    return !jumps && !other.jumps && !disturbs(other) && !other.disturbs(*this);
  }
};

// How the cart uses the machine, over its whole run.
struct Hardware {
  Registers poked;   // By address, rather than by the builtin that is meant for them.
  Registers peeked;  // Likewise, or through what such a builtin gives back.
  Ref cycle_reader;  // A call that may ask how busy the machine is.
  std::vector<Ref> screen_readers;
  std::vector<Ref> cursor_readers;
};

// What lies between the start of a statement and a later node.
struct Stretch {
  Effects effects;
  bool straight = true;  // The node runs exactly once each time that the statement does.
  bool valid = true;     // The node is never reached except through the statement.
};

// What each node may read and change, itself and through the functions that it calls.
class EffectAnalysis {
 public:
  EffectAnalysis(const Outline& outline, const ValueAnalysis& values)
      : outline_(outline), values_(values) {}

  void find_effects();

  // Of a target, only the effects of finding it.
  const Effects& effects(Ref part) const { return effects_[outline_.at(part)]; }
  Effects effects(Ref::Siblings run) const;
  // What a node does once its children have run.
  Effects own_effects(Ref part) const;
  const Effects& summary(Ref function) const {
    return summaries_[values_.function_index(function)];
  }
  uint64_t bit_of(VariableId id) const { return uint64_t{1} << (dense_ids_[id] % 64); }
  const Hardware& hardware() const { return hardware_; }

  // Whether it may run any code at all, as a coroutine switch does.
  bool calls_unknown(Ref part) const;
  // Whether one run of a Function can begin before another has ended. The root never does.
  bool is_reentrant(Ref function) const;
  // Whether it may call itself, as opposed to being entered again by another coroutine.
  bool is_recursive(Ref function) const;
  bool runs_once(Ref statement) const;
  // Whether any of these nodes can run after `place` has.
  bool may_follow(const std::vector<Ref>& nodes, Ref place) const;
  // Whether it belongs to the top-level statements that run once, ahead of the first flip or label.
  bool is_setup(const Node* place) const;
  // Whether it belongs to the set-up, to _init, or to a function that only those call.
  bool is_setup_only(Ref part) const;
  // Whether a node may stop with an error once its children have run, other than in a function that
  // it calls.
  bool may_fail(Ref part) const;
  bool cannot_fail(Ref expression) const;
  // Lua reads a local that is an operand only when it comes to the operator. Whether a call in the
  // same statement may have assigned it by then.
  bool may_be_read_late(Ref name) const;
  // These functions, and all that they may call. Resuming a coroutine is not a call.
  Sites with_callees(Sites functions) const;
  TextActions print_actions(Ref call) const;
  // The registers that a call may write by address. A function's own calls are not included.
  Registers pokes(Ref call) const;

  // `target` must be in `from` or a later sibling of it. `from` itself counts if `inclusive`.
  Stretch stretch(Ref from, bool inclusive, Ref target) const;

 private:
  Effects access(Ref table, Ref key) const;
  uint64_t store(Ref table, Ref key) const;
  Effects plain_effects(Ref part) const;
  bool waits(Ref loop) const;
  Ref sharing_owner(VariableId id) const;
  uint64_t late_writes(Ref operand) const;
  Effects call_effects(Ref call) const;
  Effects builtin_effects(Builtin builtin, Ref call) const;
  Registers registers_touched(Builtin builtin, Ref call, bool written) const;
  void find_loose_actions();
  bool hides_builtin(Ref call) const;
  void note_hardware(Builtin builtin, Ref call);
  void cross_labels(Ref from, Ref reached, Stretch& stretch) const;

  const Outline& outline_;
  const ValueAnalysis& values_;
  std::vector<Effects> effects_;
  std::vector<Effects> summaries_;
  std::vector<int32_t> dense_ids_;
  uint64_t captured_ = 0;  // Locals that other functions assign.
  std::optional<TextId> index_key_;
  TextActions loose_actions_;  // Of a string that is put together at run time.
  Hardware hardware_;
};

}  // namespace tcart::analysis
