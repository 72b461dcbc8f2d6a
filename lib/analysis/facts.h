#pragma once

#include "analysis/demand.h"
#include "analysis/flow.h"

namespace tcart::analysis {

// Everything that is known about one version of a program. It assumes that the cart never stops
// with an error, and says nothing reliable about an opaque one beyond its Outline.
class Facts : public Flow {
 public:
  explicit Facts(Symbols& table) : Flow(table), demands_(*this) {}
  Facts(const Facts&) = delete;
  Facts& operator=(const Facts&) = delete;
  ~Facts() = default;

  // `program` must outlive the use of the facts.
  void analyse(Ref program);

  const Demands& demands() const;
  Demand demand(Ref expression) const { return demands().of(expression); }

  bool is_number(Ref expression) const { return value(expression).is_number(); }
  bool is_whole(Ref expression) const { return value(expression).is_whole(); }
  // Whether arithmetic that does not fail on it leaves it as it is, as is not so for "1".
  bool is_plain_operand(Ref expression) const { return !value(expression).may_be(type::kText); }
  bool can_drop(Ref expression) const { return effects(expression).changes_nothing(); }
  bool can_repeat(Ref expression) const { return effects(expression).repeatable(); }
  bool commute(Ref a, Ref b) const { return effects(a).commutes_with(effects(b)); }
  // Whether the name will still mean it.
  bool can_name(Builtin builtin) const;
  bool can_name(GlyphConstant constant) const;
  bool gives_one_result(Ref call) const;
  // Whether a new global can serve as a temporary here.
  bool allows_temporary(Ref place) const { return !is_reentrant(function_of(place)); }

 private:
  mutable Demands demands_;
  mutable bool demands_found_ = false;
};

}  // namespace tcart::analysis
