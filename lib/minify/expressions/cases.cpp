#include "minify/expressions/cases.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

using Id = Dataflow::Id;
using Sort = Dataflow::Operation::Sort;

Scalar truth_of(bool holds) { return holds ? kTrueScalar : kFalseScalar; }
Fix fix_of(Scalar number) { return {static_cast<int32_t>(number)}; }

bool is_sine(const Dataflow::Operation& operation) {
  return operation.sort == Sort::Maths &&
         (operation.maths == Builtin::Sin || operation.maths == Builtin::Cos);
}

// A unary operator ignores `b`, which must be a number.
Scalar operate(Op op, Scalar a, Scalar b) {
  if (a == kUnknownScalar) return a;
  if (op == Op::And || op == Op::Or) return is_truthy(a) == (op == Op::Or) ? a : b;
  if (op == Op::Not) return truth_of(!is_truthy(a));
  if (!is_number(a) || !is_number(b)) return kUnknownScalar;
  switch (op) {
    case Op::Less: return truth_of(a < b);
    case Op::Greater: return truth_of(a > b);
    case Op::LessEqual: return truth_of(a <= b);
    case Op::GreaterEqual: return truth_of(a >= b);
    case Op::Equal: return truth_of(a == b);
    case Op::NotEqual: return truth_of(a != b);
    case Op::Negate: return (-fix_of(a)).bits;
    case Op::BitNot: return ~a;
    default: return syntax::calculate(op, fix_of(a), fix_of(b)).bits;
  }
}

Scalar operate(Builtin maths, const std::array<Scalar, 3>& arguments) {
  if (!std::all_of(arguments.begin(), arguments.end(), is_number)) return kUnknownScalar;
  const Fix a = fix_of(arguments[0]);
  const Fix b = fix_of(arguments[1]);
  switch (maths) {
    case Builtin::Abs: return abs(a).bits;
    case Builtin::Atan2: return atan2(a, b).bits;
    case Builtin::Ceil: return ceil(a).bits;
    case Builtin::Cos: return cos(a).bits;
    case Builtin::Flr: return flr(a).bits;
    case Builtin::Max: return std::max(a, b).bits;
    case Builtin::Mid: return mid(a, b, fix_of(arguments[2])).bits;
    case Builtin::Min: return std::min(a, b).bits;
    case Builtin::Sgn: return sgn(a).bits;
    case Builtin::Sin: return sin(a).bits;
    case Builtin::Sqrt: return sqrt(a).bits;
    default: return kUnknownScalar;
  }
}

}  // namespace

Scalar evaluate(Ref formula, std::span<const Scalar> variables) {
  if (formula.is(Kind::Number)) return formula.number().bits;
  if (formula.is(Kind::Variable)) return variables[formula.id()];
  const bool calls = formula.is(Kind::Call);
  std::array<Scalar, 3> operands{};
  size_t count = 0;
  for (const Ref operand : formula.children(calls ? 1 : 0))
    operands[count++] = evaluate(operand, variables);
  return calls ? operate(formula[0].builtin(), operands)
               : operate(formula.op(), operands[0], operands[1]);
}

std::optional<Cases> Cases::of(const Dataflow& flow, int64_t most) {
  constexpr int64_t kFew = 300;
  Cases cases(flow);
  for (const bool follows_variables : {true, false}) {
    for (const int64_t finest : {most, std::min(most, kFew)}) {
      if (cases.choose_inputs(finest, follows_variables, most)) return cases;
    }
  }
  return {};
}

std::optional<Cases::Input> Cases::as_input(Id id, int64_t most) const {
  constexpr size_t kMostCounts = 20'000;
  const Dataflow::Operation& here = (*flow_)[id];
  Input input{.id = id};
  if (is_sine(here)) {
    input.count = kSineSteps;
  } else if (const auto counts = flow_->counts(id, kMostCounts)) {
    input.count = std::ssize(*counts);
    input.first = counts->front().bits;
    input.step = input.count > 1 ? int64_t{(*counts)[1].bits} - input.first : 0;
  } else if (here.range.is_number()) {
    input.step = int64_t{1} << std::min<int>(here.range.zeros, 31);
    input.first = here.range.least & -input.step;
    input.count = (here.range.most - input.first) / input.step + 1;
  }
  return input.count > 0 && input.count <= most ? std::optional(input) : std::nullopt;
}

