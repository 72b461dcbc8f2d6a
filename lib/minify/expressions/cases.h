#pragma once

#include <optional>
#include <span>
#include <vector>

#include "minify/expressions/dataflow.h"

namespace tcart::minify {

// A number by its bits, or one of the values below.
using Scalar = int64_t;
inline constexpr Scalar kNilScalar = Scalar{1} << 32;
inline constexpr Scalar kFalseScalar = kNilScalar + 1;
inline constexpr Scalar kTrueScalar = kNilScalar + 2;
inline constexpr Scalar kUnknownScalar = kNilScalar + 3;  // Or an error.

inline bool is_number(Scalar value) { return value < kNilScalar; }
inline bool is_truthy(Scalar value) { return value != kNilScalar && value != kFalseScalar; }

// Of a tree of numbers, operators and maths builtins, whose Variables are places in `variables`.
Scalar evaluate(Ref formula, std::span<const Scalar> variables);

// Every set of inputs that an expression can have, and perhaps more.
class Cases {
 public:
  // There is none if there would be more than `most`.
  static std::optional<Cases> of(const Dataflow& flow, int64_t most);

  int64_t count() const { return count_; }
  // Whether the cases decide an operation.
  bool covers(Dataflow::Id id) const { return roles_[id] != Role::Beyond; }
  // Whether the expression is worked out from it.
  bool needs(Dataflow::Id id) const { return needed_[id] != Role::Beyond; }
  // Whether the inputs keep their ranges when bits that nothing looks at change.
  bool has_firm_inputs() const;

  // Works one case out, and gives a value for each operation that is covered.
  std::span<const Scalar> run(int64_t index);
  // From now on a Constant is taken for another number.
  void pretend(Dataflow::Id constant, Fix value) { values_[constant] = value.bits; }

 private:
  enum class Role : uint8_t { Beyond, Input, Derived };

  // Evenly spaced numbers, or else the values of sin().
  struct Input {
    Dataflow::Id id = Dataflow::kNone;
    int64_t count = 0;
    int64_t first = 0, step = 0;
  };

  explicit Cases(const Dataflow& flow) : flow_(&flow) {}
  std::optional<Input> as_input(Dataflow::Id id, int64_t most) const;
  bool choose_inputs(int64_t finest, bool follows_variables, int64_t most);
  Scalar derive(Dataflow::Id id) const;

  const Dataflow* flow_;
  std::vector<Role> roles_, needed_;
  std::vector<Input> inputs_;
  std::vector<Dataflow::Id> derived_;
  std::map<Dataflow::Id, std::map<Fix, Fix>> tables_;
  std::vector<Scalar> values_;
  int64_t count_ = 1;
};

}  // namespace tcart::minify
