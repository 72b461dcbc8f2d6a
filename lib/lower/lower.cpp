#include "lower/lower.h"

#include <algorithm>

#include "lower/lowering.h"
#include "lower/system_code.h"
#include "syntax/parser.h"

namespace tcart::lower {
namespace {

// PICO-8's own code comes first in the top-level function, and uses this many constants.
constexpr int kSystemConstants = 120;

// Every builtin that a cart can reach is among its constants.
bool may_read_screen(const Program& program) {
  using enum Builtin;
  const auto names = [&](std::initializer_list<Builtin> builtins) {
    return std::any_of(builtins.begin(), builtins.end(), [&](Builtin builtin) {
      return std::count(program.constants.begin(), program.constants.end(), Constant{builtin}) > 0;
    });
  };
  const bool peeks = std::any_of(program.code.begin(), program.code.end(),
                                 [](const Instruction& at) { return at.op >= syntax::Op::Peek; });
  // A poke can lay the screen over the sprites and the map, whose tiles decide what map() costs.
  const bool overlaid =
      names({Poke, Poke2, Poke4, Memset, Reload, Print}) && names({Sget, Mget, Map, Mapdraw});
  return peeks || overlaid || names({Pget, Peek, Peek2, Peek4, Memcpy, Cstore, Serial});
}

}  // namespace

Lowering::Lowering(syntax::Block& tree, Program& program)
    : tree_(tree), program_(program), scopes_(syntax::resolve(tree)) {}

void Lowering::run() {
  program_.functions.emplace_back().vararg = true;  // It is given nothing, but may ask.
  functions_.emplace_back();
  code().reserve_constants(kSystemConstants);
  survey();
  define_builtins();
  open_scope(tree_);
  for (const Stmt& stmt : tree_) {
    code().set_charging(!is_system_code(stmt.span));
    statements({&stmt, 1});
  }
  const auto is_own = [](const Stmt& stmt) { return !is_system_code(stmt.span); };
  const auto first = std::find_if(tree_.begin(), tree_.end(), is_own);
  syntax::validate({first, std::find_if_not(first, tree_.end(), is_own)}, temporaries_);
  code().emit({.opcode = Opcode::Return});
  code().finish(program_, program_.functions.front());
}

Program compile(std::string_view code) {
  syntax::Block tree = with_system_code(syntax::parse(code));
  Program program;
  Lowering(tree, program).run();
  program.may_read_screen = may_read_screen(program);
  return program;
}

}  // namespace tcart::lower
