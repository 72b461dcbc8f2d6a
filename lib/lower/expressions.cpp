#include <algorithm>
#include <bit>

#include "lower/costs.h"
#include "lower/lowering.h"
#include "syntax/operators.h"

namespace tcart::lower {
namespace {

using syntax::ExprKind;
using syntax::Op;

constexpr size_t kItemsPerList = 50;

// Lua keeps four significant bits of a table's expected size, and rounds up.
int rounded_size(int size) {
  const int shift = std::max(0, static_cast<int>(std::bit_width(static_cast<unsigned>(size))) - 4);
  return (size + (1 << shift) - 1) >> shift << shift;
}

bool is_positional(const syntax::Expr& entry) {
  return entry.kind != ExprKind::NamedEntry && entry.kind != ExprKind::KeyedEntry;
}

bool is_quiet(Builtin builtin, size_t arguments) {
  using enum Builtin;
  const bool is_free = builtin == Sin || builtin == Cos || builtin == Atan2 || builtin == Abs ||
                       builtin == Sgn || builtin == Min || builtin == Max || builtin == Mid ||
                       builtin == Pget || builtin == Sget;
  return is_free && arguments == signature_of(builtin).parameters.size();
}

bool gives_one_value(Builtin builtin, const syntax::Expr& call) {
  using enum Builtin;
  const size_t count = call.children.size() - 1;
  const bool counted = count > 0 && !syntax::is_multi_valued(call.children.back());
  if (builtin == Peek || builtin == Peek2 || builtin == Peek4) return counted && count == 1;
  if (builtin == Ord) return counted && count <= 2;
  const Returns returns = signature_of(builtin).returns;
  return returns != Returns::Nothing && returns != Returns::Many;
}

}  // namespace

const syntax::Expr& without_parentheses(const syntax::Expr& expr) {
  return expr.kind == ExprKind::Paren ? without_parentheses(expr.children[0]) : expr;
}

Operand Lowering::constant(const Constant& value, Span span) {
  const auto [entry, added] = constants_.try_emplace(value, program_.constants.size());
  if (added) program_.constants.push_back(value);
  return {Operand::Kind::Literal, entry->second, span};
}

Operand Lowering::literal(const Constant& value, Span span, Need need) {
  const Operand operand = constant(value, span);
  const bool in_table = std::holds_alternative<Fix>(value) ||
                        std::holds_alternative<std::string>(value) || need == Need::Operand;
  const bool fits = in_table && code().fits_in_operand(operand.index);
  if (fits && need == Need::Operand) return operand;
  if (std::holds_alternative<std::monostate>(value)) {
    code().charge_nil();
  } else {
    code().charge(std::holds_alternative<bool>(value) ? kUsualCycles : kCheapCycles);
  }
  return operand;
}

// Exactly what PICO-8 works out while compiling, since that decides what it charges for.
std::optional<Constant> Lowering::fold(const Expr& expr) {
  switch (expr.kind) {
    case ExprKind::Nil: return Constant{};
    case ExprKind::True: return true;
    case ExprKind::False: return false;
    case ExprKind::Number: return expr.number;
    case ExprKind::String: return expr.text;
    case ExprKind::Paren: return fold(expr.children[0]);
    case ExprKind::Unary:
    case ExprKind::Binary: break;
    default: return std::nullopt;
  }
  // Each node of a long chain is asked about, and would walk the rest of it again.
  if (const auto known = folded_.find(&expr); known != folded_.end()) return known->second;
  std::optional<Constant> result;
  const std::optional<Constant> left = fold(expr.children.front());
  const Fix* a = left ? std::get_if<Fix>(&*left) : nullptr;
  if (left && expr.op == Op::Not) {
    result = *left == Constant{} || *left == Constant{false};
  } else if (a && expr.op == Op::Negate) {
    result = -*a;
  } else if (a && syntax::is_arithmetic(expr.op)) {
    const std::optional<Constant> right = fold(expr.children.back());
    const Fix* b = right ? std::get_if<Fix>(&*right) : nullptr;
    if (b && (*b != 0_fx || (expr.op != Op::Divide && expr.op != Op::Modulo))) {
      result = syntax::calculate(expr.op, *a, *b);
    }
  }
  return folded_[&expr] = result;
}

// The result may be `destination`, if there is one. If so, nothing is read after it is written.
Operand Lowering::value(const Expr& expr, Need need, Destination destination) {
  const std::optional<Constant> folded = fold(expr);
  Operand result = folded ? literal(*folded, expr.span, need)
                          : compute(without_parentheses(expr), need, destination);
  result.span = expr.span;
  return result;
}

Operand Lowering::compute(const Expr& expr, Need need, Destination destination) {
  if (is_logical(expr)) return logical(expr, need);
  const int mark = code().register_mark();
  // Lua leaves these on the top of the stack.
  const auto from_top = [&](Operand result) {
    if (need == Need::LocalRegister) code().charge(kCheapCycles);
    return result;
  };
  switch (expr.kind) {
    case ExprKind::Name: return read(expr, need, destination);
    case ExprKind::Function: return from_top(closure(expr, destination));
    case ExprKind::Table: return from_top(table(expr));
    case ExprKind::Vararg: return produce(multiple(expr), mark, destination);
    case ExprKind::Call:
    case ExprKind::MethodCall: return from_top(produce(multiple(expr), mark, destination));
    case ExprKind::Field:
    case ExprKind::Index: {
      const Place item = place(expr, {});
      code().charge(kUsualCycles);
      return produce({.opcode = Opcode::GetIndex, .in = {item.table, item.key}, .span = expr.span},
                     mark, destination);
    }
    case ExprKind::Unary: {
      const Operand operand = value(expr.children[0], Need::Register);
      code().charge(operator_cycles(expr.op));
      return produce({.opcode = Opcode::Unary, .op = expr.op, .in = {operand}, .span = expr.span},
                     mark, destination);
    }
    default: break;
  }
  const Expr& left = expr.children[0];
  if (expr.op == Op::Concat) {
    return concat(value(left, Need::NextRegister), left, expr.children[1], mark, expr.span,
                  destination);
  }
  const auto [a, b] = operands(left, expr.children[1]);
  code().charge(operator_cycles(expr.op));
  return produce({.opcode = Opcode::Binary, .op = expr.op, .in = {a, b}, .span = expr.span}, mark,
                 destination);
}

// Emits an instruction with one result, which may reuse the registers from `mark` up.
Operand Lowering::produce(Instruction instruction, int mark, Destination destination) {
  code().release_registers(mark);
  const Operand result = destination ? *destination : code().new_register();
  instruction.out = {result};
  if (instruction.opcode == Opcode::Call && !instruction.takes_open) {
    const auto* builtin = program_.constant<Builtin>(instruction.in[0]);
    instruction.is_quiet = builtin && is_quiet(*builtin, instruction.in.size() - 1);
  }
  code().emit(std::move(instruction));
  return result;
}

std::pair<Operand, Operand> Lowering::operands(const Expr& left, const Expr& right) {
  // Lua reads a local of its own only when it runs the instruction.
  if (const Expr& name = without_parentheses(left);
      name.kind == ExprKind::Name && !is_table_field(name) && find(name).reach == Reach::Local) {
    const Operand b = value(right, Need::Operand);
    return {value(left, Need::Operand), b};
  }
  const Operand a = protect(value(left, Need::Operand), left, Need::Operand, {&right, 1});
  return {a, value(right, Need::Operand)};
}

Operand Lowering::concat(Operand first, const Expr& source, const Expr& rest, int mark, Span span,
                         Destination destination) {
  Instruction joined{.opcode = Opcode::Concat, .span = span};
  joined.in.push_back(protect(first, source, Need::NextRegister, {&rest, 1}));
  const Expr* tail = &without_parentheses(rest);
  while (tail->kind == ExprKind::Binary && tail->op == Op::Concat) {
    const Expr& piece = tail->children[0];
    tail = &without_parentheses(tail->children[1]);
    joined.in.push_back(
        protect(value(piece, Need::NextRegister), piece, Need::NextRegister, {tail, 1}));
  }
  joined.in.push_back(value(*tail, Need::NextRegister));
  code().charge(kUsualCycles);
  return produce(std::move(joined), mark, destination);
}

// `later` is what is evaluated before the place is used.
Lowering::Place Lowering::place(const Expr& target, std::span<const Expr> later) {
  if (target.kind == ExprKind::Name) {
    return is_table_field(target) ? field_of_environment(target) : Place{.name = &target};
  }
  const Expr& base = target.children[0];
  Place result{.span = target.span};
  const int before_table = code().charges();
  if (base.kind == ExprKind::Name && !is_table_field(base) && find(base).reach == Reach::Upvalue) {
    result.table = load(find(base), base.span, {});  // One instruction indexes an upvalue.
    result.table.span = base.span;
  } else {
    result.table = value(base, Need::Register);
    result.table =
        protect(result.table, base, Need::Register, std::span(target.children).subspan(1));
    result.table = protect(result.table, base, Need::Register, later);
  }
  const int before_key = code().charges();
  if (target.kind == ExprKind::Field) {
    result.key = literal(target.text, target.span, Need::Operand);
  } else {
    const Expr& key = target.children[1];
    result.key = protect(value(key, Need::Operand), key, Need::Operand, later);
  }
  result.temporaries = int{before_key > before_table} + int{code().charges() > before_key};
  return result;
}

Operand Lowering::table(const Expr& expr) {
  const std::span<const Expr> entries = expr.children;
  const bool ends_open = !entries.empty() && syntax::is_multi_valued(entries.back());
  const auto items = static_cast<int>(std::count_if(entries.begin(), entries.end(), is_positional));
  code().charge(kUsualCycles);
  const Operand result = produce({.opcode = Opcode::NewTable,
                                  .number = rounded_size(items - (ends_open ? 1 : 0)),
                                  .fields = rounded_size(static_cast<int>(entries.size()) - items),
                                  .span = expr.span},
                                 code().register_mark(), {});
  const int mark = code().register_mark();
  Instruction list{.opcode = Opcode::SetList, .in = {result}, .span = expr.span};
  const auto flush = [&] {
    code().charge(kUsualCycles);
    code().emit(list);
    code().release_registers(mark);
    list.number += static_cast<int>(list.in.size()) - 1;
    list.in.resize(1);
  };
  for (size_t i = 0; i < entries.size(); ++i) {
    const Expr& entry = entries[i];
    if (list.in.size() > kItemsPerList) flush();
    if (!is_positional(entry)) {
      const int entry_mark = code().register_mark();
      const auto [key, item] = entry.kind == ExprKind::KeyedEntry
                                   ? operands(entry.children[0], entry.children[1])
                                   : std::pair{literal(entry.text, entry.span, Need::Operand),
                                               value(entry.children[0], Need::Operand)};
      code().charge(kUsualCycles);
      code().emit({.opcode = Opcode::SetIndex, .in = {result, key, item}, .span = entry.span});
      code().release_registers(entry_mark);
    } else if (i + 1 == entries.size()) {
      append_list(list, entries.last(1));
    } else {
      list.in.push_back(protect(value(entry, Need::NextRegister), entry, Need::NextRegister,
                                entries.subspan(i + 1)));
    }
  }
  if (list.in.size() > 1 || list.takes_open) flush();
  return result;
}

// Adds the values as inputs. The instruction must be the next to be emitted.
void Lowering::append_list(Instruction& instruction, std::span<const Expr> values) {
  for (size_t i = 0; i < values.size(); ++i) {
    const Expr& item = values[i];
    const auto builtin = called_builtin(item);
    if (i + 1 == values.size() && syntax::is_multi_valued(item) &&
        !(builtin && gives_one_value(*builtin, item))) {
      Instruction giver = multiple(item);
      giver.gives_open = instruction.takes_open = true;
      code().emit(std::move(giver));
    } else {
      instruction.in.push_back(protect(value(item, Need::NextRegister), item, Need::NextRegister,
                                       values.subspan(i + 1)));
    }
  }
}

Instruction Lowering::call(const Expr& expr) {
  const Expr& callee = expr.children[0];
  const auto arguments = std::span(expr.children).subspan(1);
  Instruction result{.opcode = Opcode::Call, .span = expr.span};
  if (expr.kind == ExprKind::MethodCall) {
    const Operand self =
        protect(value(callee, Need::Register), callee, Need::NextRegister, {&expr, 1});
    const Operand key = literal(expr.text, expr.span, Need::Operand);
    code().charge(kUsualCycles);
    Operand method = produce({.opcode = Opcode::GetIndex, .in = {self, key}, .span = expr.span},
                             code().register_mark(), {});
    method.span = expr.span;
    result.in = {method, self};
  } else {
    result.in = {protect(value(callee, Need::NextRegister), callee, Need::NextRegister, arguments)};
  }
  append_list(result, arguments);
  return result;
}

// A call or `...`, ready to be given its results and emitted.
Instruction Lowering::multiple(const Expr& expr) {
  Instruction result =
      syntax::is_call(expr) ? call(expr) : Instruction{.opcode = Opcode::Vararg, .span = expr.span};
  code().charge(kUsualCycles);
  return result;
}

// Evaluates a list into `count` new registers, dropping values or adding nils.
std::vector<Operand> Lowering::adjusted(std::span<const Expr> values, size_t count) {
  std::vector<Operand> registers;
  for (const Expr& item : values) {
    const int mark = code().register_mark();
    if (&item == &values.back() && syntax::is_multi_valued(item)) {
      Instruction giver = multiple(item);
      code().release_registers(mark);
      while (registers.size() < count) {
        giver.out.push_back(registers.emplace_back(code().new_register()));
      }
      code().emit(std::move(giver));
    } else {
      const Operand result = value(item, Need::NextRegister);
      code().release_registers(mark);
      code().move(registers.emplace_back(code().new_register()), result);
    }
  }
  if (registers.size() < count) code().charge_nil();
  while (registers.size() < count) {
    code().move(registers.emplace_back(code().new_register()), constant({}));
  }
  registers.resize(count);
  return registers;
}

}  // namespace tcart::lower
