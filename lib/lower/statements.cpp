#include <algorithm>
#include <utility>

#include "lower/costs.h"
#include "lower/lowering.h"
#include "lower/system_code.h"

namespace tcart::lower {

using syntax::ExprKind;
using syntax::StmtKind;

void Lowering::open_scope(const Block& block) {
  Scope scope{.register_mark = code().register_mark()};
  for (const Stmt& stmt : block) {
    if (stmt.kind == StmtKind::Label)
      scope.labels.emplace(stmt.label, UserLabel{code().new_label()});
  }
  function().scopes.push_back(std::move(scope));
}

void Lowering::close_scope() {
  const Scope& scope = function().scopes.back();
  if (scope.has_captured) {
    // Lua closes upvalues with a jump to the next instruction.
    const Label next = code().new_label();
    code().jump(next, {});
    code().place(next);
  }
  for (const syntax::SymbolId alias : scope.aliases) usages_[alias].builtin.reset();
  code().release_registers(scope.register_mark);
  function().scopes.pop_back();
}

void Lowering::statements(std::span<const Stmt> stmts) {
  for (const Stmt& stmt : stmts) {
    const int mark = code().register_mark();
    statement(stmt);
    const bool declares = stmt.kind == StmtKind::Local || stmt.kind == StmtKind::LocalFunction;
    code().release_registers(mark + (declares ? static_cast<int>(stmt.targets.size()) : 0));
  }
}

void Lowering::scoped(const Block& block) {
  open_scope(block);
  statements(block);
  close_scope();
}

void Lowering::statement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::Assign:
    case StmtKind::Function: return assign_all(stmt);
    case StmtKind::Compound: return compound(stmt);
    case StmtKind::Local:
    case StmtKind::LocalFunction: return local(stmt);
    case StmtKind::Call:
      if (!intrinsic(stmt.values[0])) code().emit(multiple(stmt.values[0]));
      return;
    case StmtKind::Do: return scoped(stmt.blocks[0]);
    case StmtKind::While: return while_loop(stmt);
    case StmtKind::Repeat: return repeat_loop(stmt);
    case StmtKind::If: return conditional(stmt);
    case StmtKind::NumericFor: return numeric_for(stmt);
    case StmtKind::GenericFor: return generic_for(stmt);
    case StmtKind::Return: return return_values(stmt);
    case StmtKind::Break:
    case StmtKind::Goto: return code().jump(jump_target(stmt), stmt.span);
    case StmtKind::Label: return place_label(stmt);
  }
}

bool Lowering::intrinsic(const Expr& expr) {
  if (!is_system_code(expr.span)) return false;
  if (syntax::is_name(expr.children[0], "__spend")) {
    code().spend(expr.children[1].number.floor());
  } else if (syntax::is_name(expr.children[0], "__refund")) {
    const Operand cycles = value(expr.children[1], Need::Operand);
    code().emit({.opcode = Opcode::Refund, .in = {cycles}});
  } else {
    return false;
  }
  return true;
}

void Lowering::store(const Place& where, Operand value) {
  if (where.name) return write(*where.name, value);
  code().charge(kUsualCycles);
  code().emit(
      {.opcode = Opcode::SetIndex, .in = {where.table, where.key, value}, .span = where.span});
}

void Lowering::assign(const Place& where, const Expr& source) {
  if (!where.name) return store(where, value(source, Need::Operand));
  const Variable variable = find(*where.name);
  const Expr& bare = without_parentheses(source);
  Need need = Need::Operand;
  if (variable.reach == Reach::Upvalue) need = Need::Register;
  if (variable.reach == Reach::Local) {
    if (bare.kind == ExprKind::Name && bare.symbol == where.name->symbol) return;
    need = Need::LocalRegister;
  }
  store(where, value(source, need, variable.in_cell ? Destination{} : variable.operand));
}

// Lua works out the targets, then the values, and assigns from right to left.
void Lowering::assign_all(const Stmt& stmt) {
  std::vector<Place> places;
  for (const Expr& target : stmt.targets) {
    Place where = place(target, stmt.values);
    if (where.name && find(target).reach == Reach::Global)
      literal(target.text, target.span, Need::Operand);
    for (Operand* part : {&where.table, &where.key}) {
      const bool may_be_assigned = part->kind != Operand::Kind::Literal && !where.name;
      if (!may_be_assigned || &target == &stmt.targets.back()) continue;
      Operand copy = code().new_register();
      copy.span = part->span;
      code().move(copy, *part);
      *part = copy;
    }
    places.push_back(where);
  }
  const bool matched = stmt.values.size() == places.size();
  std::span<const Expr> values = stmt.values;
  std::vector<Operand> held;
  if (matched) {
    for (const Expr& item : values.first(values.size() - 1)) {
      const Operand copy = code().new_register();
      const int mark = code().register_mark();
      code().move(copy, value(item, Need::NextRegister, copy));
      code().release_registers(mark);
      held.push_back(copy);
    }
    assign(places.back(), values.back());
  } else {
    held = adjusted(values, places.size());
  }
  for (size_t i = held.size(); i-- > 0;) {
    if (places[i].name && find(*places[i].name).reach == Reach::Local) code().charge(kCheapCycles);
    store(places[i], held[i]);
  }
  for (size_t i = 0; matched && i < values.size(); ++i) note_alias(stmt.targets[i], values[i], 1);
}

