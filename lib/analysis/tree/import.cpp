#include "analysis/tree/import.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analysis/tree/build.h"
#include "syntax/parser.h"
#include "syntax/printer.h"
#include "syntax/scopes.h"

namespace tcart::analysis {
namespace {

using syntax::Expr;
using syntax::ExprKind;
using syntax::Stmt;
using syntax::StmtKind;

std::string_view trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t") + 1 - first);
}

// PICO-8's own Lua code looks these up by name.
bool is_used_by_system(std::string_view name) {
  return name == "flip" || name == "stat" || name == "holdframe" || name == "all" ||
         name == "_pausemenu" || name == "_mainloop" || name == "_end_of_program" ||
         (name.starts_with('_') && find_builtin(name));
}

class Importer {
 public:
  Importer(const syntax::Scopes& scopes, const KeepMarks& marks, Symbols& symbols)
      : scopes_(scopes), marks_(marks), symbols_(symbols) {
    symbols.uses_env = scopes.uses_env;
    for (const syntax::Symbol& symbol : scopes.symbols) symbols.add_variable(describe(symbol));
    for (const std::string_view name : {"_update60", "_draw"}) symbols.callback(name);
    symbols.add_starting_glyphs();
  }

  Tree program(const syntax::Block& statements) {
    hook_outer_locals(statements);
    block(statements);
    return Tree(std::move(nodes_));
  }

 private:
  VariableInfo describe(const syntax::Symbol& symbol) const {
    VariableInfo info{.name = symbol.name};
    const bool local = symbol.kind == syntax::SymbolKind::Local;
    if (!local) {
      info.callback = is_callback_name(symbol.name);
      info.hook = is_used_by_system(symbol.name);
      info.builtin = find_builtin(symbol.name);
      info.constant = glyph_value(symbol.name);
    }
    info.pinned = symbol.name == "_ENV" ||
                  std::count(marks_.names.begin(), marks_.names.end(), symbol.name) > 0 ||
                  (!local && (scopes_.uses_env || info.callback || info.hook));
    return info;
  }

  // PICO-8 appends its main loop to the cart's code, so it sees the locals of the top level.
  void hook_outer_locals(const syntax::Block& statements) {
    const auto is_callback = [](const syntax::Symbol& each) { return is_callback_name(each.name); };
    if (std::ranges::none_of(scopes_.symbols, is_callback)) return;
    for (const syntax::Stmt& s : statements) {
      if (s.kind != syntax::StmtKind::Local && s.kind != syntax::StmtKind::LocalFunction) continue;
      for (const syntax::Expr& name : s.targets) {
        VariableInfo& info = symbols_.source_variable(name.symbol);
        info.hook = is_callback_name(info.name) || is_used_by_system(info.name);
        info.pinned |= info.hook;
      }
    }
  }

  // Adds a node, whose children are whatever `children` adds.
  template <class AddChildren>
  void add(Node node, Span span, AddChildren children) {
    const size_t head = nodes_.size();
    node.origin = span.begin;
    node.kept = keeping_;
    nodes_.push_back(node);
    children();
    nodes_[head].size = nodes_.size() - head;
  }
  void add(Node node, Span span) {
    add(node, span, [] {});
  }

  void name(const Expr& expr) {
    const syntax::Symbol& symbol = scopes_.of(expr);
    VariableInfo& info = symbols_.source_variable(expr.symbol);
    const bool untouched = symbol.writes == 0 && !scopes_.uses_env;
    if (untouched && info.builtin) {
      add({.kind = Kind::Builtin, .value = static_cast<int32_t>(*info.builtin)}, expr.span);
    } else if (untouched && info.constant) {
      const auto glyph = static_cast<uint8_t>(symbol.name[0]);
      add({.kind = Kind::Number, .form = glyph, .value = info.constant->bits}, expr.span);
    } else {
      info.pinned |= keeping_;
      add({.kind = Kind::Variable, .value = expr.symbol}, expr.span);
    }
  }

