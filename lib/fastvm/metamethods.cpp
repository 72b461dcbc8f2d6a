// The operators in full: on strings, and on tables with metamethods.

#include <algorithm>

#include "builtins/registry.h"
#include "builtins/work.h"
#include "fastvm/fastvm.h"
#include "fastvm/interpreter.h"

namespace tcart::fastvm {
namespace {

// Past these the Lua engine decides, so that the two cannot disagree about the limits.
constexpr int kDeepestMetamethods = 60;
constexpr size_t kLongestInheritance = 50;

// Where each operator's name is among an interpreter's event names.
constexpr auto kOperatorPlaces = [] {
  std::array<uint8_t, 64> places{};
  auto place = static_cast<uint8_t>(kEventNames.size());
  for (const auto& event : builtins::kOperatorEvents)
    places[static_cast<size_t>(event.op)] = place++;
  return places;
}();

// The quick cases do not count the first few steps.
void weigh_inheritance(machine::Clock& clock, size_t depth) {
  if (depth > builtins::kUsualInheritance)
    builtins::add_limited_work(clock, builtins::Operation::Inheritance, depth);
}

}  // namespace

void Interpreter::fail() { throw builtins::Fault("an operand has the wrong type"); }

Value Interpreter::either_handler(Value a, Value b, Value name) const {
  const Value first = handler(a, name);
  return first.is_nil() ? handler(b, name) : first;
}

// Calls a metamethod, and gives its first result. The others stay among the results.
Value Interpreter::apply(Value function, std::initializer_list<Value> arguments) {
  if (function.is_nil()) fail();
  if (++nesting_ > kDeepestMetamethods) throw Unsupported("its metamethods nest too deeply");
  add_work(machine_.clock, builtins::Operation::LightCall);
  copy_values(arguments, arguments_);
  const auto count = static_cast<int>(arguments.size());
  if (function.is(Type::Closure)) {
    const Instruction& entry = pay_for(*enter(&host_call_, *function.as<Closure>(), count));
    if (heap_.wants_collection()) collect(0);
    run_natively_ ? run_natively_(entry) : void(interpret(entry));
  } else {
    const auto builtin = static_cast<Builtin>(function.payload());
    if (!function.is(Type::Builtin) || overlap(signature_of(builtin).writes, State::Variables) ||
        !builtins::implementation_of(builtin).run) {
      throw Unsupported("it has a metamethod that is no ordinary function");
    }
    call_.count = count;
    call_.result_count = 0;
    builtins::invoke(builtins::implementation_of(builtin), call_);
  }
  --nesting_;
  return call_.result_count > 0 ? results()[0] : Value{};
}

// The builtin that is under way keeps its arguments and its results so far.
std::array<Value, 3> Interpreter::apply_within_builtin(Value function,
                                                       std::initializer_list<Value> arguments) {
  const builtins::Call outer = call_;
  Value* const saved = top_;
  push({arguments_, static_cast<size_t>(outer.count)});
  push({results(), static_cast<size_t>(outer.result_count)});
  apply(function, arguments);
  std::array<Value, 3> given;
  std::copy_n(results(), std::min(call_.result_count, 3), given.begin());
  std::copy_n(saved, outer.count, arguments_);
  std::copy_n(saved + outer.count, outer.result_count, results());
  top_ = saved;
  call_.count = outer.count;
  call_.result_count = outer.result_count;
  call_.signature = outer.signature;
  return given;
}

// A unary operator has its operand twice.
Value Interpreter::arithmetic(syntax::Op op, Value a, Value b) {
  if (a.is(Type::Table) || b.is(Type::Table)) {
    const Value name = event_names_[kOperatorPlaces[static_cast<size_t>(op)]];
    return apply(either_handler(a, b, name), {a, b});
  }
  const std::optional<Fix> x = builtins::to_number(a, machine_.clock);
  const std::optional<Fix> y = builtins::to_number(b, machine_.clock);
  if (!x || !y) fail();
  if (op >= syntax::Op::Negate) return builtins::unary(machine_, op, *x);
  if (op == syntax::Op::Power) machine_.clock.charge(power_cycles(*x, *y));
  return syntax::calculate(op, *x, *y);
}

Value Interpreter::index(Value container, Value key) {
  if (container.is(Type::String)) {
    const std::optional<Fix> position = builtins::to_number(key, machine_.clock);
    const auto character =
        position ? builtins::character_at(container.text(), *position) : std::nullopt;
    return character ? heap_.new_string({&*character, 1}) : Value{};
  }
  if (!container.is(Type::Table)) fail();
  for (size_t depth = 0; depth < kLongestInheritance; ++depth) {
    const Value value = raw_get(container, key);
    const Value next = value.is_nil() ? handler(container, Event::Index) : Value{};
    if (!next.is(Type::Table)) {
      weigh_inheritance(machine_.clock, depth);
      return next.is_nil() ? value : apply(next, {container, key});
    }
    container = next;
  }
  throw Unsupported("it has a very long chain of __index");
}

void Interpreter::assign(Value container, Value key, Value value) {
  if (!container.is(Type::Table)) fail();
  for (size_t depth = 0; depth < kLongestInheritance; ++depth) {
    Value next = handler(container, Event::NewIndex);
    if (!next.is_nil() && !raw_get(container, key).is_nil()) next = {};
    if (!next.is(Type::Table)) {
      weigh_inheritance(machine_.clock, depth);
      return next.is_nil() ? heap_.set(container, key, value)
                           : void(apply(next, {container, key, value}));
    }
    container = next;
  }
  throw Unsupported("it has a very long chain of __newindex");
}

Value Interpreter::length(Value container) {
  const Value plain = quick_length(container);
  return plain != kUndecided ? plain
                             : apply(handler(container, Event::Length), {container, container});
}

bool Interpreter::compare(syntax::Op op, Value a, Value b) {
  if (op == syntax::Op::Equal) {
    const Value shared = handler(a, Event::Equal);
    if (a == b || shared.is_nil() || shared != handler(b, Event::Equal)) return a == b;
    return apply(shared, {a, b}).truthy();
  }
  if (a.is(Type::String) && b.is(Type::String)) {
    const size_t shorter = std::min(a.text().size(), b.text().size());
    add_work(machine_.clock, builtins::Operation::CopiedByte,
             shorter / builtins::kComparedPerCopied);
    return op == syntax::Op::Less ? a.text() < b.text() : a.text() <= b.text();
  }
  const Value less = name_of(Event::Less);
  if (op == syntax::Op::Less) return apply(either_handler(a, b, less), {a, b}).truthy();
  const Value at_most = either_handler(a, b, name_of(Event::AtMost));
  return at_most.is_nil() ? !apply(either_handler(b, a, less), {b, a}).truthy()
                          : apply(at_most, {a, b}).truthy();
}

std::optional<Value> Interpreter::join(std::span<const Value> pieces) {
  const auto cycles = builtins::join(pieces, joined_);
  if (!cycles) return std::nullopt;
  machine_.clock.fuel -= *cycles;
  add_work(machine_.clock, builtins::Operation::WalkedEntry, pieces.size());
  builtins::add_limited_work(machine_.clock, builtins::Operation::CopiedByte, joined_.size());
  return heap_.new_string(joined_);
}

// With a table among the pieces, they are joined in pairs from the right.
Value Interpreter::concatenate(const Instruction& at) {
  const std::span<const Value> pieces(arguments_, gather(at, 0));
  if (const std::optional<Value> joined = join(pieces)) return *joined;
  Value* const first = top_;
  for (push(pieces); top_ - first > 1; --top_) {
    const Value a = top_[-2], b = top_[-1];
    const std::optional<Value> joined = join({top_ - 2, top_});
    const Value pair =
        joined ? *joined : apply(either_handler(a, b, name_of(Event::Concat)), {a, b});
    top_[-2] = pair;
  }
  return *--top_;
}

void Interpreter::call_metatable_builtin(Builtin builtin) {
  const Value table = call_[0];
  const Value stand_in = handler(table, Event::Metatable);
  if (builtin == Builtin::Getmetatable) {
    const bool shows = table.is(Type::Table) && stand_in.is_nil();
    return call_.give(shows ? table.as<Table>()->metatable : stand_in);
  }
  const bool suits = call_.count >= 2 && (call_[1].is_nil() || call_[1].is(Type::Table));
  if (!table.is(Type::Table) || !suits || !stand_in.is_nil()) fail();
  table.as<Table>()->metatable = call_[1];
  call_.give(table);
}

int Interpreter::Objects::length(Value table) {
  const Value custom = owner_.handler(table, Event::Length);
  if (custom.is_nil()) return raw_length(table);
  const Value given = owner_.apply_within_builtin(custom, {table}).front();
  return builtins::coerce_to_number(given, owner_.machine_.clock).floor();
}

bool Interpreter::Objects::equal(Value a, Value b) {
  if (a == b || !owner_.bytecode_.overloads) return a == b;
  const Value shared = owner_.handler(a, Event::Equal);
  return !shared.is_nil() && shared == owner_.handler(b, Event::Equal) &&
         owner_.apply_within_builtin(shared, {a, b}).front().truthy();
}

builtins::Entry Interpreter::Objects::next(Value table, Value key) {
  const Table& walked = *table.as<Table>();
  size_t skipped = 0;
  const builtins::Node entry =
      walked.layout.first_from(walked.layout.entry_after(key, hash_of(key)), walked, skipped);
  return {entry.key, entry.value, skipped};
}

std::optional<std::array<Value, 3>> Interpreter::Objects::call_metamethod(Value table,
                                                                          const char* event) {
  if (!owner_.bytecode_.overloads || table.as<Table>()->metatable.is_nil()) return std::nullopt;
  const Value custom = owner_.handler(table, new_string(event));
  if (custom.is_nil()) return std::nullopt;
  return owner_.apply_within_builtin(custom, {table});
}

}  // namespace tcart::fastvm
