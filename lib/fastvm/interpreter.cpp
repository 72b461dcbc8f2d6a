#include "fastvm/interpreter.h"

#include <algorithm>

#include "builtins/registry.h"
#include "builtins/work.h"
#include "fastvm/fastvm.h"

namespace tcart::fastvm {
namespace {

constexpr size_t kLongestList = builtins::Call::kMaxResults;

struct Materialise {
  Heap& heap;

  Value operator()(std::monostate) const { return {}; }
  Value operator()(bool truth) const { return Value::boolean(truth); }
  Value operator()(Fix value) const { return value; }
  Value operator()(const std::string& text) const { return heap.new_string(text); }
  Value operator()(Builtin builtin) const { return builtins::builtin_value(builtin); }
};

}  // namespace

// One block holds the slots, the results, the arguments and the stack.
Interpreter::Interpreter(const lower::Program& program, machine::Machine& machine,
                         builtins::Host& host)
    : program_(program),
      machine_(machine),
      bytecode_(program),
      slots_(bytecode_.results + 2 * kLongestList + kStackSize),
      arguments_(results() + kLongestList),
      stack_(arguments_ + kLongestList),
      top_(stack_),
      call_{machine, objects_, host, arguments_, 0, results()},
      last_closures_(program.functions.size()),
      host_call_{.a = bytecode_.results} {
  std::fill_n(slots_.get(), bytecode_.results + 1, Value{});
  for (size_t i = 0; i < program.constants.size(); ++i) {
    slots_[i] = std::visit(Materialise{heap_}, program.constants[i]);
  }
  slots_[bytecode_.zero] = 0_fx;
  slots_[bytecode_.one] = 1_fx;
  bytecode_.functions.front().running = 1;
  if (bytecode_.overloads) {
    auto name = event_names_.begin();
    for (const std::string_view event : kEventNames) *name++ = heap_.new_string(event);
    for (const auto& event : builtins::kOperatorEvents) *name++ = heap_.new_string(event.name);
  } else if (program.uses_metatables) {
    event_names_.front() = heap_.new_string(kEventNames.front());
    heap_.forbid_overloads();
  }
}

const Instruction& Interpreter::pay_for(const Instruction& at) {
  machine_.clock.fuel -= at.source->segment_cycles;
  if (machine_.clock.fuel < 0) refuel(at);
  return at;
}

// Copies an instruction's inputs, and the open list, to the arguments.
int Interpreter::gather(const Instruction& at, size_t first_input) {
  const size_t fixed = at.input_count - first_input - (at.takes_open ? 1 : 0);
  for (size_t i = 0; i < fixed; ++i) arguments_[i] = slots_[at.list[first_input + i]];
  const size_t open = at.takes_open ? call_.result_count : 0;
  if (fixed + open >= kLongestList) throw Unsupported("it passes too many values");
  copy_values({results(), open}, arguments_ + fixed);
  return static_cast<int>(fixed + open);
}

// As in Lua 5.2, a function's last closure serves again if its cells are the same.
Value Interpreter::closure(const Instruction& at) {
  const std::span<const Value> cells(arguments_, gather(at, 0));
  Value& last = last_closures_[at.source->number];
  if (last.is_nil() || !std::equal(cells.begin(), cells.end(), last.as<Closure>()->cells().begin()))
    last = heap_.new_closure(bytecode_.functions[at.source->number], cells);
  return last;
}

void Interpreter::set_list(const Instruction& at) {
  const Value table = slots_[at.b];
  const int first = at.source->number;
  const int count = gather(at, 1);
  builtins::add_limited_work(machine_.clock, builtins::Operation::MovedEntry,
                             builtins::beyond_usual_list(count));
  const Table& filled = *table.as<Table>();
  const auto end = static_cast<uint32_t>(first + count);
  if (end > filled.layout.sizes.array) heap_.reserve_items(table, end);
  if (end <= filled.layout.sizes.array)
    return copy_values({arguments_, static_cast<size_t>(count)}, filled.items + first);
  for (int i = 0; i < count; ++i) heap_.set(table, Value::whole(first + i + 1), arguments_[i]);
}

// Stale results are no roots, so that native code collects just as the bytecode does.
void Interpreter::collect(int live_results) {
  heap_.collect({{slots_.get(), results() + live_results},
                 {stack_, top_},
                 resumed_,
                 event_names_,
                 last_closures_});
}

const Instruction* Interpreter::perform(const Instruction& at) {
  using lower::Opcode;
  const lower::Instruction& source = *at.source;
  Value& a = slots_[at.a];
  const Value b = slots_[at.b];
  const Value c = slots_[at.c];
  switch (source.opcode) {
    case Opcode::Unary:
      a = source.op == syntax::Op::Length ? length(b) : arithmetic(source.op, b, b);
      break;
    case Opcode::Binary: a = arithmetic(source.op, b, c); break;
    case Opcode::Concat: a = concatenate(at); break;
    case Opcode::NewTable: a = heap_.new_table(source.number, source.fields); break;
    case Opcode::GetIndex: a = index(b, c); break;
    case Opcode::SetIndex: assign(b, c, slots_[at.d]); break;
    case Opcode::SetList: set_list(at); break;
    case Opcode::NewCell: a = heap_.new_cell(b); break;
    case Opcode::Closure: a = closure(at); break;
    case Opcode::Vararg: {
      const uint32_t count = at.function->activation.varargs;
      call_.result_count = static_cast<int>(count);
      builtins::add_limited_work(machine_.clock, builtins::Operation::PassedValue, count);
      copy_values({top_ - count, top_}, results());
      deliver(at);
      return &at + 1;
    }
    case Opcode::Refund: machine_.clock.refund(b.number().floor()); break;
    case Opcode::Call: return call(at, false);
    case Opcode::TailCall: return call(at, true);
    case Opcode::Return: return finish_function(at);
    case Opcode::Branch: return compare(source.op, b, c) == source.sense ? at.target : &at + 1;
    case Opcode::ForPrepare: {
      const auto start = builtins::to_number(b, machine_.clock);
      const auto limit = builtins::to_number(c, machine_.clock);
      const auto step = builtins::to_number(slots_[at.d], machine_.clock);
      if (!start || !limit || !step) fail();
      return prepare_loop(&a, *start, *limit, *step) ? &at + 1 : at.target;
    }
    default: break;  // The rest have only a quick case.
  }
  if (heap_.wants_collection()) collect(0);
  return &at + 1;
}

}  // namespace tcart::fastvm
