#pragma once

#include "analysis/control_flow.h"
#include "analysis/demanded_bits.h"

namespace tcart::analysis {

// Everything that is known about one version of a program. It assumes that the cart never stops
// with an error, and says nothing reliable about an opaque one beyond its Outline.
//
// Each pass stands alone, and is handed the passes that it builds on. They are bases here only so
// that a rule can put any question to one object.
class Facts : public Outline, public ValueAnalysis, public EffectAnalysis, public ControlFlow {
 public:
  explicit Facts(Symbols& table);
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;
  ~Facts() = default;

  // `program` must outlive the use of the facts.
  void analyse(Ref program);

  // Whether a global may be read before anything is assigned to it.
  bool is_unset(VariableId id) const { return unset_[id] && !is_local(id); }

  const DemandedBitsAnalysis& demands() const;
  DemandedBits demand(Ref expression) const { return demands().of(expression); }

  // For a rewrite that goes by the ranges of its inputs. Where the result may come round to those
  // inputs, the bits that nothing looks at still decide their ranges.
  DemandedBits demand_within_ranges(Ref expression) const;

  bool is_number(Ref expression) const { return value(expression).is_number(); }
  bool is_whole(Ref expression) const { return value(expression).is_whole(); }
  // Whether arithmetic that does not fail on it leaves it as it is, as is not so for "1".
  bool is_plain_operand(Ref expression) const { return !value(expression).may_be(type::kText); }
  bool can_drop(Ref expression) const { return effects(expression).changes_nothing(); }
  bool can_repeat(Ref expression) const { return effects(expression).repeatable(); }
  bool commute(Ref a, Ref b) const { return effects(a).commutes_with(effects(b)); }
  // Whether it names the variable, or may call a function that reads or sets it.
  bool touches(Ref part, VariableId id) const {
    return mentions(part, id) || ((effects(part).reads | effects(part).writes) & bit_of(id)) != 0;
  }
  // Whether one node may do so without naming it, by a call or by failing in a coroutine.
  bool touches_unnamed(Ref part, VariableId id) const {
    if (!part.is_call() && !part->barrier) return false;
    const Effects own = own_effects(part);
    return ((own.reads | own.writes) & bit_of(id)) != 0;
  }
  // Whether the name will still mean it.
  bool can_name(Builtin builtin) const;
  bool can_name(GlyphConstant constant) const;
  bool gives_one_result(Ref call) const;
  // Whether reading it may find what an __index supplies, which storing it back would pin down.
  bool may_inherit(Ref place) const { return place.is(Kind::Index) && inherited() != 0; }
  // Whether the order in which keys go into the table may show in pairs().
  bool is_listed(Ref table) const { return (value(table).tables & reflected()) != 0; }
  // Whether the cart may set the clip rectangle anywhere.
  bool may_clip() const;
  // `\^c` keeps the clip rectangle and moves the cursor, unlike cls(). Whether nothing from `place`
  // on can tell, the camera aside.
  bool clears_alike(Ref place) const;
  // Whether a new global can serve as a temporary here.
  bool allows_temporary(Ref place) const { return !is_reentrant(function_of(place)); }

 private:
  bool may_feed_itself(Ref expression) const;

  std::vector<bool> unset_;
  mutable DemandedBitsAnalysis demands_;
  mutable bool demands_found_ = false;
};

}  // namespace tcart::analysis
