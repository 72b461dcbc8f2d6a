// Calls and returns in full.

#include <algorithm>

#include "builtins/registry.h"
#include "builtins/work.h"
#include "fastvm/fastvm.h"
#include "fastvm/interpreter.h"

namespace tcart::fastvm {

void Interpreter::overflow() { throw Unsupported("its calls nest too deeply"); }

void Interpreter::push(std::span<const Value> values) {
  if (values.size() > kStackSize - static_cast<size_t>(top_ - stack_)) overflow();
  copy_values(values, top_);
  top_ += values.size();
}

void Interpreter::deliver(const Instruction& at) {
  int n = 0;
  for (const Slot slot : at.outputs()) {
    slots_[slot] = n < call_.result_count ? results()[n++] : Value{};
  }
}

const Instruction* Interpreter::finish_call(const Instruction& at) {
  deliver(at);
  if (heap_.wants_collection()) collect(at.source->gives_open ? call_.result_count : 0);
  return &at + 1;
}

const Instruction* Interpreter::call_builtin(const Instruction& at, Builtin builtin, int count) {
  call_.count = count;
  call_.result_count = 0;
  const builtins::Implementation& implementation = builtins::implementation_of(builtin);
  if (implementation.run && (builtin != Builtin::Yield || resumed_.empty())) {
    builtins::invoke(implementation, call_);
  } else if (builtin == Builtin::Getmetatable || builtin == Builtin::Setmetatable) {
    call_metatable_builtin(builtin);
  } else {
    return call_coroutine_builtin(at, builtin);
  }
  return finish_call(at);
}

machine::Work Interpreter::work_to_set_aside(const Function& function) {
  return work_of(builtins::Operation::LightCall) +
         work_of(builtins::Operation::CollectedByte, function.end - function.registers);
}

// On the stack an activation passes for two numbers, as the top bits of both its words are clear.
void Interpreter::set_aside(Function& function) {
  const Activation& last = function.activation;
  const std::array<Value, kActivationValues> words = {
      Value::object(Type::Number, last.call),
      Value(Type::Number, last.varargs | uint64_t{last.interrupted} << 32)};
  push(words);
  push({&slots_[function.registers], &slots_[function.end]});
  machine_.clock.work += work_to_set_aside(function);
}

void Interpreter::restore(Function& function) {
  const size_t size = function.end - function.registers;
  top_ -= size + kActivationValues;
  copy_values({top_ + kActivationValues, size}, &slots_[function.registers]);
  function.activation = {top_[0].as<const Instruction>(), static_cast<uint32_t>(top_[1].payload()),
                         top_[1].payload() >> 32 != 0};
}

const Instruction* Interpreter::enter(const Instruction* call, Closure& closure, int count) {
  Function& function = *closure.function;
  const auto given = static_cast<uint32_t>(count);
  const uint32_t named = std::min(given, function.parameters);
  const uint32_t extra = function.vararg ? given - named : 0;
  activate(function, call, extra);
  if (extra > 0) push({arguments_ + named, extra});
  for (uint32_t i = 0; i < function.parameters; ++i) {
    slots_[function.registers + i] = i < named ? arguments_[i] : Value{};
  }
  copy_values(closure.cells(), &slots_[function.upvalues]);
  return function.entry;
}

const Instruction* Interpreter::call(const Instruction& at, bool is_tail) {
  Value callee = slots_[at.list[0]];
  int count = 0;
  if (callee.is(Type::Table)) {
    count = gather(at, 0);
    callee = handler(callee, Event::Call);
    if (callee.is(Type::Builtin) && is_tail) throw Unsupported("it has a builtin as a __call");
  } else {
    count = gather(at, 1);
  }
  if (callee.is(Type::Closure)) {
    return enter(is_tail ? leave(*at.function) : &at, *callee.as<Closure>(), count);
  }
  if (!callee.is(Type::Builtin)) fail();
  return call_builtin(at, static_cast<Builtin>(callee.payload()), count);
}

const Instruction* Interpreter::finish_function(const Instruction& at) {
  const int open = at.takes_open ? call_.result_count : 1;
  const int count = gather(at, 0);
  if (open != 1)
    builtins::add_limited_work(machine_.clock, builtins::Operation::PassedValue, count);
  results()[0] = {};
  copy_values({arguments_, static_cast<size_t>(count)}, results());
  call_.result_count = count;
  const Instruction* caller = leave(*at.function);
  if (caller == &host_call_ || (!caller && resumed_.empty())) return nullptr;
  if (!caller) return leave_coroutine(builtins::CoroutineStatus::Dead, count);
  deliver(*caller);
  return caller + 1;
}

}  // namespace tcart::fastvm