  void text(Kind kind, std::string_view bytes, Span span) {
    add({.kind = kind, .value = symbols_.intern(bytes)}, span);
  }

  void key(const Expr& expr) {
    if (expr.kind == ExprKind::String && syntax::is_identifier(expr.text)) {
      text(Kind::Key, expr.text, expr.span);
    } else {
      expression(expr);
    }
  }

  void list(const std::vector<Expr>& values, size_t from, bool last_spreads) {
    for (size_t i = from; i < values.size(); ++i) {
      const bool spreads = last_spreads && i + 1 == values.size();
      expression(values[i], spreads ? Results::Spread : Results::First);
    }
  }

  void expression(const Expr& expr, Results results = Results::First) {
    const auto form = static_cast<uint8_t>(results);
    const std::vector<Expr>& parts = expr.children;
    switch (expr.kind) {
      case ExprKind::Nil: return add({.kind = Kind::Nil}, expr.span);
      case ExprKind::True: return add({.kind = Kind::True}, expr.span);
      case ExprKind::False: return add({.kind = Kind::False}, expr.span);
      case ExprKind::Number:
        return add({.kind = Kind::Number, .value = expr.number.bits}, expr.span);
      case ExprKind::String: return text(Kind::String, expr.text, expr.span);
      case ExprKind::Vararg: return add({.kind = Kind::Vararg, .form = form}, expr.span);
      case ExprKind::Name: return name(expr);
      case ExprKind::Paren: return expression(parts[0]);
      case ExprKind::Unary:
      case ExprKind::Binary:
        return add({.kind = parts.size() == 1 ? Kind::Unary : Kind::Binary, .op = expr.op},
                   expr.span, [&] { list(parts, 0, false); });
      case ExprKind::Field:
      case ExprKind::Index:
        return add({.kind = Kind::Index}, expr.span, [&] {
          expression(parts[0]);
          parts.size() == 1 ? text(Kind::Key, expr.text, expr.span) : key(parts[1]);
        });
      case ExprKind::Call:
      case ExprKind::MethodCall:
        return add({.kind = expr.kind == ExprKind::Call ? Kind::Call : Kind::Method, .form = form},
                   expr.span, [&] {
                     expression(parts[0]);
                     if (expr.kind != ExprKind::Call) text(Kind::Key, expr.text, expr.span);
                     list(parts, 1, true);
                   });
      case ExprKind::Function:
        return add({.kind = Kind::Function}, expr.span, [&] {
          list(parts, 0, false);
          const auto outer = std::exchange(labels_, {});
          block(expr.body);
          labels_ = outer;
        });
      case ExprKind::Table:
        return add({.kind = Kind::Table}, expr.span, [&] { list(parts, 0, true); });
      case ExprKind::NamedEntry:
      case ExprKind::KeyedEntry:
        return add({.kind = Kind::Entry}, expr.span, [&] {
          parts.size() == 1 ? text(Kind::Key, expr.text, expr.span) : key(parts[0]);
          expression(parts.back());
        });
    }
  }

  void block(const syntax::Block& statements) {
    const auto outer = labels_;
    for (const Stmt& stmt : statements) {
      if (stmt.kind == StmtKind::Label) labels_[stmt.label] = label_count_++;
    }
    add({.kind = Kind::Block}, {}, [&] {
      for (const Stmt& stmt : statements) statement(stmt);
    });
    labels_ = outer;
  }

  void branches(const Stmt& stmt, size_t first) {
    add({.kind = Kind::If}, first == 0 ? stmt.span : stmt.values[first].span, [&] {
      expression(stmt.values[first]);
      block(stmt.blocks[first]);
      if (first + 1 < stmt.values.size()) {
        add({.kind = Kind::Block}, {}, [&] { branches(stmt, first + 1); });
      } else if (syntax::has_else(stmt)) {
        block(stmt.blocks.back());
      }
    });
  }

