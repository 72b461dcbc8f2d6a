#include "luavm/builtin_call.h"

#include <fmt/format.h>

#include <array>
#include <forward_list>

#include "builtins/registry.h"
#include "luavm/coroutines.h"
#include "luavm/encoding.h"
#include "luavm/events.h"
#include "luavm/strings.h"
#include "luavm/tables.h"

namespace tcart::luavm {
namespace {

using builtins::Type;
using builtins::Value;

constexpr int kWorkingSlots = 12;

// Lends one call's Lua stack to a builtin. Every string or object that the builtin sees stays on
// that stack until it returns, and its Value points to a handle that says where.
class StackHeap final : public builtins::Heap {
 public:
  StackHeap(lua_State* lua, bool needs_clock)
      : lua_(lua), clock_(vm_of(lua).machine.clock), needs_clock_(needs_clock) {}

  // Without the whole clock, `fuel` starts from 0 and so counts what the builtin spends.
  void take_fuel() { clock_.fuel = needs_clock_ ? read_fuel(lua_) : 0; }
  void return_fuel() { needs_clock_ ? write_fuel(lua_, clock_.fuel) : spend(lua_, -clock_.fuel); }

  Value value_at(int index) {
    const int type = lua_type(lua_, index);
    if (type == LUA_TNUMBER) return decode(lua_tointeger(lua_, index));
    if (type == LUA_TNIL) return {};
    if (type == LUA_TBOOLEAN) return Value::boolean(lua_toboolean(lua_, index) != 0);
    add_work(lua_, Operation::WalkedEntry);
    Handle& handle = handles_.emplace_front();
    handle.index = index;
    if (type == LUA_TSTRING) handle.bytes = text_at(lua_, index);
    return Value::object(type == LUA_TSTRING   ? Type::String
                         : type == LUA_TTABLE  ? Type::Table
                         : type == LUA_TTHREAD ? Type::Thread
                                               : Type::Closure,
                         static_cast<builtins::Text*>(&handle));
  }

  void push_value(Value value) {
    switch (value.type()) {
      case Type::Number: return lua_pushinteger(lua_, encode(value.number()));
      case Type::Nil: return lua_pushnil(lua_);
      case Type::Boolean: return lua_pushboolean(lua_, value.truthy() ? 1 : 0);
      case Type::Builtin: return push_builtin(lua_, static_cast<Builtin>(value.payload()));
      default: return lua_pushvalue(lua_, index_of(value));
    }
  }

  Value new_string(std::string_view bytes) override {
    add_work(lua_, Operation::NewObject);
    notice_string(lua_, bytes);
    lua_pushlstring(lua_, bytes.data(), bytes.size());
    return keep_top();
  }

  Value new_table(int items, int fields) override {
    push_table(lua_, builtins::TableSizes::at_least(items, fields));
    return keep_top();
  }

  Value get(Value table, Value key) override {
    if (key.is(Type::String)) weigh_reading(lua_, key.text().size());
    push_key(key);
    lua_rawget(lua_, index_of(table));
    return keep_top();
  }

  void set(Value table, Value key, Value value) override {
    push_key(key);
    push_value(value);
    raw_set(lua_, index_of(table));
  }

  int length(Value table) override {
    const auto custom = call_metamethod(table, "__len");
    return custom ? builtins::coerce_to_number(custom->front(), clock_).floor() : raw_length(table);
  }

  int raw_length(Value table) override { return luavm::raw_length(lua_, index_of(table)); }

  bool equal(Value a, Value b) override {
    if (!a.is(Type::Table) || !b.is(Type::Table)) return raw_equal(a, b);
    return_fuel();
    const bool same = lua_compare(lua_, index_of(a), index_of(b), LUA_OPEQ) != 0;
    take_fuel();
    return same;
  }

  bool raw_equal(Value a, Value b) override {
    if (a.type() < Type::String || b.type() < Type::String) return a == b;
    add_work(lua_, Operation::WalkedEntry);
    if (a.is(Type::String) && b.is(Type::String))
      return equal_strings(lua_, index_of(a), index_of(b));
    return lua_rawequal(lua_, index_of(a), index_of(b)) != 0;
  }

  builtins::Entry next(Value table, Value key) override {
    push_key(key);
    const size_t skipped = next_entry(lua_, index_of(table));
    const int found = lua_gettop(lua_) - 1;
    from_key(lua_, found);
    const Value next_key = value_at(found);
    return {next_key, keep_top(), skipped};
  }

