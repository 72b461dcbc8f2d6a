#include "analysis/tree/export.h"

namespace tcart::analysis {
namespace {

using syntax::Expr;
using syntax::ExprKind;
using syntax::Stmt;
using syntax::StmtKind;

class Exporter {
 public:
  Exporter(const Symbols& symbols, const Names& names) : symbols_(symbols), names_(names) {}

  syntax::Block block(Ref statements) const {
    syntax::Block out;
    for (const Ref stmt : statements.children()) {
      out.push_back(statement(stmt));
      // Lua allows a return only at the end of a block.
      if (stmt.is(Kind::Return) && stmt.end() != statements.end()) {
        out.back() = {.kind = StmtKind::Do, .blocks = {{out.back()}}};
      }
    }
    return out;
  }

 private:
  std::vector<Expr> list(Ref::Siblings values, bool last_would_spread) const {
    std::vector<Expr> out;
    Ref last;
    for (const Ref value : values) out.push_back(expression(last = value));
    if (last_would_spread && last.is_multiple() && last.results() == Results::First) {
      out.back() = syntax::make_paren(std::move(out.back()));
    }
    return out;
  }

  Expr keyed(ExprKind named, ExprKind computed, Ref node, Ref key, Ref other) const {
    if (!key.is(Kind::Key)) return {.kind = computed, .children = list(node.children(), false)};
    const std::string& name = names_.keys[key.id()];
    if (names_.quote_long_keys && named == ExprKind::Field && name.size() > 1 &&
        symbols_.text(key.id()).pinned) {
      return {.kind = computed, .children = {expression(other), syntax::make_string(name)}};
    }
    return {.kind = named, .text = name, .children = {expression(other)}};
  }

  Expr expression(Ref node) const {
    switch (node.kind()) {
      case Kind::True: return {.kind = ExprKind::True};
      case Kind::False: return {.kind = ExprKind::False};
      case Kind::Number:
        if (node->form == 0) return syntax::make_number(node.number());
        return syntax::make_name(std::string(1, static_cast<char>(node->form)));
      case Kind::String: return syntax::make_string(symbols_.text(node.id()).bytes);
      case Kind::Vararg: return {.kind = ExprKind::Vararg};
      case Kind::Variable: return syntax::make_name(names_.variables[node.id()]);
      case Kind::Builtin: return syntax::make_name(std::string(signature_of(node.builtin()).name));
      case Kind::Unary: return syntax::make_unary(node.op(), expression(node[0]));
      case Kind::Binary:
        return syntax::make_binary(node.op(), expression(node[0]), expression(node[1]));
      case Kind::Index: return keyed(ExprKind::Field, ExprKind::Index, node, node[1], node[0]);
      case Kind::Entry:
        return keyed(ExprKind::NamedEntry, ExprKind::KeyedEntry, node, node[0], node[1]);
      case Kind::Call: return syntax::make_call(expression(node[0]), list(node.children(1), true));
      case Kind::Method: {
        Expr method = syntax::make_call(expression(node[0]), list(node.children(2), true));
        method.kind = ExprKind::MethodCall;
        method.text = names_.keys[node[1].id()];
        return method;
      }
      case Kind::Function:
        return {.kind = ExprKind::Function,
                .children = list(node.children(0, node.count() - 1), false),
                .body = block(node.last())};
      case Kind::Table: return {.kind = ExprKind::Table, .children = list(node.children(), true)};
      default: return {};
    }
  }

  Stmt assignment(Ref node) const {
    const int targets = node.targets();
    const bool local = node.is(Kind::Local);
    Stmt stmt{.kind = local ? StmtKind::Local : StmtKind::Assign,
              .targets = list(node.children(0, targets), false),
              .values = list(node.children(targets), targets > node.count() - targets)};
    if (targets == 1 && node.count() == 2 && node[0].is(Kind::Variable) &&
        node[1].is(Kind::Function)) {
      stmt.kind = local ? StmtKind::LocalFunction : StmtKind::Function;
    }
    return stmt;
  }

  Stmt branches(Ref node) const {
    Stmt stmt{.kind = StmtKind::If};
    for (Ref otherwise;; node = otherwise[0]) {
      stmt.values.push_back(expression(node[0]));
      stmt.blocks.push_back(block(node[1]));
      otherwise = node[2];
      if (!otherwise) return stmt;
      if (otherwise.count() != 1 || !otherwise[0].is(Kind::If)) {
        stmt.blocks.push_back(block(otherwise));
        return stmt;
      }
    }
  }

  Stmt loop(StmtKind kind, Ref node, int targets) const {
    return {.kind = kind,
            .targets = list(node.children(0, targets), false),
            .values = list(node.children(targets, node.count() - 1), node.is(Kind::ForIn)),
            .blocks = {block(node.last())}};
  }

  Stmt statement(Ref node) const {
    switch (node.kind()) {
      case Kind::Assign:
      case Kind::Local: return assignment(node);
      case Kind::Compound:
        return {.kind = StmtKind::Compound,
                .op = node.op(),
                .targets = {expression(node[0])},
                .values = {expression(node[1])}};
      case Kind::Perform: return syntax::make_call_statement(expression(node[0]));
      case Kind::Do: return loop(StmtKind::Do, node, 0);
      case Kind::While: return loop(StmtKind::While, node, 0);
      case Kind::Repeat:
        return {
            .kind = StmtKind::Repeat, .values = {expression(node[1])}, .blocks = {block(node[0])}};
      case Kind::If: return branches(node);
      case Kind::For: return loop(StmtKind::NumericFor, node, 1);
      case Kind::ForIn: return loop(StmtKind::GenericFor, node, node.targets());
      case Kind::Return: return {.kind = StmtKind::Return, .values = list(node.children(), true)};
      case Kind::Goto: return {.kind = StmtKind::Goto, .label = names_.labels[node.id()]};
      case Kind::Label: return {.kind = StmtKind::Label, .label = names_.labels[node.id()]};
      default: return {.kind = StmtKind::Break};
    }
  }

  const Symbols& symbols_;
  const Names& names_;
};

}  // namespace

syntax::Block export_program(Ref program, const Symbols& symbols, const Names& names) {
  return Exporter(symbols, names).block(program);
}

}  // namespace tcart::analysis
