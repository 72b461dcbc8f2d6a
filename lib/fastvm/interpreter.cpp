#include "fastvm/interpreter.h"

#include <algorithm>

#include "builtins/effort.h"
#include "builtins/memory_use.h"
#include "builtins/operators.h"
#include "builtins/registry.h"
#include "fastvm/fastvm.h"

namespace tcart::fastvm {
namespace {

using builtins::Call;
using builtins::Effort;
using builtins::exert;
using lower::Opcode;

// Near these limits the Lua engine decides, so that the two cannot disagree about them.
constexpr size_t kMostFrames = 2000;
constexpr size_t kMostStack = 50000;
constexpr size_t kMostMemory = builtins::kMemoryLimit * 5 / 8;
constexpr int kLongestList = Call::kMaxResults;

[[noreturn]] void fail() { throw builtins::Fault("an operand has the wrong type"); }

struct Materialise {
  Heap& heap;

  Value operator()(std::monostate) const { return {}; }
  Value operator()(bool truth) const { return Value::boolean(truth); }
  Value operator()(Fix value) const { return value; }
  Value operator()(const std::string& text) const { return heap.new_string(text); }
  Value operator()(Builtin builtin) const { return builtins::builtin_value(builtin); }
};

}  // namespace

bool prepare_loop(Value* state, Fix start, Fix limit, Fix step) {
  const int64_t turns = builtins::loop_turns(start, limit, step);
  state[0] = start;
  state[1] = step;
  state[2] = Fix::from_bits(static_cast<uint32_t>(turns - 1));
  return turns > 0;
}

Interpreter::Interpreter(const lower::Program& program, machine::Machine& machine,
                         builtins::Host& host)
    : program_(program),
      machine_(machine),
      bytecode_(program),
      slots_(bytecode_.results + kLongestList),
      arguments_(kLongestList),
      call_{machine, heap_, host, arguments_.get(), 0, results()} {
  std::fill_n(slots_.get(), bytecode_.results + 1, Value{});
  for (size_t i = 0; i < program.constants.size(); ++i) {
    slots_[i] = std::visit(Materialise{heap_}, program.constants[i]);
  }
  bytecode_.functions.front().running = 1;
}

// Copies an instruction's inputs, and the open list, to the arguments.
int Interpreter::gather(const Instruction& at, size_t first_input, bool takes_open) {
  int count = 0;
  for (const Slot slot : bytecode_.inputs(at).subspan(first_input))
    arguments_[count++] = slots_[slot];
  if (!takes_open) return count;
  if (count + call_.result_count > kLongestList) throw Unsupported("it passes too many values");
  std::copy_n(results(), call_.result_count, &arguments_[count]);
  return count + call_.result_count;
}

void Interpreter::deliver(const Instruction& at) {
  int n = 0;
  for (const Slot slot : bytecode_.outputs(at)) {
    slots_[slot] = n < call_.result_count ? results()[n++] : Value{};
  }
}

const Instruction* Interpreter::finish_call(const Instruction& at) {
  deliver(at);
  if (heap_.wants_collection()) collect(at);
  return &at + 1;
}

const Instruction* Interpreter::call_builtin(const Instruction& at, Builtin builtin, int count) {
  call_.count = count;
  call_.result_count = 0;
  const builtins::Implementation& implementation = builtins::implementation_of(builtin);
  if (builtin == Builtin::Getmetatable) {
    call_.give(call_[0].is(Type::Table) ? call_[0].as<Table>()->metatable : Value{});
  } else if (builtin == Builtin::Setmetatable) {
    if (count < 2 || !(call_[1].is_nil() || call_[1].is(Type::Table))) fail();
    heap_.set_metatable(call_.table(0), call_[1]);
    call_.give(call_[0]);
  } else if (!implementation.run || (builtin == Builtin::Yield && !resumed_.empty())) {
    return call_coroutine_builtin(at, builtin);
  } else {
    builtins::invoke(implementation, call_);
  }
  return finish_call(at);
}

void Interpreter::activate(Function& function, Activation activation) {
  if (suspended_.size() >= kMostFrames || stack_.size() >= kMostStack) {
    throw Unsupported("its calls nest too deeply");
  }
  if (function.running++ > 0) {
    reckon(machine_.clock, Effort::WalkedEntry);
    reckon(machine_.clock, Effort::CollectedByte, function.end - function.registers);
    suspended_.push_back(function.activation);
    stack_.insert(stack_.end(), &slots_[function.registers], &slots_[function.end]);
  }
  function.activation = activation;
}

const Instruction* Interpreter::enter(const Instruction* call, const Closure& closure, int count) {
  Function& function = bytecode_.functions[closure.function];
  const auto given = static_cast<uint32_t>(count);
  const uint32_t named = std::min(given, function.parameters);
  const uint32_t extra = function.vararg ? given - named : 0;
  activate(function, {call, extra});
  stack_.insert(stack_.end(), &arguments_[named], &arguments_[named + extra]);
  for (uint32_t i = 0; i < function.parameters; ++i) {
    slots_[function.registers + i] = i < named ? arguments_[i] : Value{};
  }
  std::copy(closure.cells.begin(), closure.cells.end(), &slots_[function.upvalues]);
  return function.entry;
}

// Gives the call to go back to.
const Instruction* Interpreter::leave(Function& function) {
  const Instruction* caller = function.activation.call;
  size_t kept = stack_.size() - function.activation.varargs;
  if (--function.running > 0) {
    kept -= function.end - function.registers;
    std::copy_n(stack_.data() + kept, function.end - function.registers,
                &slots_[function.registers]);
    function.activation = suspended_.back();
    suspended_.pop_back();
  }
  stack_.resize(kept);
  return caller;
}

const Instruction* Interpreter::call(const Instruction& at, bool is_tail) {
  const Value callee = slots_[bytecode_.inputs(at)[0]];
  const int count = gather(at, 1, program_.code[pc_of(&at)].takes_open);
  if (callee.is(Type::Closure)) {
    return enter(is_tail ? leave(*at.function) : &at, *callee.as<Closure>(), count);
  }
  if (!callee.is(Type::Builtin)) fail();
  return call_builtin(at, static_cast<Builtin>(callee.payload()), count);
}

Fix Interpreter::number(Value value) {
  const std::optional<Fix> converted = builtins::to_number(value, machine_.clock);
  if (!converted) fail();
  return *converted;
}

Value Interpreter::index(Value container, Value key) {
  if (container.is(Type::Table)) return heap_.get_inherited(container, key);
  if (!container.is(Type::String)) fail();
  const std::optional<Fix> position = builtins::to_number(key, machine_.clock);
  const auto character =
      position ? builtins::character_at(container.text(), *position) : std::nullopt;
  return character ? heap_.new_string({&*character, 1}) : Value{};
}

Value Interpreter::length(Value container) {
  if (container.is(Type::String)) return Value::whole(static_cast<int>(container.text().size()));
  if (!container.is(Type::Table)) fail();
  reckon(machine_.clock, Effort::LightCall);
  return Value::whole(heap_.raw_length(container));
}

void Interpreter::set_list(const Instruction& at, int first) {
  const Value table = slots_[at.b];
  const int count = gather(at, 1, program_.code[pc_of(&at)].takes_open);
  exert(machine_.clock, Effort::MovedEntry, builtins::beyond_usual_list(count));
  heap_.reserve_items(table, static_cast<uint32_t>(first + count));
  for (int i = 0; i < count; ++i) {
    const Value key = Value::whole(first + i + 1);
    if (Value* item = find_item(table, key)) {
      *item = arguments_[i];
    } else {
      heap_.set(table, key, arguments_[i]);
    }
  }
}

// Only the order of strings is left to decide here.
const Instruction* Interpreter::compare(const Instruction& at, const lower::Instruction& source) {
  const Value b = slots_[at.b];
  const Value c = slots_[at.c];
  if (!b.is(Type::String) || !c.is(Type::String)) fail();
  const size_t shorter = std::min(b.text().size(), c.text().size());
  reckon(machine_.clock, Effort::CopiedByte, shorter / builtins::kComparedPerCopied);
  const bool holds = source.op == syntax::Op::Less ? b.text() < c.text() : b.text() <= c.text();
  return holds == source.sense ? at.target : &at + 1;
}

// Stale results are no roots, so that native code collects just as the bytecode does.
void Interpreter::collect(const Instruction& after) {
  const int open = program_.code[pc_of(&after)].gives_open ? call_.result_count : 0;
  const size_t live_slots = bytecode_.results + static_cast<size_t>(open);
  if (heap_.collect({{slots_.get(), live_slots}, stack_, resumed_}) > kMostMemory) {
    throw Unsupported("it is near the limit of Lua memory");
  }
}

const Instruction* Interpreter::perform(const Instruction& at) {
  const lower::Instruction& source = program_.code[pc_of(&at)];
  Value& a = slots_[at.a];
  const Value b = slots_[at.b];
  const Value c = slots_[at.c];
  const Value d = slots_[at.d];
  switch (source.opcode) {
    case Opcode::Unary:
      a = source.op == syntax::Op::Length ? length(b)
                                          : builtins::unary(machine_, source.op, number(b));
      break;
    case Opcode::Binary:
      if (source.op == syntax::Op::Power) machine_.clock.charge(power_cycles(number(b), number(c)));
      a = syntax::calculate(source.op, number(b), number(c));
      break;
    case Opcode::Concat: {
      const auto count = static_cast<size_t>(gather(at, 0, false));
      const auto cycles = builtins::join({arguments_.get(), count}, joined_);
      if (!cycles) fail();
      machine_.clock.fuel -= *cycles;
      reckon(machine_.clock, Effort::WalkedEntry, count);
      exert(machine_.clock, Effort::CopiedByte, joined_.size());
      a = heap_.new_string(joined_);
      break;
    }
    case Opcode::NewTable: a = heap_.new_table(source.number, source.fields); break;
    case Opcode::GetIndex: a = index(b, c); break;
    case Opcode::SetIndex:
      if (!b.is(Type::Table)) fail();
      heap_.set(b, c, d);
      break;
    case Opcode::SetList: set_list(at, source.number); break;
    case Opcode::NewCell: a = heap_.new_cell(b); break;
    case Opcode::Closure:
      a = heap_.closure(source.number, {&arguments_[0], &arguments_[gather(at, 0, false)]});
      break;
    case Opcode::Vararg:
      call_.result_count = static_cast<int>(at.function->activation.varargs);
      exert(machine_.clock, Effort::PassedValue, at.function->activation.varargs);
      std::copy(stack_.end() - call_.result_count, stack_.end(), results());
      deliver(at);
      break;
    case Opcode::Call: return call(at, false);
    case Opcode::TailCall: reckon(machine_.clock, Effort::WalkedEntry); return call(at, true);
    case Opcode::Return: {
      call_.result_count = gather(at, 0, source.takes_open);
      if (source.takes_open) exert(machine_.clock, Effort::PassedValue, call_.result_count);
      std::copy_n(arguments_.get(), call_.result_count, results());
      const Instruction* caller = leave(*at.function);
      if (!caller && resumed_.empty()) return nullptr;
      if (!caller) return leave_coroutine(builtins::CoroutineStatus::Dead, call_.result_count);
      deliver(*caller);
      return caller + 1;
    }
    case Opcode::Branch: return compare(at, source);
    case Opcode::ForPrepare:
      return prepare_loop(&a, number(b), number(c), number(d)) ? &at + 1 : at.target;
    default: break;  // The rest have only a quick case.
  }
  if (heap_.wants_collection()) collect(at);
  return &at + 1;
}

}  // namespace tcart::fastvm