  std::optional<std::array<Value, 3>> call_metamethod(Value table, const char* event) override {
    if (!push_metamethod(lua_, index_of(table), event)) return std::nullopt;
    push_value(table);
    return_fuel();
    lua_call(lua_, 1, 3);
    take_fuel();
    const int top = lua_gettop(lua_);
    luaL_checkstack(lua_, kWorkingSlots, nullptr);
    return std::array{value_at(top - 2), value_at(top - 1), value_at(top)};
  }

 private:
  struct Handle : builtins::Text {
    int index = 0;
  };

  static int index_of(Value value) {
    return static_cast<Handle*>(value.as<builtins::Text>())->index;
  }

  void push_key(Value key) {
    key.is_number() ? lua_pushinteger(lua_, encode_key(key.number())) : push_value(key);
  }

  Value keep_top() {
    const Value value = value_at(lua_gettop(lua_));
    if (value.type() < Type::String) lua_pop(lua_, 1);
    luaL_checkstack(lua_, kWorkingSlots, nullptr);
    return value;
  }

  lua_State* lua_;
  machine::Clock& clock_;
  bool needs_clock_;
  std::forward_list<Handle> handles_;
};

template <bool metered>
int call_builtin(lua_State* lua) {
  const auto& implementation =
      *static_cast<const builtins::Implementation*>(lua_touserdata(lua, lua_upvalueindex(1)));
  Vm& vm = vm_of(lua);
  StackHeap heap(lua, implementation.needs_clock);
  const int count = lua_gettop(lua);
  std::array<Value, 6> few;
  std::vector<Value> many(count > std::ssize(few) ? count : 0);
  Value* arguments = many.empty() ? few.data() : many.data();
  for (int i = 0; i < count; ++i) arguments[i] = heap.value_at(i + 1);
  if (count > builtins::Call::kMaxResults) raise(lua, "too many arguments");

  builtins::Call call{vm.machine, heap, vm.host, arguments, count, vm.results.get()};
  heap.take_fuel();
  builtins::invoke(implementation, call);
  if constexpr (metered) {
    heap.push_value(call.result_count > 0 ? call.results[0] : Value{});
    lua_pushinteger(lua, vm.machine.clock.fuel);
    return 2;
  }
  heap.return_fuel();
  if (call.result_count > 1) luaL_checkstack(lua, call.result_count + kWorkingSlots, nullptr);
  for (int i = 0; i < call.result_count; ++i) heap.push_value(call.results[i]);
  return call.result_count;
}

// Outside a coroutine, yield() waits for the next frame.
int yield(lua_State* lua) {
  return lua == vm_of(lua).cart ? guarded<call_builtin<false>>(lua)
                                : lua_yield(lua, lua_gettop(lua));
}

lua_CFunction entry_point(Builtin builtin) {
  switch (builtin) {
    case Builtin::Setmetatable: return setmetatable;
    case Builtin::Getmetatable: return getmetatable;
    case Builtin::Cocreate: return cocreate;
    case Builtin::Coresume: return coresume;
    case Builtin::Costatus: return costatus;
    case Builtin::Yield: return yield;
    default: return guarded<call_builtin<false>>;
  }
}

void push_closure(lua_State* lua, Builtin builtin, lua_CFunction function) {
  lua_pushlightuserdata(
      lua, const_cast<builtins::Implementation*>(&builtins::implementation_of(builtin)));
  lua_pushcclosure(lua, function, 1);
}

}  // namespace

bool has_metered_form(Builtin builtin) {
  const builtins::Implementation& implementation = builtins::implementation_of(builtin);
  return implementation.run && !implementation.needs_clock;
}

std::string metered_name(Builtin builtin) { return fmt::format("m{}", static_cast<int>(builtin)); }

void push_metered_builtin(lua_State* lua, Builtin builtin) {
  push_closure(lua, builtin, guarded<call_builtin<true>>);
}

void push_builtin(lua_State* lua, Builtin builtin) {
  const auto id = static_cast<int>(builtin);
  push(lua, Stored::Builtins);
  if (lua_rawgeti(lua, -1, id) == LUA_TNIL) {
    lua_pop(lua, 1);
    push_closure(lua, builtin, entry_point(builtin));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, id);
    // Its number is also its hash as a key, as in the fast engine.
    for (const Stored ids : {Stored::BuiltinIds, Stored::Identities}) {
      push(lua, ids);
      lua_pushvalue(lua, -2);
      lua_pushinteger(lua, id);
      lua_rawset(lua, -3);
      lua_pop(lua, 1);
    }
  }
  lua_replace(lua, -2);
}

}  // namespace tcart::luavm
