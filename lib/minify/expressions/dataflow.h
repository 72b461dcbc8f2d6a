#pragma once

#include <array>
#include <map>
#include <vector>

#include "analysis/facts.h"

namespace tcart::minify {

using namespace analysis;

// How an expression's value comes about: the operations behind it, back through the assignments and
// simple functions that lead up to it.
class Dataflow {
 public:
  using Id = int;  // Operands have lower ones than their users.
  static constexpr Id kNone = -1;

  struct Operation {
    // Unknown stands for whatever is not followed any further.
    enum class Sort : uint8_t { Unknown, Constant, Operator, Maths, Lookup };

    Sort sort = Sort::Unknown;
    Ref source = {};  // For a loop's counter, the loop.
    Value range = {};
    std::array<Id, 3> operands = {kNone, kNone, kNone};
    Builtin maths = Builtin::Abs;
  };

  Dataflow(Ref expression, const Facts& facts);

  const Facts& facts() const { return facts_; }
  const Operation& operator[](Id id) const { return operations_[id]; }
  int size() const { return static_cast<int>(operations_.size()); }
  Id result() const { return result_; }
  // Those from here on are worked out by the expression itself.
  Id first_own() const { return first_own_; }
  // What variables are known to hold where the expression is.
  const std::map<VariableId, Id>& held() const { return held_; }

  // The counts of a loop with fixed bounds, if that is what this is and there are at most `most`.
  std::optional<std::vector<Fix>> counts(Id id, size_t most) const;
  // What a Lookup finds under each key. ord() ignores the fraction of its key.
  std::map<Fix, Fix> entries(Id lookup) const;

  // As sharp as the facts' range or sharper, since it takes the counts of loops one at a time.
  Value sharp_range(Id id) const;

 private:
  void run_up_to(Ref statement);
  void run(Ref statement, int depth);
  std::vector<Id> results_of(Ref call, int depth);
  void hold(VariableId variable, Id id);
  void forget(uint64_t written);
  Id follow(Ref expression);
  Id add(Operation operation);

  const Facts& facts_;
  std::vector<Operation> operations_;
  std::map<VariableId, Id> held_;
  uint64_t unsteady_ = 0;  // Variables that may change while the expression is worked out.
  Id first_own_ = 0;
  Id result_ = kNone;
};

// The range of an expression, as Dataflow::sharp_range() finds it.
Value sharp_range(Ref expression, const Facts& facts);

}  // namespace tcart::minify
