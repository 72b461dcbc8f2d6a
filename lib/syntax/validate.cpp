#include "syntax/validate.h"

#include <fmt/format.h>

#include <map>

#include "base/p8scii.h"
#include "syntax/limits.h"

namespace tcart::syntax {
namespace {

// A table constructor stores its positional values this many at a time.
constexpr int kTableBatch = 50;
// A `for` loop keeps its start, limit and step, or its iterator's state, in unnamed locals.
constexpr int kLoopLocals = 3;
constexpr std::string_view kTemporaryHint =
    "PICO-8 makes a hidden local for it; write it out with '=', or put it inside 'do ... end'";

int count(const std::vector<Expr>& list) { return static_cast<int>(list.size()); }

struct OpenBlock {
  struct Label {
    size_t index;
    const Stmt* last_local;  // The nearest declaration before it whose scope it is in.
  };

  std::span<const Stmt> statements;
  const OpenBlock* outer;
  std::map<std::string_view, Label> labels = {};
  size_t index = 0;  // Of the statement being checked.
};

// Checks one function. `held` is the number of registers in use before a node.
class FunctionChecker {
 public:
  explicit FunctionChecker(const Temporaries& temporaries) : temporaries_(temporaries) {}

  // With `continues`, code that is in the block's scope follows it.
  void check_block(std::span<const Stmt> statements, int locals, bool continues = false,
                   const Expr* condition = nullptr) {
    OpenBlock open{statements, block_};
    find_labels(open, continues);
    block_ = &open;
    for (; open.index < statements.size(); ++open.index) check(statements[open.index], locals);
    if (condition) check_value(*condition, locals);
    block_ = open.outer;
  }

 private:
  int temporaries_of(const Stmt& s) const {
    const auto found = temporaries_.find(&s);
    return found == temporaries_.end() ? 0 : found->second;
  }

  void find_labels(OpenBlock& open, bool continues) const {
    const std::span<const Stmt> statements = open.statements;
    // Locals are already out of scope at labels that end a block.
    size_t scope_end = statements.size();
    while (!continues && scope_end > 0 && statements[scope_end - 1].kind == StmtKind::Label) {
      --scope_end;
    }
    const Stmt* last_local = nullptr;
    for (size_t i = 0; i < statements.size(); ++i) {
      const Stmt& s = statements[i];
      if (s.kind == StmtKind::Local || s.kind == StmtKind::LocalFunction || temporaries_of(s) > 0)
        last_local = &s;
      if (s.kind != StmtKind::Label) continue;
      if (!open.labels.insert({s.label, {i, i < scope_end ? last_local : nullptr}}).second) {
        throw CartError(
            {s.span, fmt::format("this block already has a label '{}'", to_utf8(s.label))});
      }
    }
  }

  static int declare(int locals, int more, Span span, std::string_view hint = {}) {
    if (locals + more > kMaxLocals) {
      throw CartError({span,
                       fmt::format("too many locals: a function may have {}, the top level {}",
                                   kMaxLocals, kMaxLocals - kHiddenLocals),
                       std::string(hint)});
    }
    return locals + more;
  }

  void check(const Stmt& s, int& locals) {
    switch (s.kind) {
      case StmtKind::Goto: return check_goto(s);
      case StmtKind::Break:
        if (loops_ == 0) throw CartError({s.span, "this 'break' is not inside a loop"});
        return;
      case StmtKind::Local:
      case StmtKind::LocalFunction:
        check_list(s.values, locals);
        locals = declare(locals, count(s.targets), s.span);
        return;
      case StmtKind::NumericFor:
      case StmtKind::GenericFor:
        check_list(s.values, locals);
        return check_loop(s.blocks[0], declare(locals, kLoopLocals + count(s.targets), s.span));
      case StmtKind::While: check_list(s.values, locals); return check_loop(s.blocks[0], locals);
      case StmtKind::Repeat: return check_loop(s.blocks[0], locals, &s.values[0]);
      case StmtKind::If:
      case StmtKind::Do:
        for (const Expr& condition : s.values) check_value(condition, locals);
        for (const Block& branch : s.blocks) check_block(branch, locals);
        return;
      default:
        for (const Expr& target : s.targets) check_value(target, locals);
        check_list(s.values, locals);
        locals = declare(locals, temporaries_of(s), s.span, kTemporaryHint);
    }
  }

