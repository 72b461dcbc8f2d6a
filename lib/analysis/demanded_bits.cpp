// The language's demands. Those of builtins are in demanded_bits_builtins.cpp.

#include "analysis/demanded_bits.h"

#include <algorithm>
#include <bit>

#include "machine/addresses.h"
#include "syntax/operators.h"

namespace tcart::analysis {
namespace {

namespace address = machine::address;

// Carries run upward, so a sum needs every bit up to the highest that matters.
uint32_t and_below(uint32_t bits) { return bits == 0 ? 0 : kAllBits >> std::countl_zero(bits); }

uint32_t lowest(int count) { return count >= 32 ? kAllBits : (uint32_t{1} << count) - 1; }

}  // namespace

void DemandedBitsAnalysis::find() {
  nodes_.assign(outline_.size(), {});
  variables_.assign(outline_.variable_count(), {});
  results_.assign(outline_.functions().size(), {});
  fields_.assign(outline_.symbols.text_count(), {});
  items_.fill({});
  for (VariableId id = 0; id < outline_.variable_count(); ++id) {
    if (outline_.is_pinned(id)) variables_[id] = DemandedBits::everything();
  }
  if (const auto key = outline_.symbols.find_text("__index"))
    fields_[*key] = DemandedBits::everything();
  values_.for_each_callable(values_.escaped().functions, [&](Ref function) {
    if (function.is(Kind::Function))
      results_[values_.function_index(function)] = DemandedBits::everything();
  });

  const Hardware& hardware = effects_.hardware();
  const bool patterned = outline_.names(Builtin::Fillp) || hardware.peeked.has(address::kPen) ||
                         hardware.poked.has(address::kFillPattern, 3);
  colour_bits_ = hardware.poked.has(address::kColourMode) ? kAllBits
                 : patterned                              ? 0xff0000
                                                          : 0x0f0000;
  do {
    changed_ = false;
    visit_statement(outline_.root());
  } while (changed_);
}

DemandedBits DemandedBitsAnalysis::of_stored(Sites tables, Ref key) const {
  if ((tables & values_.reflected()) != 0 &&
      (key.is(Kind::Key) || (tables & values_.escaped().tables) != 0)) {
    return DemandedBits::everything();
  }
  // Whether an item is nil decides the table's length, and whether a field is, if __index serves.
  if (key.is(Kind::Key)) {
    DemandedBits field = fields_[key.id()];
    if (values_.inherited() != 0) field.uses |= DemandedBits::kPresence;
    return field;
  }
  if (key && values_.value(key).may_be(type::kText)) return DemandedBits::everything();
  DemandedBits all{0, DemandedBits::kPresence};
  for (; tables != 0; tables &= tables - 1) all.join(items_[std::countr_zero(tables)]);
  return all;
}

void DemandedBitsAnalysis::want_items(Sites tables, DemandedBits demand) {
  for (tables |= values_.inherited(); tables != 0; tables &= tables - 1) {
    want(items_[std::countr_zero(tables)], demand);
  }
}

DemandedBits DemandedBitsAnalysis::of_target(Ref target) const {
  if (target.is(Kind::Variable)) return variables_[target.id()];
  return of_stored(values_.value(target[0]).tables, target[1]);
}

void DemandedBitsAnalysis::visit_target(Ref target) {
  nodes_[outline_.at(target)] = of_target(target);
  if (target.is(Kind::Index)) visit_list(target.children(), DemandedBits::everything());
}

void DemandedBitsAnalysis::visit_list(Ref::Siblings list, DemandedBits demand) {
  for (const Ref item : list) visit(item, demand);
}

void DemandedBitsAnalysis::visit_statement(Ref statement) {
  switch (statement.kind()) {
    case Kind::Block: {
      // Backwards, so that one pass carries a demand through a run of assignments.
      for (Ref inner = statement.last(); inner; inner = outline_.previous(inner))
        visit_statement(inner);
      return;
    }
    case Kind::Assign:
    case Kind::Local: {
      int place = 0;
      for (const Ref target : statement.children(0, statement.targets())) visit_target(target);
      for (const Ref source : statement.children(statement.targets())) {
        const bool own = place < statement.targets();
        visit(source, source.spreads() ? DemandedBits::everything()
                      : own            ? of_target(statement[place])
                                       : DemandedBits{});
        ++place;
      }
      return;
    }
    case Kind::Compound: {
      const DemandedBits stored = of_target(statement[0]);
      visit_operator(statement, stored);
      return;
    }
    case Kind::Perform: return visit(statement[0], {});
    case Kind::Return: {
      const Ref function = outline_.function_of(statement);
      const bool single =
          function != outline_.root() && statement.count() == 1 && !statement[0].spreads();
      return visit_list(statement.children(), single ? results_[values_.function_index(function)]
                                                     : DemandedBits::everything());
    }
    default: break;
  }
  const bool tests = !statement.is(Kind::For) && !statement.is(Kind::ForIn);
  if (!tests) visit_statement(statement.last());
  for (const Ref part : statement.children()) {
    if (part.is(Kind::Block)) {
      if (tests) visit_statement(part);
    } else if (!outline_.is_read(part)) {
      visit_target(part);
    } else if (statement.is(Kind::For)) {
      // A whole counter stops at the same place whatever the fraction of its limit.
      const bool floors = part == statement[2] && statement[1].is(Kind::Number) &&
                          statement[1].number().is_whole() &&
                          (statement.count() == 4 ||
                           (statement[3].is(Kind::Number) && statement[3].number().is_whole() &&
                            statement[3].number() > 0_fx));
      visit(part, {floors ? kWhole : kAllBits, DemandedBits::kExact});
    } else {
      visit(part, tests ? DemandedBits{0, DemandedBits::kTruth} : DemandedBits::everything());
    }
  }
}

void DemandedBitsAnalysis::visit(Ref expression, DemandedBits demand) {
  nodes_[outline_.at(expression)] = demand;
  switch (expression.kind()) {
    case Kind::Variable: return want(variables_[expression.id()], demand);
    case Kind::Unary:
    case Kind::Binary: return visit_operator(expression, demand);
    case Kind::Index:
      if (expression[1].is(Kind::Key)) want(fields_[expression[1].id()], demand);
      if (!expression[1].is(Kind::Key)) want_items(values_.value(expression[0]).tables, demand);
      return visit_list(expression.children(), DemandedBits::everything());
    case Kind::Call:
    case Kind::Method: return visit_call(expression, demand);
    case Kind::Function:
      visit_statement(expression.last());
      for (const Ref parameter : expression.children()) {
        if (parameter.is(Kind::Variable)) visit_target(parameter);
      }
      return;
    case Kind::Table:
      for (const Ref item : expression.children()) {
        const Ref key = item.is(Kind::Entry) ? item[0] : Ref();
        const DemandedBits stored = of_stored(values_.site_of(expression), key);
        if (key) visit(key, DemandedBits::everything());
        visit(key ? item[1] : item, item.spreads() ? DemandedBits::everything() : stored);
      }
      return;
    default: return;
  }
}

// Where one operand is spared some bits because of what the other is, the other must stay so, and
// is asked for those bits.
std::array<uint32_t, 2> DemandedBitsAnalysis::operand_bits(Op op, Ref left, Ref right,
                                                           uint32_t bits) const {
  const Value a = values_.operand(left);
  const Value b = values_.operand(right);
  const uint32_t low = and_below(bits);
  const auto spared = [&](const Value& other) {
    return low & ~lowest(std::min<int>(other.zeros, std::countr_zero(bits)));
  };
  const auto fixed = b.constant();
  const bool whole_only = (bits & kFraction) == 0;
  switch (op) {
    case Op::Add: {
      const bool steady_left =
          left.is(Kind::Number) ||
          (left.is(Kind::Variable) &&
           outline_
               .parent(outline_.usage(left.id()).definition ? outline_.usage(left.id()).definition
                                                            : left)
               .is(Kind::For));
      if (a.zeros > b.zeros ? b.zeros < kFractionBits || steady_left
                            : steady_left && a.zeros >= kFractionBits && !right.is(Kind::Number))
        return {low, spared(a)};
      return {spared(b), low};
    }
    case Op::Subtract: return {spared(b), low};
    case Op::Multiply: {
      const auto factor = [&](const Value& other) {
        if (other.zeros < kFractionBits) return kAllBits;
        return low;
      };
      // A constant with zeros at its end shifts the other's upper bits out of sight.
      if (right.is(Kind::Number) && b.zeros >= kFractionBits && b.zeros < 32)
        return {low >> (b.zeros - kFractionBits) | (low & kFraction), factor(a) | kFraction};
      return {factor(b) | kFraction, factor(a) | kFraction};
    }
    case Op::BitAnd:
      return {right.is(Kind::Number) ? bits & right.number().raw() : bits,
              left.is(Kind::Number) && !right.is(Kind::Number) ? bits & left.number().raw() : bits};
    case Op::BitOr:
    case Op::BitXor: return {bits, bits};
    case Op::Modulo:
      if (!fixed || fixed->bits <= 0) break;
      if (std::has_single_bit(fixed->raw())) return {bits & (fixed->raw() - 1), kAllBits};
      return {fixed->is_whole() && whole_only ? kWhole : kAllBits, kAllBits};
    case Op::Divide:
    case Op::FloorDivide:
      if (fixed == 1_fx) return {op == Op::Divide ? bits : bits & kWhole, kAllBits};
      if (fixed && fixed->is_whole() && fixed->bits > 0 && a.least >= 0 &&
          (whole_only || op == Op::FloorDivide))
        return {kWhole, kAllBits};
      break;
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::LogicalShiftRight: {
      if (!fixed || fixed->floor() < 0 || fixed->floor() > 31) return {kAllBits, kWhole};
      constexpr uint32_t kSign = 0x80000000;
      return {op == Op::ShiftLeft ? bits >> fixed->floor() : bits << fixed->floor() | kSign,
              kWhole};
    }
    case Op::RotateLeft:
    case Op::RotateRight: return {kAllBits, kWhole};
    case Op::Less:
    case Op::GreaterEqual:
      if (right.is(Kind::Number) && b.is_whole()) return {kWhole, kAllBits};
      break;
    case Op::Greater:
    case Op::LessEqual:
      if (left.is(Kind::Number) && a.is_whole()) return {kAllBits, kWhole};
      break;
    default: break;
  }
  return {kAllBits, kAllBits};
}

// Also takes a Compound.
void DemandedBitsAnalysis::visit_operator(Ref expression, DemandedBits demand) {
  const Ref left = expression[0];
  const Ref right = expression[1];
  const Op op = expression.op();
  switch (op) {
    case Op::Not: return visit(left, {0, DemandedBits::kTruth});
    case Op::And:
      // It gives its left side only if that is nil or false, so no bits of that matter.
      visit(left, {0, static_cast<uint8_t>(demand.only(DemandedBits::kTruth)
                                               ? DemandedBits::kTruth
                                               : DemandedBits::kTruth | DemandedBits::kExact)});
      return visit(right, demand);
    case Op::Or:
      visit(left, {demand.bits, static_cast<uint8_t>(demand.uses | DemandedBits::kTruth)});
      return visit(right, demand);
    case Op::Negate: return visit(left, {and_below(demand.bits), DemandedBits::kOperand});
    case Op::BitNot: return visit(left, {demand.bits, DemandedBits::kOperand});
    case Op::Peek:
    case Op::Peek2:
    case Op::Peek4: return visit(left, {kWhole, DemandedBits::kOperand});
    case Op::Length:
    case Op::Concat:
    case Op::Equal:
    case Op::NotEqual: return visit_list(expression.children(), DemandedBits::everything());
    default: break;
  }
  const bool compares = syntax::is_comparison(op);
  const std::array<uint32_t, 2> bits =
      operand_bits(op, left, right, compares ? kAllBits : demand.bits);
  const uint8_t use = compares ? DemandedBits::kExact : DemandedBits::kOperand;
  visit(left, {bits[0], use});
  visit(right, {bits[1], use});
}

void DemandedBitsAnalysis::visit_call(Ref call, DemandedBits demand) {
  if (const auto builtin = values_.builtin_called(call)) {
    visit(call[0], DemandedBits::everything());
    return visit_builtin(*builtin, call, demand);
  }
  if (call.is(Kind::Method)) want(fields_[call[1].id()], DemandedBits::everything());
  const Value callee = values_.callee(call);
  values_.for_each_callable(callee, [&](Ref function) {
    if (!function.is(Kind::Function)) {
      for (const Ref argument : call.children())
        want_items(values_.value(argument).tables, DemandedBits::everything());
      return;
    }
    want(results_[values_.function_index(function)],
         call.spreads() ? DemandedBits::everything() : demand);
  });
  const Ref function = call.is(Kind::Call) ? values_.only_function(callee) : Ref();
  int place = -1;
  for (const Ref part : call.children()) {
    const Ref parameter = function && place >= 0 && !part.spreads() ? function[place] : Ref();
    visit(part,
          parameter.is(Kind::Variable) ? variables_[parameter.id()] : DemandedBits::everything());
    ++place;
  }
}

}  // namespace tcart::analysis