// It goes back as far as there are inputs with at most `finest` values.
bool Cases::choose_inputs(int64_t finest, bool follows_variables, int64_t most) {
  const Dataflow& flow = *flow_;
  std::vector<Role> possible(flow.size(), Role::Beyond);
  const auto has_operands = [&](Id id, const std::vector<Role>& roles) {
    const auto is_there = [&](Id other) {
      return other == Dataflow::kNone || roles[other] != Role::Beyond;
    };
    return flow[id].sort != Sort::Unknown &&
           std::all_of(flow[id].operands.begin(), flow[id].operands.end(), is_there);
  };
  std::vector<std::optional<Input>> inputs(flow.size());
  for (Id id = 0; id < flow.size(); ++id) {
    const bool follows =
        follows_variables || id >= flow.first_own() || flow[id].sort == Sort::Constant;
    if (follows && has_operands(id, possible)) {
      possible[id] = Role::Derived;
    } else if ((inputs[id] = as_input(id, finest))) {
      possible[id] = Role::Input;
    }
  }
  if (possible[flow.result()] != Role::Derived) return false;

  roles_.assign(flow.size(), Role::Beyond);
  roles_[flow.result()] = Role::Derived;
  inputs_.clear();
  count_ = 1;
  for (Id id = flow.result(); id >= 0; --id) {
    if (roles_[id] == Role::Input) {
      count_ *= inputs_.emplace_back(*inputs[id]).count;
      if (count_ > most) return false;
    } else if (roles_[id] == Role::Derived) {
      for (const Id operand : flow[id].operands) {
        if (operand != Dataflow::kNone) roles_[operand] = possible[operand];
      }
    }
  }

  needed_ = roles_;
  // Whatever else follows from the same inputs may serve in a formula.
  values_.assign(flow.size(), kUnknownScalar);
  for (Id id = 0; id < flow.size(); ++id) {
    if (roles_[id] == Role::Input || !has_operands(id, roles_)) continue;
    roles_[id] = Role::Derived;
    if (flow[id].sort == Sort::Lookup) tables_[id] = flow.entries(id);
    if (flow[id].sort == Sort::Constant) {
      values_[id] = flow[id].range.least;
    } else {
      derived_.push_back(id);
    }
  }
  return true;
}

bool Cases::has_firm_inputs() const {
  const Facts& facts = flow_->facts();
  return std::all_of(inputs_.begin(), inputs_.end(), [&](const Input& input) {
    const Dataflow::Operation& here = (*flow_)[input.id];
    if (is_sine(here) || here.source.is(Kind::For)) return true;
    const Effects& effects = facts.effects(here.source);
    return here.source.is_expression() && (facts.demand(here.source).bits == kAllBits ||
                                           (effects.reads == 0 && effects.table_reads == 0));
  });
}

std::span<const Scalar> Cases::run(int64_t index) {
  for (const Input& input : inputs_) {
    const int64_t place = index % input.count;
    index /= input.count;
    values_[input.id] =
        is_sine((*flow_)[input.id]) ? kSines[place] : input.first + place * input.step;
  }
  for (const Id id : derived_) values_[id] = derive(id);
  return values_;
}

Scalar Cases::derive(Id id) const {
  const Dataflow::Operation& here = (*flow_)[id];
  std::array<Scalar, 3> operands{};
  for (size_t i = 0; i < operands.size() && here.operands[i] != Dataflow::kNone; ++i)
    operands[i] = values_[here.operands[i]];
  if (here.sort == Sort::Operator) return operate(here.source.op(), operands[0], operands[1]);
  if (here.sort == Sort::Maths) return operate(here.maths, operands);
  if (!is_number(operands[0])) return kUnknownScalar;
  const std::map<Fix, Fix>& table = tables_.at(id);
  const Fix key = fix_of(operands[0]);
  const auto found = table.find(here.source.is(Kind::Index) ? key : flr(key));
  return found == table.end() ? kNilScalar : found->second.bits;
}

}  // namespace tcart::minify