  void check_loop(const Block& body, int locals, const Expr* until = nullptr) {
    ++loops_;
    check_block(body, locals, until != nullptr, until);
    --loops_;
  }

  void check_goto(const Stmt& jump) const {
    for (const OpenBlock* open = block_; open; open = open->outer) {
      const auto found = open->labels.find(jump.label);
      if (found == open->labels.end()) continue;
      const OpenBlock::Label& label = found->second;
      if (label.index > open->index && label.last_local &&
          label.last_local > &open->statements[open->index]) {
        if (label.last_local->kind == StmtKind::Compound) {
          throw CartError({label.last_local->span,
                           fmt::format("PICO-8 does not let 'goto {}' jump over this assignment",
                                       to_utf8(jump.label)),
                           std::string(kTemporaryHint)});
        }
        throw CartError({jump.span,
                         fmt::format("this 'goto' jumps into the scope of local '{}'",
                                     to_utf8(label.last_local->targets[0].text)),
                         "declare it before the 'goto', or inside 'do ... end'"});
      }
      return;
    }
    throw CartError(
        {jump.span, fmt::format("no label '{}' is visible from here", to_utf8(jump.label))});
  }

  // Each value goes into the next register.
  void check_list(const std::vector<Expr>& values, int held) const {
    for (const Expr& value : values) check_stored(value, held++);
  }

  void check_stored(const Expr& e, int held) const {
    if (held >= kMaxRegisters) {
      throw CartError({e.span, "this needs more values at once than PICO-8 has room for",
                       "pass fewer arguments, or declare fewer locals"});
    }
    check_value(e, held);
  }

  void check_value(const Expr& e, int held) const {
    switch (e.kind) {
      case ExprKind::Call: return check_list(e.children, held);
      case ExprKind::MethodCall:
        check_stored(e.children[0], held);
        for (int i = 1; i < count(e.children); ++i) check_stored(e.children[i], held + i + 1);
        return;
      case ExprKind::Table: return check_table(e, held);
      case ExprKind::Function: {
        const bool vararg = !e.children.empty() && e.children.back().kind == ExprKind::Vararg;
        const int parameters = declare(0, count(e.children) - (vararg ? 1 : 0), e.span);
        return FunctionChecker(temporaries_).check_block(e.body, parameters);
      }
      default:
        for (const Expr& child : e.children) {
          check_value(child, held);
          if (!child.children.empty() && e.op != Op::And && e.op != Op::Or) ++held;
        }
    }
  }

  void check_table(const Expr& table, int held) const {
    int positional = 0;
    for (const Expr& entry : table.children) {
      const int waiting = held + 1 + positional % kTableBatch;
      if (entry.kind == ExprKind::NamedEntry || entry.kind == ExprKind::KeyedEntry) {
        check_value(entry, waiting);
      } else {
        check_stored(entry, waiting);
        ++positional;
      }
    }
  }

  const Temporaries& temporaries_;
  const OpenBlock* block_ = nullptr;
  int loops_ = 0;
};

}  // namespace

void validate(std::span<const Stmt> program, const Temporaries& temporaries) {
  // PICO-8 appends its frame loop to the cart, so the top level's last statement is not last.
  if (!program.empty() && program.back().kind == StmtKind::Return) {
    throw CartError({program.back().span, "a cart cannot end with 'return'",
                     "write 'do return end', or remove it"});
  }
  FunctionChecker(temporaries).check_block(program, kHiddenLocals, true);
}

}  // namespace tcart::syntax
