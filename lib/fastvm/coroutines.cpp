#include <algorithm>

#include "fastvm/fastvm.h"
#include "fastvm/interpreter.h"

// A coroutine runs in the same slots as all other code. When it yields, its calls are ended with
// their registers copied out, and when it resumes they are made again.
namespace tcart::fastvm {
namespace {

using builtins::CoroutineStatus;

// Copying takes time that costs the cart no cycles, so the Lua engine has the extremes.
constexpr size_t kMostSavedValues = 2000;
constexpr size_t kMostSavedCalls = 50;
constexpr size_t kDeepestResumes = 20;

Coroutine& coroutine_in(const builtins::Call& call) {
  if (!call[0].is(Type::Thread)) call.fail("argument 1 must be a coroutine");
  return *call[0].as<Coroutine>();
}

}  // namespace

const Instruction* Interpreter::call_coroutine_builtin(const Instruction& at, Builtin builtin) {
  if (builtin == Builtin::Coresume) return resume(at);
  if (builtin == Builtin::Yield) return yield(at);
  if (builtin == Builtin::Costatus) {
    call_.give(heap_.new_string(builtins::name_of(coroutine_in(call_).status)));
  } else {
    if (!call_[0].is(Type::Closure) && !call_[0].is(Type::Builtin)) call_.fail("no function");
    call_.give(heap_.new_coroutine(call_[0]));
  }
  return finish_call(at);
}

const Instruction* Interpreter::resume(const Instruction& at) {
  Coroutine& coroutine = coroutine_in(call_);
  machine_.clock.fuel -= builtins::kResumeLuaCycles;
  if (coroutine.status != CoroutineStatus::Suspended) {
    machine_.clock.charge(2 * builtins::kResumeResultCycles);
    call_.give(Value::boolean(false));
    call_.give(heap_.new_string(refusal_to_resume(coroutine.status)));
    return finish_call(at);
  }
  if (resumed_.size() >= kDeepestResumes) throw Unsupported("its coroutines nest too deeply");
  if (!resumed_.empty()) resumed_.back().as<Coroutine>()->status = CoroutineStatus::Normal;
  resumed_.push_back(call_[0]);
  coroutine.status = CoroutineStatus::Running;
  coroutine.resumer = &at;

  const int count = call_.count - 1;
  if (!coroutine.yielder) {
    if (!coroutine.body.is(Type::Closure)) throw Unsupported("it runs a builtin as a coroutine");
    std::copy(&arguments_[1], &arguments_[call_.count], arguments_);
    return enter(nullptr, *coroutine.body.as<Closure>(), count);
  }
  std::vector<Value>& saved = coroutine.values;
  for (; !coroutine.calls.empty(); coroutine.calls.pop_back()) {
    const auto& [function, activation] = coroutine.calls.back();
    activate(*function, activation.call, activation.varargs);
    function->activation.interrupted = activation.interrupted;
    const auto varargs = saved.end() - activation.varargs;
    const auto registers = varargs - (function->end - function->registers);
    push({varargs, saved.end()});
    std::copy(registers, varargs, &slots_[function->registers]);
    saved.erase(registers, saved.end());
  }
  call_.result_count = count;
  std::copy_n(&arguments_[1], count, results());
  return finish_call(*coroutine.yielder);
}

const Instruction* Interpreter::yield(const Instruction& at) {
  Coroutine& coroutine = *resumed_.back().as<Coroutine>();
  std::vector<Value>& saved = coroutine.values;
  coroutine.yielder = &at;
  for (const Instruction* call = &at; call; call = leave(*call->function)) {
    if (call == &host_call_) throw Unsupported("a metamethod yields");
    Function& function = *call->function;
    coroutine.calls.push_back({&function, function.activation});
    saved.insert(saved.end(), &slots_[function.registers], &slots_[function.end]);
    saved.insert(saved.end(), top_ - function.activation.varargs, top_);
  }
  add_work(machine_.clock, builtins::Operation::WalkedEntry, coroutine.calls.size());
  if (saved.size() > kMostSavedValues || coroutine.calls.size() > kMostSavedCalls) {
    throw Unsupported("a coroutine yields from too deep");
  }
  return leave_coroutine(CoroutineStatus::Suspended, call_.count);
}

// The resumer gets true, then the first `count` arguments.
const Instruction* Interpreter::leave_coroutine(CoroutineStatus status, int count) {
  if (count >= builtins::Call::kMaxResults) throw Unsupported("it passes too many values");
  Coroutine& coroutine = *resumed_.back().as<Coroutine>();
  coroutine.status = status;
  resumed_.pop_back();
  if (!resumed_.empty()) resumed_.back().as<Coroutine>()->status = CoroutineStatus::Running;
  while (count > 0 && arguments_[count - 1].is_nil()) --count;
  machine_.clock.charge((count + 1) * builtins::kResumeResultCycles);
  results()[0] = Value::boolean(true);
  std::copy_n(arguments_, count, results() + 1);
  call_.result_count = count + 1;
  return finish_call(*coroutine.resumer);
}

}  // namespace tcart::fastvm
