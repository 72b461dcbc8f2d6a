#include "lower/costs.h"
#include "lower/lowering.h"

namespace tcart::lower {

using syntax::StmtKind;

// The parser has made sure that there is one.
Label Lowering::jump_target(const Stmt& stmt) {
  if (stmt.kind == StmtKind::Break) return function().loop_ends.back();
  auto scope = function().scopes.rbegin();
  while (!scope->labels.contains(stmt.label)) ++scope;
  UserLabel& label = scope->labels.at(stmt.label);
  label.awaited = true;
  return label.backward.value_or(label.forward);
}

void Lowering::place_label(const Stmt& stmt) {
  Scope& scope = function().scopes.back();
  UserLabel& label = scope.labels.at(stmt.label);
  code().place(label.forward);
  label.backward = code().mark();
  scope.has_placed_label = true;
}

void Lowering::conditional(const Stmt& stmt) {
  const Label end = code().new_label();
  for (size_t i = 0; i < stmt.values.size(); ++i) {
    const Block& body = stmt.blocks[i];
    const Label next = code().new_label();
    const bool starts_with_jump =
        !body.empty() && (body[0].kind == StmtKind::Goto || body[0].kind == StmtKind::Break);
    open_scope(body);
    // Lua lets the condition make the jump.
    branch(stmt.values[i], starts_with_jump, starts_with_jump ? jump_target(body[0]) : next);
    if (starts_with_jump && body.size() == 1) {
      close_scope();
      continue;
    }
    if (starts_with_jump) code().jump(next, stmt.span);
    statements(std::span(body).subspan(starts_with_jump ? 1 : 0));
    close_scope();
    if (i + 1 < stmt.blocks.size()) code().jump(end, stmt.span);
    code().place(next);
  }
  if (syntax::has_else(stmt)) scoped(stmt.blocks.back());
  code().place(end);
}

void Lowering::while_loop(const Stmt& stmt) {
  const Label start = code().mark();
  const Label end = function().loop_ends.emplace_back(code().new_label());
  branch(stmt.values[0], false, end);
  scoped(stmt.blocks[0]);
  code().jump(start, stmt.span);
  code().place(end);
  function().loop_ends.pop_back();
}

void Lowering::repeat_loop(const Stmt& stmt) {
  const Label start = code().mark();
  const Label end = function().loop_ends.emplace_back(code().new_label());
  open_scope(stmt.blocks[0]);
  statements(stmt.blocks[0]);
  branch(stmt.values[0], false, start);
  close_scope();
  code().place(end);
  function().loop_ends.pop_back();
}

void Lowering::numeric_for(const Stmt& stmt) {
  const std::vector<Operand> state = {code().new_register(), code().new_register(),
                                      code().new_register()};
  const int mark = code().register_mark();
  Instruction prepare{.opcode = Opcode::ForPrepare, .out = state, .span = stmt.span};
  const std::span<const Expr> bounds = stmt.values;
  for (size_t i = 0; i < bounds.size(); ++i) {
    prepare.in.push_back(protect(value(bounds[i], Need::NextRegister), bounds[i],
                                 Need::NextRegister, bounds.subspan(i + 1)));
  }
  if (bounds.size() == 2) prepare.in.push_back(literal(1_fx, stmt.span, Need::NextRegister));
  code().release_registers(mark);
  code().charge(2 * kUsualCycles);
  const Label end = function().loop_ends.emplace_back(code().new_label());
  code().branch(std::move(prepare), end);

  const Label body = code().mark();
  open_scope(stmt.blocks[0]);
  const Expr& name = stmt.targets[0];
  const bool needs_copy = usage(name).writes > 0 || scopes_.of(name).captured;
  const Operand variable = needs_copy ? code().new_register() : state[0];
  code().move(variable, state[0]);
  declare(name, variable);
  statements(stmt.blocks[0]);
  close_scope();
  code().charge(kUsualCycles);
  const Span header = {stmt.span.begin, bounds.back().span.end};
  code().branch({.opcode = Opcode::ForLoop, .out = state, .span = header}, body);
  code().place(end);
  function().loop_ends.pop_back();
}

void Lowering::generic_for(const Stmt& stmt) {
  const Span header = {stmt.span.begin, stmt.values.back().span.end};
  std::vector<Operand> state = adjusted(stmt.values, 3);
  state[0].span = stmt.values[0].span;
  const Label step = code().new_label();
  const Label end = function().loop_ends.emplace_back(code().new_label());
  code().jump(step, header);

  const Label body = code().mark();
  open_scope(stmt.blocks[0]);
  std::vector<Operand> variables(stmt.targets.size());
  for (Operand& variable : variables) variable = code().new_register();
  code().move(state[2], variables[0]);
  for (size_t i = 0; i < variables.size(); ++i) declare(stmt.targets[i], variables[i]);
  statements(stmt.blocks[0]);
  close_scope();

  code().place(step);
  code().charge(kUsualCycles);
  code().emit(
      {.opcode = Opcode::Call, .iterates = true, .out = variables, .in = state, .span = header});
  code().branch({.opcode = Opcode::Branch,
                 .op = syntax::Op::Equal,
                 .sense = false,
                 .in = {variables[0], constant({})},
                 .span = header},
                body);
  code().place(end);
  function().loop_ends.pop_back();
}

}  // namespace tcart::lower
