#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "builtins/unboxed.h"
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
  const void* handler = nullptr;
  Slot a = 0, b = 0, c = 0, d = 0;
  int32_t next_cycles = 0;  // What the segment after this one costs.
  int32_t jump_cycles = 0;
  const Instruction* target = nullptr;
  Function* function = nullptr;
  const lower::Instruction* source = nullptr;
  const Slot* list = nullptr;  // Its inputs, then its outputs.
  builtins::Unboxed unboxed = nullptr;
  // In native code: where it starts, and where a call goes on after a Return.
  const void* address = nullptr;
  const void* landing = nullptr;
  // An open list counts as one more input, the first result. The quick cases are for a list of one.
  uint16_t input_count = 0;
  uint8_t output_count = 0;
  Op op = Op::Perform;
  bool takes_open = false;
  bool ends_segment = false;
  bool is_target = false;  // Of a jump or a call.

  std::span<const Slot> inputs() const { return {list, input_count}; }
  std::span<const Slot> outputs() const { return {list + input_count, output_count}; }
};

// The newest call of a function.
struct Activation {
  const Instruction* call = nullptr;  // Null for the cart itself, or the body of a coroutine.
  uint32_t varargs = 0;               // They are on the top of the stack.
  bool interrupted = false;
  std::array<uint8_t, 3> padding = {};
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
  const void* native_entry = nullptr;
};

struct Bytecode {
  explicit Bytecode(const lower::Program& program);
  void price_all(const lower::Program& program);

  std::vector<Instruction> code;
  std::vector<Function> functions;
  std::vector<Slot> lists;
  // The program's constants come first, then 0 and 1, the statics and each function's slots. The
  // results of the last call come last, and have no fixed end.
  Slot zero, one, statics, results;
  // The iterator of all(), and what its usual path costs.
  struct {
    const Function* iterator = nullptr;
    int cycles = 0;
    int refund = 0;
  } all;
  bool overloads;  // See may_overload().
};

}  // namespace tcart::fastvm
