#pragma once

#include <bit>
#include <functional>
#include <limits>
#include <string>
#include <vector>

#include "builtins/call.h"
#include "builtins/operators.h"
#include "builtins/value_buffer.h"
#include "builtins/work.h"
#include "fastvm/bytecode.h"
#include "fastvm/events.h"
#include "fastvm/heap.h"

namespace tcart::fastvm {

// What a quick case gives when the full one is needed.
inline constexpr Value kUndecided{Type::Cell, 0};

// The lists are short, and a call of memmove would take longer than the copying.
inline void copy_values(std::span<const Value> values, Value* to) {
  for (const Value value : values) {
    *to++ = value;
    asm("" : "+r"(to));
  }
}

// Runs bytecode. Its state is all in the slots and on the stack, so native code can take over, or
// hand back any one instruction.
class Interpreter {
 public:
  Interpreter(const lower::Program& program, machine::Machine& machine, builtins::Host& host);

  // Pays for the cart's first segment, and gives its first instruction.
  const Instruction& start() { return pay_for(*bytecode_.functions.front().entry); }
  // Goes on from a segment that has been paid for. Gives null at the end of the cart or of a
  // metamethod, or else the next such instruction once the cart has spent `hot_at`.
  const Instruction* interpret(const Instruction& start);
  void stop_when_hot(machine::Cycles hot_at) { hot_at_ = hot_at; }

 private:
  friend class NativeCode;

  // The heap as builtins see it, with metamethods.
  class Objects final : public builtins::Heap {
   public:
    explicit Objects(Interpreter& owner) : owner_(owner) {}

    Value new_string(std::string_view bytes) override { return owner_.heap_.new_string(bytes); }
    Value new_table(int items, int fields) override {
      return owner_.heap_.new_table(items, fields);
    }
    Value get(Value table, Value key) override { return raw_get(table, key); }
    void set(Value table, Value key, Value value) override { owner_.heap_.set(table, key, value); }
    int length(Value table) override;
    int raw_length(Value table) override { return fastvm::raw_length(table); }
    bool equal(Value a, Value b) override;
    bool raw_equal(Value a, Value b) override { return a == b; }
    builtins::Entry next(Value table, Value key) override;
    std::optional<std::array<Value, 3>> call_metamethod(Value table, const char* event) override;

   private:
    Interpreter& owner_;
  };

  // Past this the Lua engine decides, so that the two cannot disagree about the limit.
  static constexpr size_t kStackSize = 50000;
  static constexpr size_t kActivationValues = 2;

  // interpreter.cpp
  // Does an instruction in full. Gives the next, not yet paid for, or null as interpret() does.
  const Instruction* perform(const Instruction& at);
  const Instruction& pay_for(const Instruction& at);
  void refuel(const Instruction& at) {
    call_.host.refuel(pc_of(&at), at.function->activation.interrupted);
  }
  int gather(const Instruction& at, size_t first_input);
  Value closure(const Instruction& at);
  void set_list(const Instruction& at);
  void collect(int live_results);

  // calls.cpp
  const Instruction* call(const Instruction& at, bool is_tail);
  const Instruction* call_builtin(const Instruction& at, Builtin builtin, int count);
  const Instruction* finish_call(const Instruction& at);
  const Instruction* finish_function(const Instruction& at);
  const Instruction* enter(const Instruction* call, Closure& closure, int count);
  void activate(Function& function, const Instruction* call, uint32_t varargs);
  void set_aside(Function& function);
  const Instruction* leave(Function& function);
  void restore(Function& function);
  void deliver(const Instruction& at);
  void push(std::span<const Value> values);
  static machine::Work work_to_set_aside(const Function& function);
  [[noreturn]] static void overflow();

  // metamethods.cpp: the operators in full.
  Value handler(Value object, Value name) const;
  Value handler(Value object, Event event) const { return handler(object, name_of(event)); }
  Value either_handler(Value a, Value b, Value name) const;
  Value name_of(Event event) const { return event_names_[static_cast<size_t>(event)]; }
  Value apply(Value function, std::initializer_list<Value> arguments);
  std::array<Value, 3> apply_within_builtin(Value function, std::initializer_list<Value> arguments);
  Value quick_inherit(const Table& table, Value key) const;
  Value* quick_place(Value table, Value key, Value* place) const;
  Value quick_length(Value container) const;
  Value arithmetic(syntax::Op op, Value a, Value b);
  Value index(Value container, Value key);
  void assign(Value container, Value key, Value value);
  Value length(Value container);
  bool compare(syntax::Op op, Value a, Value b);
  std::optional<Value> join(std::span<const Value> pieces);
  Value concatenate(const Instruction& at);
  void call_metatable_builtin(Builtin builtin);
  [[noreturn]] static void fail();