void Lowering::compound(const Stmt& stmt) {
  const Expr& target = stmt.targets[0];
  const Expr& right = stmt.values[0];
  const bool loads_name = target.kind == ExprKind::Name && find(target).reach == Reach::Global &&
                          !code().would_fit_in_operand(constant(target.text).index);
  const Place where = place(target, stmt.values);
  if (const int held = loads_name ? 1 : where.temporaries) temporaries_[&stmt] = held;
  const int mark = code().register_mark();
  Destination destination;
  if (where.name && !find(target).in_cell) destination = find(target).operand;

  const auto current = [&](Need need) {
    if (where.name) return value(target, need);
    code().charge(kUsualCycles);
    Operand item =
        produce({.opcode = Opcode::GetIndex, .in = {where.table, where.key}, .span = target.span},
                mark, {});
    item.span = target.span;
    return item;
  };
  if (stmt.op == syntax::Op::Concat) {
    return store(where,
                 concat(current(Need::NextRegister), target, right, mark, stmt.span, destination));
  }
  const auto [a, b] = where.name ? operands(target, right)
                                 : std::pair{current(Need::Operand), value(right, Need::Operand)};
  code().charge(operator_cycles(stmt.op));
  store(where, produce({.opcode = Opcode::Binary, .op = stmt.op, .in = {a, b}, .span = stmt.span},
                       mark, destination));
}

void Lowering::local(const Stmt& stmt) {
  if (stmt.kind == StmtKind::LocalFunction) {
    const Operand home = code().new_register();
    code().move(home, constant({}));
    declare(stmt.targets[0], home);
    write(stmt.targets[0], closure(stmt.values[0], {}));
    return;
  }
  const std::vector<Operand> registers = adjusted(stmt.values, stmt.targets.size());
  for (size_t i = 0; i < registers.size(); ++i) {
    declare(stmt.targets[i], registers[i]);
    if (i < stmt.values.size()) note_alias(stmt.targets[i], stmt.values[i], 0);
  }
}

void Lowering::return_values(const Stmt& stmt) {
  Instruction result{.opcode = Opcode::Return, .span = stmt.span};
  const Expr* only = stmt.values.size() == 1 ? stmt.values.data() : nullptr;
  if (only && syntax::is_call(*only) && !called_builtin(*only)) {
    Instruction tail = multiple(*only);
    tail.opcode = Opcode::TailCall;
    tail.gives_open = result.takes_open = true;
    code().emit(std::move(tail));
  } else if (only && !syntax::is_multi_valued(*only)) {
    result.in = {value(*only, Need::Register)};
  } else {
    append_list(result, stmt.values);
  }
  code().charge(kUsualCycles);
  code().emit(std::move(result));
}

Operand Lowering::closure(const Expr& expr, Destination destination) {
  const auto index = static_cast<int>(program_.functions.size());
  program_.functions.emplace_back();
  functions_.emplace_back();
  open_scope(expr.body);
  Function made;
  for (const Expr& parameter : expr.children) {
    made.vararg = parameter.kind == ExprKind::Vararg;
    if (made.vararg) break;
    declare(parameter, code().new_register());
    ++made.parameters;
  }
  statements(expr.body);
  function().scopes.back().has_captured = false;  // Returning closes them.
  close_scope();
  code().charge(kUsualCycles);
  const uint32_t end = expr.span.end;
  code().emit({.opcode = Opcode::Return, .span = {end - std::min(end, 1U), end}});

  const std::vector<syntax::SymbolId> upvalues = std::move(function().upvalues);
  made.upvalues = static_cast<int>(upvalues.size());
  code().finish(program_, made);
  program_.functions[index] = made;
  if (is_system_code(expr.span) && made.upvalues > 0) program_.all_iterator = index;
  functions_.pop_back();

  Instruction result{.opcode = Opcode::Closure, .number = index, .span = expr.span};
  for (const syntax::SymbolId symbol : upvalues) result.in.push_back(cell_of(symbol, depth()));
  code().charge(kUsualCycles);
  return produce(std::move(result), code().register_mark(), destination);
}

}  // namespace tcart::lower
