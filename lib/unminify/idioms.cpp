#include "unminify/idioms.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "analysis/facts.h"
#include "analysis/tree/import.h"
#include "base/p8scii.h"
#include "machine/addresses.h"
#include "semantics/signatures.h"
#include "semantics/text_commands.h"
#include "syntax/grouping.h"
#include "syntax/printer.h"
#include "syntax/scopes.h"

namespace tcart::unminify {
namespace {

using namespace syntax;

// Whether the name means PICO-8's own function everywhere in the program.
bool is_intact(const Scopes& scopes, std::string_view name) {
  return !scopes.uses_env && find_builtin(name) &&
         std::none_of(scopes.symbols.begin(), scopes.symbols.end(), [&](const Symbol& symbol) {
           return symbol.name == name && (symbol.kind != SymbolKind::Global || symbol.writes > 0);
         });
}

std::optional<Fix> glyph_value(std::string_view name) {
  for (const GlyphConstant& constant : kGlyphConstants) {
    if (name.size() == 1 && static_cast<uint8_t>(name[0]) == constant.glyph) return constant.value;
  }
  return std::nullopt;
}

Expr call(std::string_view function, std::vector<Expr> arguments, Span span) {
  Expr result = make_call(make_name(std::string(function), span), std::move(arguments));
  result.span = span;
  return result;
}

// Printing puts back the cursor that it started with.
bool reaches_cursor(const TextCommand& poke) {
  return poke.value <= machine::address::kCursorY &&
         poke.value + std::ssize(poke.data) > machine::address::kCursorHome;
}

// What holds however the cart is played, and however late.
struct Safety {
  bool clears = false;     // `\^c` and cls() do the same.
  bool operators = false;  // So do an operator and its builtin: no error or metamethod can show.
};

Safety safety_of(const Block& program) {
  analysis::Symbols symbols(kUnitWeights);
  const analysis::Tree tree = analysis::import_program(program, {}, symbols);
  analysis::Facts facts(symbols);
  facts.analyse(tree.root());
  if (symbols.uses_env || facts.finds_hooks()) return {};
  // A camera that is far up makes the line end after `\^c` scroll the screen.
  bool scrolls = facts.hardware().poked.has(machine::address::kCameraY, 2);
  for (const analysis::Ref part : tree.root().nodes()) {
    if (!part.is(analysis::Kind::Builtin) || part.builtin() != Builtin::Camera) continue;
    const analysis::Ref user = facts.parent(part);
    scrolls |=
        !facts.calls(user, Builtin::Camera) ||
        facts.listed(user.children(1), 1).as_argument().least < analysis::kHighestCamera.bits;
  }
  return {!scrolls && facts.clears_alike(tree.root()), !facts.names(Builtin::Cocreate)};
}

// The calls that do what printing `text` does, if it is nothing but commands. It must end in a way
// that prints no newline.
std::optional<std::vector<Expr>> commands_in(std::string_view text, Span span, Safety safety) {
  constexpr size_t kMostPokedBytes = 32;
  const auto number = [](int value) { return make_number(Fix::from_int(value)); };
  std::vector<Expr> calls;
  for (const TextCommand& command : parse_text(text)) {
    std::vector<Expr> arguments;
    if (command.op == TextOp::Wait && command.value == 1) {
      calls.push_back(call("flip", {}, span));
    } else if (command.op == TextOp::Clear && command.value < 16 && safety.clears) {
      if (command.end <= text.size()) arguments.push_back(number(command.value));
      calls.push_back(call("cls", std::move(arguments), span));
      if (command.end >= text.size()) break;
    } else if (command.op == TextOp::PokeRest && !command.data.empty() &&
               command.data.size() <= kMostPokedBytes && !reaches_cursor(command)) {
      arguments.push_back(number(command.value));
      for (const char byte : command.data) arguments.push_back(number(static_cast<uint8_t>(byte)));
      calls.push_back(call("poke", std::move(arguments), span));
    } else if (command.op != TextOp::End || calls.empty()) {
      return std::nullopt;
    }
  }
  return calls;
}

void expand_control_codes_in(Block& block, const Scopes& scopes, Safety safety, Notes& notes) {
  Block expanded;
  for (Stmt& s : block) {
    std::optional<std::vector<Expr>> calls;
    if (s.kind == StmtKind::Call && s.values[0].kind == ExprKind::Call) {
      const std::vector<Expr>& parts = s.values[0].children;
      if (parts.size() == 2 && is_name(parts[0], "print") && parts[1].kind == ExprKind::String) {
        calls = commands_in(parts[1].text, s.span, safety);
      }
    }
    const auto is_usable = [&](const Expr& e) { return is_intact(scopes, e.children[0].text); };
    if (!calls || !std::all_of(calls->begin(), calls->end(), is_usable)) {
      expanded.push_back(std::move(s));
      continue;
    }
    Block statements;
    for (Expr& command : *calls) statements.push_back(make_call_statement(std::move(command)));
    clarify_numbers(statements);
    std::string note = print_readable(s.values[0]) + " acts as";
    for (Stmt& statement : statements) {
      note.append(" ") += print_readable(statement.values[0]);
      expanded.push_back(std::move(statement));
    }
    notes.insert(std::move(note));
  }
  block = std::move(expanded);
}

}  // namespace

// An alias is set once, at the top level, before anything mentions it.
void expand_aliases(Block& program, Notes& notes) {
  const Scopes scopes = resolve(program);
  std::map<SymbolId, std::string> aliases;
  std::set<SymbolId> mentioned;
  for (Stmt& s : program) {
    for (Expr& value : s.values)
      for_each_expr(value, [&](const Expr& e) { mentioned.insert(e.symbol); });
    const bool is_local = s.kind == StmtKind::Local;
    if ((is_local || s.kind == StmtKind::Assign) && s.targets.size() == s.values.size()) {
      for (size_t i = s.targets.size(); i-- > 0;) {
        const Expr& name = s.targets[i];
        const Expr& value = s.values[i];
        // A name with an underscore may be one that PICO-8 calls, as in `_draw=cls`.
        if (name.kind != ExprKind::Name || value.kind != ExprKind::Name ||
            (name.text.size() > 1 && name.text[0] == '_') || mentioned.contains(name.symbol) ||
            scopes.of(name).writes != (is_local ? 0 : 1) || !is_intact(scopes, value.text) ||
            (name.text.size() > 2 && find_builtin(name.text))) {
          continue;
        }
        aliases[name.symbol] = value.text;
        notes.insert(fmt::format("{} is {}", name.text, value.text));
        s.targets.erase(s.targets.begin() + static_cast<ptrdiff_t>(i));
        s.values.erase(s.values.begin() + static_cast<ptrdiff_t>(i));
      }
    }
    for_each_expr(s, [&](const Expr& e) { mentioned.insert(e.symbol); });
    // A jump could pass over a later assignment.
    bool jumps = false;
    for_each_stmt(s, [&](const Stmt& inner) { jumps = jumps || inner.kind == StmtKind::Goto; });
    if (jumps) break;
  }
  std::erase_if(program, [](const Stmt& s) {
    return (s.kind == StmtKind::Assign || s.kind == StmtKind::Local) && s.targets.empty();
  });
  for_each_expr(program, [&](Expr& e) {
    if (const auto alias = aliases.find(e.symbol); alias != aliases.end()) e.text = alias->second;
  });
}

void expand_constants(Block& program, Notes& notes) {
  const Scopes scopes = resolve(program);
  if (scopes.uses_env) return;
  // `nil()` and `nil.x` would only be more puzzling, and a button's glyph says more than its
  // number.
  std::set<const Expr*> kept;
  for_each_expr(program, [&](Expr& e) {
    if (takes_suffix(e) && !e.children.empty()) kept.insert(&e.children[0]);
    if (is_call(e) && (is_name(e.children[0], "btn") || is_name(e.children[0], "btnp"))) {
      for (const Expr& argument : e.children) kept.insert(&argument);
    }
    if (e.kind != ExprKind::Name || kept.contains(&e)) return;
    if (scopes.of(e).kind != SymbolKind::Global || scopes.of(e).writes > 0) return;
    if (const std::optional<Fix> value = glyph_value(e.text)) {
      const bool is_pattern = *value < Fix{} || *value > 5_fx;
      Expr number = is_pattern ? hex_number(*value) : make_number(*value);
      notes.insert(fmt::format("{} is {}", e.text, print_readable(number)));
      e = std::move(number);
    } else if (e.text.size() == 1 && !find_builtin(e.text)) {
      notes.insert(fmt::format("{} is never set, so it is nil", e.text));
      e = Expr{.kind = ExprKind::Nil, .span = e.span};
    }
  });
}

void expand_operators(Block& program, Notes& notes) {
  if (!safety_of(program).operators) return;
  const Scopes scopes = resolve(program);
  const auto function_for = [](const Expr& e) -> std::pair<std::string_view, std::string_view> {
    if (e.op == Op::Peek) return {"peek", "@x"};
    if (e.op == Op::Peek2) return {"peek2", "%x"};
    if (e.op == Op::Peek4) return {"peek4", "$x"};
    if (e.op == Op::FloorDivide && literal_value(e.children[1]) == 1_fx) return {"flr", "x\\1"};
    return {};
  };
  for_each_expr(program, [&](Expr& e) {
    const Expr& inner = without_parens(e);
    const auto [function, idiom] = function_for(inner);
    if (function.empty() || !is_intact(scopes, function)) return;
    notes.insert(fmt::format("{} is {}(x)", idiom, function));
    Expr argument = without_parens(inner.children[0]);
    // A second result would be a count of bytes to peek() and its kin.
    if (function != "flr" && is_multi_valued(argument)) argument = make_paren(std::move(argument));
    e = call(function, {std::move(argument)}, e.span);
  });
}

void expand_control_codes(Block& program, Notes& notes) {
  const Scopes scopes = resolve(program);
  if (!is_intact(scopes, "print")) return;
  const Safety safety = safety_of(program);
  expand_control_codes_in(program, scopes, safety, notes);
  walk(
      program,
      [&](Stmt& s) {
        for (Block& block : s.blocks) expand_control_codes_in(block, scopes, safety, notes);
      },
      [&](Expr& e) { expand_control_codes_in(e.body, scopes, safety, notes); });
}

}  // namespace tcart::unminify
