// The usual turn of a loop over all(), ipairs() or pairs(), without a call.

#include "fastvm/interpreter.h"

namespace tcart::fastvm {
namespace {

// Passing more empty places than this adds to the backlog.
constexpr size_t kMostSkipped = 8;

}  // namespace

// The last item is where it was, and has a successor.
bool Interpreter::next_in_all(Closure& iterator, Value& item) {
  const std::span<Value> cells = iterator.cells();
  const Value list = cells[0].as<Cell>()->value;
  Value& key = cells[1].as<Cell>()->value;
  Value& last = cells[2].as<Cell>()->value;
  machine::Clock& clock = machine_.clock;
  if (clock.fuel < bytecode_.all.cycles || !list.is(Type::Table)) return false;
  const Table& table = *list.as<Table>();
  const uint64_t position = builtins::array_position(key) + 1;
  if (position == 0 || position >= table.layout.sizes.array) return false;
  if (table.items[position - 1] != last || table.items[position].is_nil()) return false;
  key = key.number() + 1_fx;
  item = last = table.items[position];
  clock.fuel += clock.ration(bytecode_.all.refund) - bytecode_.all.cycles;
  return true;
}

bool Interpreter::quick_iterate(const Instruction& at) {
  const Value iterator = slots_[at.b], state = slots_[at.c], key = slots_[at.d];
  builtins::Node entry;
  if (iterator.is(Type::Closure)) {
    Closure& closure = *iterator.as<Closure>();
    if (closure.function != bytecode_.all.iterator || !next_in_all(closure, entry.key))
      return false;
  } else if (state.is(Type::Table) && iterator == builtins::builtin_value(Builtin::Inext) &&
             key.is_number()) {
    entry.key = flr(key.number()) + 1_fx;
    entry.value = raw_get(state, entry.key);
    if (entry.value.is_nil()) return false;
  } else if (state.is(Type::Table) && iterator == builtins::builtin_value(Builtin::Next)) {
    const Table& table = *state.as<Table>();
    const std::optional<size_t> place = table.layout.place_after(key, hash_of(key));
    size_t skipped = 0;
    if (place) entry = table.layout.first_from(*place, table, skipped);
    if (!place || skipped > kMostSkipped) return false;
  } else {
    return false;
  }
  const std::span<const Slot> outputs = at.outputs();
  slots_[at.a] = entry.key;
  for (size_t i = 1; i < outputs.size(); ++i) slots_[outputs[i]] = i == 1 ? entry.value : Value{};
  return true;
}

}  // namespace tcart::fastvm