  void statement(const Stmt& stmt) {
    const auto starts_on = [&](Span line) {
      return stmt.span.begin >= line.begin && stmt.span.begin < line.end;
    };
    const bool outer = keeping_;
    keeping_ |= std::any_of(marks_.lines.begin(), marks_.lines.end(), starts_on);
    if (stmt.kind == StmtKind::If) {
      branches(stmt, 0);
    } else {
      add(head_of(stmt), stmt.span, [&] { parts_of(stmt); });
    }
    keeping_ = outer;
  }

  Node head_of(const Stmt& stmt) {
    const auto targets = static_cast<int32_t>(stmt.targets.size());
    switch (stmt.kind) {
      case StmtKind::Assign:
      case StmtKind::Function: return {.kind = Kind::Assign, .value = targets};
      case StmtKind::Compound: return {.kind = Kind::Compound, .op = stmt.op};
      case StmtKind::Local:
      case StmtKind::LocalFunction: return {.kind = Kind::Local, .value = targets};
      case StmtKind::Call: return {.kind = Kind::Perform};
      case StmtKind::Do: return {.kind = Kind::Do};
      case StmtKind::While: return {.kind = Kind::While};
      case StmtKind::Repeat: return {.kind = Kind::Repeat};
      case StmtKind::If: return {.kind = Kind::If};
      case StmtKind::NumericFor: return {.kind = Kind::For};
      case StmtKind::GenericFor: return {.kind = Kind::ForIn, .value = targets};
      case StmtKind::Return: return {.kind = Kind::Return};
      case StmtKind::Break: return {.kind = Kind::Break};
      case StmtKind::Goto: return {.kind = Kind::Goto, .value = labels_[stmt.label]};
      case StmtKind::Label: return {.kind = Kind::Label, .value = labels_[stmt.label]};
    }
    return {};
  }

  void parts_of(const Stmt& stmt) {
    if (stmt.kind == StmtKind::Repeat) block(stmt.blocks[0]);
    const bool assigns = stmt.kind == StmtKind::Assign || stmt.kind == StmtKind::Local;
    list(stmt.targets, 0, false);
    list(stmt.values, 0,
         stmt.kind == StmtKind::Return || stmt.kind == StmtKind::GenericFor ||
             (assigns && stmt.targets.size() > stmt.values.size()));
    if (stmt.kind != StmtKind::Repeat && !stmt.blocks.empty()) block(stmt.blocks[0]);
  }

  const syntax::Scopes& scopes_;
  const KeepMarks& marks_;
  Symbols& symbols_;
  std::vector<Node> nodes_;
  std::map<std::string, LabelId> labels_;  // Those in sight.
  LabelId label_count_ = 0;
  bool keeping_ = false;
};

}  // namespace

KeepMarks find_keep_marks(std::string_view code, const std::vector<Span>& comments) {
  KeepMarks marks;
  for (const Span comment : comments) {
    std::string_view text =
        trimmed(code.substr(comment.begin + 2, comment.end - comment.begin - 2));
    if (text == "keep") {
      const size_t line_start = code.rfind('\n', comment.begin) + 1;
      marks.lines.push_back({static_cast<uint32_t>(line_start), comment.begin});
    } else if (text.starts_with("keep:")) {
      for (text.remove_prefix(5); !text.empty();) {
        const size_t length = std::min(text.find_first_of(", \t"), text.size());
        if (length > 0) marks.names.emplace_back(text.substr(0, length));
        text.remove_prefix(std::min(length + 1, text.size()));
      }
    }
  }
  return marks;
}

Tree import_program(syntax::Block program, const KeepMarks& marks, Symbols& symbols) {
  syntax::normalise(program);
  const syntax::Scopes scopes = syntax::resolve(program);
  return Importer(scopes, marks, symbols).program(program);
}

}  // namespace tcart::analysis
