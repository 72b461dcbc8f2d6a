#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/diagnostic.h"
#include "base/fix.h"
#include "semantics/signatures.h"
#include "syntax/tree.h"

// A cart as register code with PICO-8's cycle costs attached. Both engines run this.
namespace tcart::lower {

using Constant = std::variant<std::monostate, bool, Fix, std::string, Builtin>;

struct Operand {
  enum class Kind : uint8_t {
    Register,  // Of the running call.
    Upvalue,   // A cell that the running closure captured.
    Static,    // A global, or a captured local of which there can be only one.
    Literal,   // One of Program::constants.
  };

  Kind kind = Kind::Register;
  int index = 0;
  Span span = {};  // The expression that it holds, for errors to point at.

  bool operator==(const Operand& other) const { return kind == other.kind && index == other.index; }
};

// An open list is the values, however many, that the previous instruction gave.
enum class Opcode : uint8_t {
  Pass,        // nothing: it only carries cycles
  Move,        // out[0] = in[0]
  Unary,       // out[0] = op in[0]
  Binary,      // out[0] = in[0] op in[1]
  Concat,      // out[0] = in[0] .. in[1] .. and so on
  NewTable,    // out[0] = a table with room for `number` items and `fields` other keys
  GetIndex,    // out[0] = in[0][in[1]]
  SetIndex,    // in[0][in[1]] = in[2]
  SetList,     // in[0][number + 1], in[0][number + 2]... = in[1]..., the open list
  NewCell,     // out[0] = a cell holding in[0]
  GetCell,     // out[0] = what the cell in[0] holds
  SetCell,     // the cell in[0] now holds in[1]
  Closure,     // out[0] = function `number`, with the cells in[0]... as its upvalues
  Vararg,      // out[0]... = the call's extra arguments
  Call,        // out[0]... = in[0](in[1]..., the open list)
  TailCall,    // as Call, but a closure returns to our caller, skipping the Return that follows
  Return,      // return in[0]..., the open list
  Jump,        // go to `target`
  Branch,      // go to `target` if (in[0] op in[1]) == sense. Without an op, in[0] is tested
  ForPrepare,  // out[0] = start, out[1] = step, out[2] = turns left after the first, from
               // in[0], in[1], in[2] = start, limit, step. Go to `target` if there is no turn
  ForLoop,     // if out[2] > 0, count it down, add out[1] to out[0] and go to `target`
  Refund,      // take in[0] cycles back
};

struct Instruction {
  Opcode opcode = Opcode::Pass;
  syntax::Op op = syntax::Op::None;
  bool sense = true;
  bool takes_open = false;
  bool gives_open = false;
  bool iterates = false;  // The call that starts each turn of a generic `for`.
  bool is_quiet = false;  // A call that changes nothing, and costs nothing beyond its steps.
  std::vector<Operand> out = {};
  std::vector<Operand> in = {};
  int target = 0;
  int number = 0;
  int fields = 0;
  Span span = {};  // Empty for PICO-8's own code.

  // The cycles of each instruction that PICO-8 runs for this one. A frame can end between any two.
  std::string steps = {};
  // The cycles from here to the end of the segment: see ends_segment().
  int segment_cycles = 0;
};

// Nothing that a viewer could see, and no choice of path, comes before the end of a segment. So an
// engine pays for a whole segment as it enters it, and looks at the clock only then.
bool ends_segment(const Instruction& instruction);

struct Function {
  int begin = 0;  // Its range of Program::code.
  int end = 0;
  int parameters = 0;  // They arrive in the first registers.
  int registers = 0;
  int upvalues = 0;
  bool vararg = false;
};

struct Program {
  std::vector<Instruction> code;
  std::vector<Function> functions;  // The first is the cart itself.
  std::vector<Constant> constants;
  // What all() returns, with the list, the position and the last item as its upvalues.
  std::optional<int> all_iterator;
  int statics = 0;  // All start as nil.
  bool uses_metatables = false;
  bool may_read_screen = true;  // If not, what it draws cannot change what it does.

  bool is_in_all_iterator(int pc) const {
    return all_iterator && pc >= functions[*all_iterator].begin &&
           pc < functions[*all_iterator].end;
  }

  template <class Kind>
  const Kind* constant(Operand operand) const {
    if (operand.kind != Operand::Kind::Literal) return nullptr;
    return std::get_if<Kind>(&constants[operand.index]);
  }
};

}  // namespace tcart::lower
