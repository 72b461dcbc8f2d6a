#include "builtins/call.h"

#include <fmt/format.h>

#include "base/number_text.h"
#include "builtins/work.h"

namespace tcart::builtins {

std::optional<Fix> to_number(Value value, machine::Clock& clock) {
  if (value.is_number()) return value.number();
  if (!value.is(Type::String)) return std::nullopt;
  add_work(clock, Operation::HeavyCall);
  add_limited_work(clock, Operation::NumeralByte, value.text().size());
  return parse_number(value.text());
}

std::string_view type_name(Type type) {
  switch (type) {
    case Type::Number: return "number";
    case Type::Nil: return "nil";
    case Type::Boolean: return "boolean";
    case Type::String: return "string";
    case Type::Table: return "table";
    case Type::Thread: return "thread";
    default: return "function";
  }
}

Fix coerce_to_number(Value value, machine::Clock& clock) {
  return to_number(value, clock).value_or(Fix{});
}

std::string Call::shown(int index) const {
  if (index >= count) return {};
  Value value = arguments[index];
  if (value.is(Type::Table)) {
    if (const auto custom = heap.call_metamethod(value, "__tostring")) value = custom->front();
  }
  switch (value.type()) {
    case Type::Number: return to_decimal(value.number());
    case Type::Boolean: return value.truthy() ? "true" : "false";
    case Type::String:
      add_limited_work(machine.clock, Operation::CopiedByte, value.text().size());
      return std::string(value.text());
    default: return fmt::format("[{}]", type_name(value.type()));
  }
}

void Call::report(std::string_view name) const {
  std::string text;
  for (int i = 0; i < count; ++i) {
    // Showing an object could call its __tostring.
    const Type type = arguments[i].type();
    text.append(i > 0 ? "," : "").append(type >= Type::Table ? type_name(type) : shown(i));
  }
  add_limited_work(machine.clock, Operation::PrintedByte, text.size());
  host.system_call(name, text);
}

Entry Call::entry_after(Value table, Value key) const {
  const Entry entry = heap.next(table, key);
  add_limited_work(machine.clock, Operation::WalkedEntry, entry.skipped);
  return entry;
}

Value Call::table(int index) const {
  const Value value = (*this)[index];
  if (!value.is(Type::Table)) {
    fail(fmt::format("argument {} must be a table, but is {}", index + 1,
                     index < count ? type_name(value.type()) : "missing"));
  }
  return value;
}

void Call::fail(const std::string& message) const { throw Fault(message); }

}  // namespace tcart::builtins