  // iteration.cpp. These give false, with nothing done, if the call is needed after all.
  bool quick_iterate(const Instruction& at);
  bool next_in_all(Closure& iterator, Value& item);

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
  Objects objects_{*this};
  builtins::ValueBuffer slots_;
  Value* const arguments_;
  // What calls have set aside: earlier activations of their functions with their slots, and `...`.
  Value* const stack_;
  Value* top_;
  builtins::Call call_;  // Its result_count is the length of the open list.
  // Those of kEventNames, then of builtins::kOperatorEvents. Nil for any that the cart cannot have.
  std::array<Value, kEventNames.size() + builtins::kOperatorEvents.size()> event_names_;
  std::vector<Value> last_closures_;
  std::vector<Value> resumed_;  // The coroutines under way, with the running one last.
  std::string joined_;

  // A metamethod runs in a nested loop. This stands for its call, and returning to it ends that.
  Instruction host_call_;
  int nesting_ = 0;
  std::function<void(const Instruction&)> run_natively_;
  machine::Cycles hot_at_ = std::numeric_limits<machine::Cycles>::max();
};

inline void Interpreter::activate(Function& function, const Instruction* call, uint32_t varargs) {
  if (function.running++ > 0) set_aside(function);
  function.activation.call = call;
  function.activation.varargs = varargs;
  function.activation.interrupted = false;
}

// Gives the call to go back to.
inline const Instruction* Interpreter::leave(Function& function) {
  const Instruction* caller = function.activation.call;
  top_ -= function.activation.varargs;
  if (--function.running > 0) restore(function);
  return caller;
}

[[gnu::always_inline]] inline Value Interpreter::handler(Value object, Value name) const {
  const Value metatable = object.is(Type::Table) ? object.as<Table>()->metatable : Value{};
  if (metatable.is_nil() || name.is_nil()) return {};
  const Value* found = find_field(*metatable.as<Table>(), name);
  return found ? *found : Value{};
}

// For a key that the table lacks.
[[gnu::always_inline]] inline Value Interpreter::quick_inherit(const Table& table,
                                                               Value key) const {
  Value from = Value::object(Type::Table, &table);
  for (size_t depth = 0; depth < builtins::kUsualInheritance; ++depth) {
    from = handler(from, Event::Index);
    if (!from.is(Type::Table)) return from.is_nil() ? from : kUndecided;
    const Table& parent = *from.as<Table>();
    const Value* found = key.is(Type::String) ? find_field(parent, key) : find_value(parent, key);
    if (found && !found->is_nil()) return *found;
  }
  return kUndecided;
}

// Where an assignment can go with no more ado, or null. `place` is where the key is, if anywhere.
// A new name takes its own node if that is free, as in TableLayout::insert().
inline Value* Interpreter::quick_place(Value table, Value key, Value* place) const {
  if (place && !place->is_nil()) return place;
  if (!handler(table, Event::NewIndex).is_nil()) return nullptr;
  const builtins::TableLayout& layout = table.as<Table>()->layout;
  if (place || !key.is(Type::String) || layout.sizes.nodes == 0) return place;
  builtins::Node& home = *layout.home(key, as_string(key)->hash);
  if (!home.value.is_nil()) return nullptr;
  home.key = key;
  home.hash = as_string(key)->hash;
  return &home.value;
}

inline Value Interpreter::quick_length(Value container) const {
  if (container.is(Type::String)) return Value::whole(static_cast<int>(container.text().size()));
  if (!container.is(Type::Table) || !handler(container, Event::Length).is_nil()) return kUndecided;
  return Value::whole(raw_length(container));
}

// Starts a numeric `for` whose counter, step and turns left are state[0], [1] and [2].
inline bool prepare_loop(Value* state, Fix start, Fix limit, Fix step) {
  const int64_t turns = builtins::loop_turns(start, limit, step);
  state[0] = start;
  state[1] = step;
  state[2] = Fix::from_bits(static_cast<uint32_t>(turns - 1));
  return turns > 0;
}

}  // namespace tcart::fastvm
