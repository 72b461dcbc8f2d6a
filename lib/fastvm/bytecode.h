#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "fastvm/opcodes.h"
#include "lower/program.h"

namespace tcart::fastvm {

enum class Op : uint8_t {
#define TCART_ENUMERATE(name, ...) name,
#define TCART_ENUMERATE_PLAIN(name) name,
  TCART_ARITHMETIC_OPS(TCART_ENUMERATE_PLAIN) TCART_UNARY_OPS(TCART_ENUMERATE_PLAIN)
      TCART_BUILTIN_OPS(TCART_ENUMERATE) TCART_OTHER_OPS(TCART_ENUMERATE_PLAIN)
#undef TCART_ENUMERATE_PLAIN
#undef TCART_ENUMERATE
};

// Every constant, global and register has a fixed place in one array, so any can be an operand. A
// function that is called while it is already running has its registers set aside meanwhile.
using Slot = uint32_t;

struct Function;

// There is one for each lowered instruction, at the same index.
struct Instruction {
  const void* handler = nullptr;  // In native code, where a Call goes on after a Return.
  Slot a = 0, b = 0, c = 0, d = 0;
  int32_t next_cycles = 0;  // What the segment after this one costs.
  int32_t jump_cycles = 0;
  const Instruction* target = nullptr;
  Function* function = nullptr;
  uint32_t list = 0;  // Where Bytecode::lists has its inputs, then its outputs.
  uint16_t inputs = 0;
  uint8_t outputs = 0;
  Op op = Op::Perform;
  bool ends_segment = false;
};

// The newest call of a function.
struct Activation {
  const Instruction* call = nullptr;  // Null for the cart itself, or the body of a coroutine.
  uint32_t varargs = 0;               // They are on the top of the stack.
  bool interrupted = false;
};

struct Function {
  const Instruction* entry = nullptr;
  int32_t entry_cycles = 0;
  Slot registers = 0;
  Slot upvalues = 0;
  Slot end = 0;
  uint32_t parameters = 0;
  bool vararg = false;
  int running = 0;
  Activation activation = {};
};

struct Bytecode {
  explicit Bytecode(const lower::Program& program);

  std::span<const Slot> inputs(const Instruction& at) const { return {&lists[at.list], at.inputs}; }
  std::span<const Slot> outputs(const Instruction& at) const {
    return {lists.data() + at.list + at.inputs, at.outputs};
  }

  std::vector<Instruction> code;
  std::vector<Function> functions;
  std::vector<Slot> lists;
  // The constants come first. The results of the last call come last, and have no fixed end.
  Slot results = 0;
};

}  // namespace tcart::fastvm
