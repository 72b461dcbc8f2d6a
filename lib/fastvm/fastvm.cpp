#include "fastvm/fastvm.h"

#include <limits>

#include "fastvm/interpreter.h"
#include "fastvm/native/native_code.h"

namespace tcart::fastvm {

void run(const lower::Program& program, machine::Machine& machine, builtins::Host& host,
         [[maybe_unused]] Execution execution) {
  Interpreter interpreter(program, machine, host);
  const Instruction* next = &interpreter.start();
#ifdef __x86_64__
  if (execution == Execution::Fastest) {
    // Compiling takes about as long as interpreting this many cycles.
    const auto worth = static_cast<machine::Cycles>(100'000 + 1500 * program.code.size());
    interpreter.stop_when_hot(machine.clock.lua_cycles() + worth);
    next = interpreter.interpret(*next);
    interpreter.stop_when_hot(std::numeric_limits<machine::Cycles>::max());
  }
  if (!next || (execution != Execution::Bytecode && NativeCode::try_to_run(interpreter, *next)))
    return;
#endif
  interpreter.interpret(*next);
}

}  // namespace tcart::fastvm
