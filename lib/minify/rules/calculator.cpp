#include "minify/rules/calculator.h"

#include <array>

#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"
#include "syntax/operators.h"

namespace tcart::minify {

Ref defining_value(Ref read, const Facts& facts) {
  const uint64_t bit = facts.bit_of(read.id());
  for (Ref at = facts.statement_of(read); at && facts.function_of(at) == facts.function_of(read);
       at = facts.statement_of(facts.parent(at))) {
    for (Ref earlier = facts.previous(at); earlier; earlier = facts.previous(earlier)) {
      if ((facts.effects(earlier).writes & bit) == 0) continue;
      if (!sets_variable(earlier) || !same(earlier[0], read) ||
          facts.touches(earlier[1], read.id()) || !facts.can_repeat(earlier[1]))
        return {};
      Effects needed = facts.effects(earlier[1]);
      needed.reads |= bit;
      const Stretch between = facts.stretch(earlier, false, read);
      return between.valid && !between.effects.disturbs(needed) ? earlier[1] : Ref();
    }
  }
  return {};
}

void Calculator::set(VariableId id, Fix value) {
  std::erase_if(known_, [id](const auto& entry) { return entry.first == id; });
  known_.emplace_back(id, value);
}

Value Calculator::evaluate(Ref expression) const {
  if (expression == pretended_.first) return Value::exactly(pretended_.second);
  switch (expression.kind()) {
    case Kind::Nil:
    case Kind::True:
    case Kind::False:
    case Kind::Number: return facts_.value(expression);
    case Kind::Variable: return variable(expression);
    case Kind::Unary:
    case Kind::Binary: return operation(expression);
    case Kind::Index: return item(expression);
    case Kind::Call: return result(expression);
    default: return {};
  }
}

Value Calculator::variable(Ref name) const {
  for (const auto& [id, value] : known_) {
    if (id == name.id()) return Value::exactly(value);
  }
  if (facts_.value(name).constant()) return facts_.value(name);
  const Ref definition = follows_ ? defining_value(name, facts_) : Ref();
  return definition ? evaluate(definition) : Value{};
}

Value Calculator::operation(Ref expression) const {
  const Op op = expression.op();
  const Value left = evaluate(expression[0]);
  if (left.types == 0) return {};
  if (op == Op::And || op == Op::Or)
    return left.is_truthy() == (op == Op::Or) ? left : evaluate(expression[1]);
  if (op == Op::Not) return apply(op, left);
  if (!left.is_number()) return {};
  if (op == Op::Negate || op == Op::BitNot) return apply(op, left);
  if (!syntax::is_arithmetic(op) && !syntax::is_comparison(op)) return {};
  const Value right = evaluate(expression[1]);
  return right.is_number() ? apply(op, left, right) : Value{};
}

Value Calculator::item(Ref lookup) const {
  const auto entries = numbers_in(constant_list(lookup[0], facts_));
  const auto key = entries ? (*this)(lookup[1]) : std::nullopt;
  if (!key) return {};
  return entries->contains(*key) ? Value::exactly(entries->at(*key)) : Value::of(type::kNil);
}

Value Calculator::result(Ref call) const {
  const auto called = facts_.builtin_called(call);
  if (!called || call.last().spreads()) return {};
  if (called == Builtin::Ord && call.count() == 3) {
    const Value& text = facts_.value(call[1]);
    const auto place = (*this)(call[2]);
    if (!place || !text.only(type::kText) || text.text == Value::kSomeText) return {};
    const std::string& bytes = facts_.symbols.text(text.text).bytes;
    if (place->floor() < 1 || place->floor() > std::ssize(bytes)) return Value::of(type::kNil);
    return Value::exactly(Fix::from_int(static_cast<uint8_t>(bytes[place->floor() - 1])));
  }
  const Signature& signature = signature_of(*called);
  if (!signature.is_pure() || signature.returns != Returns::Number) return {};
  std::array<Value, 3> operands;
  operands.fill(Value::exactly({}));
  size_t count = 0;
  for (const Ref argument : call.children(1)) {
    if (count == operands.size()) return {};
    operands[count] = evaluate(argument);
    if (!operands[count++].is_number()) return {};
  }
  const Value outcome = apply(*called, operands[0], operands[1], operands[2]);
  return outcome.constant() ? outcome : Value{};
}

}  // namespace tcart::minify
