#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lower/emitter.h"
#include "lower/program.h"
#include "syntax/scopes.h"
#include "syntax/validate.h"

namespace tcart::lower {

// Turns the tree into our own register code. That needs fewer instructions than Lua 5.2's, so each
// step also charges for those that Lua's compiler would have emitted at that point.
class Lowering {
 public:
  Lowering(syntax::Block& tree, Program& program);
  void run();

 private:
  using Block = syntax::Block;
  using Expr = syntax::Expr;
  using Stmt = syntax::Stmt;
  using Destination = std::optional<Operand>;

  // Where Lua needs a value, which decides whether getting it there costs an instruction.
  enum class Need {
    Operand,        // A local or a constant will do.
    Register,       // A local will do.
    NextRegister,   // The top of the stack.
    LocalRegister,  // That of a local that exists already.
  };

  // How Lua reaches a variable.
  enum class Reach { Local, Upvalue, Global };

  struct Variable {
    Operand operand;
    bool in_cell = false;
    Reach reach = Reach::Local;
  };

  // What is known of a variable before its code is lowered.
  struct Usage {
    std::optional<Operand> home;
    bool in_cell = false;
    int owner = 0;  // The depth of the function that declares it.
    int writes = 0;
    bool written_by_function = false;
    std::optional<Builtin> builtin;  // What it is certain to hold.
  };

  // The target of an assignment, with its table and key worked out.
  struct Place {
    const Expr* name = nullptr;
    Operand table = {};
    Operand key = {};
    Span span = {};
    int temporaries = 0;  // How many of the two Lua has to load into registers.
  };

  struct UserLabel {
    Label forward;
    std::optional<Label> backward = {};
    bool awaited = false;  // A goto above leads here.
  };

  struct Scope {
    std::map<std::string, UserLabel> labels = {};
    std::vector<syntax::SymbolId> aliases = {};
    int register_mark = 0;
    bool has_captured = false;
    bool has_placed_label = false;
  };

  struct FunctionState {
    Emitter code = {};
    std::vector<Scope> scopes = {};
    std::vector<Label> loop_ends = {};
    std::vector<syntax::SymbolId> upvalues = {};
  };

  // Where `and` and `or` leave their value when they stop early.
  struct Exits {
    Operand result;
    Label end;
    std::optional<Label> load_false = {};
    std::optional<Label> load_true = {};
  };

  // variables.cpp
  void survey();
  void define_builtins();
  Usage& usage(const Expr& name);
  bool is_table_field(const Expr& name) const;
  Variable find(syntax::SymbolId symbol);
  Variable find(const Expr& name);
  Operand cell_of(syntax::SymbolId symbol, int depth);
  Operand new_static();
  void declare(const Expr& name, Operand value);
  Operand read(const Expr& name, Need need, Destination destination);
  Operand load(const Variable& variable, Span span, Destination destination);
  void write(const Expr& name, Operand value);
  Place field_of_environment(const Expr& name);
  void note_alias(const Expr& name, const Expr& value, int writes);
  std::optional<Builtin> known_builtin(const Expr& callee);
  std::optional<Builtin> called_builtin(const Expr& expr);
  bool may_run_code(const Expr& expr);
  Operand protect(Operand value, const Expr& source, Need need, std::span<const Expr> later);

  // expressions.cpp
  Operand constant(const Constant& value, Span span = {});
  Operand literal(const Constant& value, Span span, Need need);
  std::optional<Constant> fold(const Expr& expr);
  Operand value(const Expr& expr, Need need, Destination destination = {});
  Operand compute(const Expr& expr, Need need, Destination destination);
  Operand produce(Instruction instruction, int mark, Destination destination);
  std::pair<Operand, Operand> operands(const Expr& left, const Expr& right);
  Operand concat(Operand first, const Expr& source, const Expr& rest, int mark, Span span,
                 Destination destination);
  Place place(const Expr& target, std::span<const Expr> later);
  Operand table(const Expr& expr);
  void append_list(Instruction& instruction, std::span<const Expr> values);
  Instruction call(const Expr& expr);
  Instruction multiple(const Expr& expr);
  std::vector<Operand> adjusted(std::span<const Expr> values, size_t count);

  // conditions.cpp
  void branch(const Expr& expr, bool sense, Label target);
  void test(const Expr& expr, bool sense, Label target);
  void leave(const Expr& expr, bool sense, Exits& exits);
  Label boolean_exit(Exits& exits, bool truth);
  Operand logical(const Expr& expr, Need need);

  // statements.cpp
  void open_scope(const Block& block);
  void close_scope();
  void statements(std::span<const Stmt> stmts);
  void scoped(const Block& block);
  void statement(const Stmt& stmt);
  bool intrinsic(const Expr& expr);
  void assign(const Place& where, const Expr& source);
  void assign_all(const Stmt& stmt);
  void store(const Place& where, Operand value);
  void compound(const Stmt& stmt);
  void local(const Stmt& stmt);
  void return_values(const Stmt& stmt);
  Operand closure(const Expr& expr, Destination destination);

  // control_flow.cpp
  Label jump_target(const Stmt& stmt);
  void place_label(const Stmt& stmt);
  void conditional(const Stmt& stmt);
  void while_loop(const Stmt& stmt);
  void repeat_loop(const Stmt& stmt);
  void numeric_for(const Stmt& stmt);
  void generic_for(const Stmt& stmt);

  FunctionState& function() { return functions_.back(); }
  Emitter& code() { return function().code; }
  int depth() const { return static_cast<int>(functions_.size()) - 1; }

  const Block& tree_;
  Program& program_;
  syntax::Scopes scopes_;
  std::vector<Usage> usages_;
  std::vector<syntax::SymbolId> canonical_;  // One symbol for each local builtin, under any _ENV.
  std::deque<FunctionState> functions_;  // References to one outlive the lowering of inner ones.
  std::map<Constant, int> constants_;
  std::map<const Expr*, std::optional<Constant>> folded_;
  syntax::Temporaries temporaries_;
  Operand environment_;
};

const syntax::Expr& without_parentheses(const syntax::Expr& expr);
bool is_logical(const syntax::Expr& expr);

}  // namespace tcart::lower
