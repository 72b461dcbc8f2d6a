#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "analysis/facts.h"

namespace tcart::minify {

using namespace analysis;

// The expression that gave a variable the value that a read finds, if it would still give the same.
Ref defining_value(Ref read, const Facts& facts);

// Works out operators, maths builtins and constant lists, given values for some of their parts.
class Calculator {
 public:
  explicit Calculator(const Facts& facts) : facts_(facts) {}

  void set(VariableId id, Fix value);
  // Takes a node for another number.
  void pretend(Ref node, Fix value) { pretended_ = {node, value}; }
  // Lets a variable that has not been set stand for its defining_value().
  void follow_definitions() { follows_ = true; }

  // One number, nil, true or false. It has no types if it cannot be worked out.
  Value evaluate(Ref expression) const;
  std::optional<Fix> operator()(Ref expression) const { return evaluate(expression).constant(); }

 private:
  Value variable(Ref name) const;
  Value operation(Ref expression) const;
  Value item(Ref lookup) const;
  Value result(Ref call) const;

  const Facts& facts_;
  std::vector<std::pair<VariableId, Fix>> known_;
  std::pair<Ref, Fix> pretended_;
  bool follows_ = false;
};

}  // namespace tcart::minify
