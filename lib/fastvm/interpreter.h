#pragma once

#include <string>
#include <vector>

#include "builtins/call.h"
#include "builtins/registry.h"
#include "builtins/value_buffer.h"
#include "fastvm/bytecode.h"
#include "fastvm/heap.h"

namespace tcart::fastvm {

// Runs bytecode. dispatch.cpp has the loop and the quick cases, and interpreter.cpp the rest.
class Interpreter {
 public:
  Interpreter(const lower::Program& program, machine::Machine& machine, builtins::Host& host);
  void run();

 private:
  friend class NativeCode;

  // Does an instruction in full. Gives the next, not yet paid for, or null at the cart's end.
  const Instruction* perform(const Instruction& at);
  const Instruction* call_builtin(const Instruction& at, Builtin builtin, int count);
  const Instruction* finish_call(const Instruction& at);
  void activate(Function& function, Activation activation);
  void refuel(const Instruction& at) {
    call_.host.refuel(pc_of(&at), at.function->activation.interrupted);
  }
  const Instruction* enter(const Instruction* call, const Closure& closure, int count);
  const Instruction* leave(Function& function);
  const Instruction* call(const Instruction& at, bool is_tail);
  int gather(const Instruction& at, size_t first_input, bool takes_open);
  void deliver(const Instruction& at);
  Fix number(Value value);
  Value index(Value container, Value key);
  Value length(Value container);
  void set_list(const Instruction& at, int first);
  const Instruction* compare(const Instruction& at, const lower::Instruction& source);
  void collect(const Instruction& after);

  // coroutines.cpp
  const Instruction* call_coroutine_builtin(const Instruction& at, Builtin builtin);
  const Instruction* resume(const Instruction& at);
  const Instruction* yield(const Instruction& at);
  const Instruction* leave_coroutine(builtins::CoroutineStatus status, int count);

  int pc_of(const Instruction* at) const { return static_cast<int>(at - bytecode_.code.data()); }
  Value* results() { return &slots_[bytecode_.results]; }

  const lower::Program& program_;
  machine::Machine& machine_;
  Bytecode bytecode_;
  Heap heap_{machine_.clock};
  builtins::ValueBuffer slots_;
  builtins::ValueBuffer arguments_;
  builtins::Call call_;  // Its result_count is the length of the open list.
  // What calls have set aside: earlier activations of their functions, and values.
  std::vector<Activation> suspended_;
  std::vector<Value> stack_;
  std::vector<Value> resumed_;  // The coroutines under way, with the running one last.
  std::string joined_;
};

// Starts a numeric `for` whose counter, step and turns left are state[0], [1] and [2].
bool prepare_loop(Value* state, Fix start, Fix limit, Fix step);

}  // namespace tcart::fastvm
