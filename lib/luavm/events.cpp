#include "luavm/events.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "builtins/operators.h"
#include "luavm/encoding.h"
#include "luavm/errors.h"
#include "luavm/strings.h"
#include "luavm/tables.h"

namespace tcart::luavm {
namespace {

using builtins::Value;
using syntax::Op;
using Operator = builtins::OperatorEvent;

// Where translated code uses a Lua operator for one of PICO-8's.
struct LuaOperator {
  Op op;
  const char* event;
  int code;
};

constexpr auto kLuaOperators = std::to_array<LuaOperator>({
    {Op::Add, "__add", LUA_OPADD},
    {Op::Subtract, "__sub", LUA_OPSUB},
    {Op::Multiply, "__mul", LUA_OPMUL},
    {Op::FloorDivide, "__idiv", LUA_OPIDIV},
    {Op::Modulo, "__mod", LUA_OPMOD},
    {Op::BitAnd, "__band", LUA_OPBAND},
    {Op::BitOr, "__bor", LUA_OPBOR},
    {Op::BitXor, "__bxor", LUA_OPBXOR},
    {Op::Negate, "__unm", LUA_OPUNM},
});

const LuaOperator* lua_operator(Op op) {
  const auto found = std::find_if(kLuaOperators.begin(), kLuaOperators.end(),
                                  [&](const LuaOperator& known) { return known.op == op; });
  return found == kLuaOperators.end() ? nullptr : &*found;
}

const Operator& own_operator(lua_State* lua) {
  return *static_cast<const Operator*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

// Leaves the result on the top, if either operand has the metamethod.
bool try_metamethod(lua_State* lua, int a, int b, const char* event) {
  if (!push_metamethod(lua, a, event) && !push_metamethod(lua, b, event)) return false;
  lua_pushvalue(lua, a);
  lua_pushvalue(lua, b);
  lua_call(lua, 2, 1);
  return true;
}

int arithmetic_on_objects(lua_State* lua, int second) {
  if (try_metamethod(lua, 1, second, own_operator(lua).name)) return 1;
  raise_misuse(lua, "perform arithmetic on", number_at(lua, 1) ? second : 1);
}

int operate(lua_State* lua) {
  const Op op = own_operator(lua).op;
  const int second = lua_gettop(lua);
  const std::optional<Fix> a = number_at(lua, 1);
  const std::optional<Fix> b = number_at(lua, second);
  if (!a || !b) return arithmetic_on_objects(lua, second);
  if (op == Op::Power) charge(lua, power_cycles(*a, *b));
  push_number(lua, second == 1 ? builtins::unary(vm_of(lua).machine, op, *a)
                               : syntax::calculate(op, *a, *b));
  return 1;
}

// A Lua operator met a string or a table. An integer here need not be an encoded number.
int retry_operator(lua_State* lua) {
  for (const int index : {1, 2}) {
    if (!number_at(lua, index)) return arithmetic_on_objects(lua, 2);
  }
  for (const int index : {1, 2}) {
    if (lua_type(lua, index) == LUA_TNUMBER) {
      lua_pushvalue(lua, index);
    } else {
      push_number(lua, number_at(lua, index).value_or(Fix{}));
    }
  }
  lua_arith(lua, lua_operator(own_operator(lua).op)->code);
  return 1;
}

int length(lua_State* lua) {
  lua_settop(lua, 1);
  if (lua_type(lua, 1) == LUA_TSTRING) {
    push_number(lua, Fix::from_int(static_cast<int>(lua_rawlen(lua, 1))));
  } else if (!lua_istable(lua, 1)) {
    raise_misuse(lua, "get length of", 1);
  } else if (!try_metamethod(lua, 1, 1, "__len")) {
    push_number(lua, Fix::from_int(raw_length(lua, 1)));
  }
  return 1;
}

int index_string(lua_State* lua) {
  from_key(lua, 2);
  const std::optional<Fix> position = number_at(lua, 2);
  const auto character =
      position ? builtins::character_at(text_at(lua, 1), *position) : std::nullopt;
  if (character) lua_pushlstring(lua, &*character, 1);
  return character ? 1 : 0;
}

// Follows the event from the table at 1 through the tables that it names, to one that has the key
// at 2 or no such event. That table is left at 1. Says whether it has a handler other than a table
// for the key, which is then on the top.
bool follow_inheritance(lua_State* lua, const char* event) {
  constexpr size_t kLongestInheritance = 200;
  size_t depth = 0;
  bool handled = false;
  while (push_metamethod(lua, 1, event)) {
    handled = !lua_istable(lua, -1);
    if (handled) break;
    if (++depth > kLongestInheritance) raise(lua, kStackOverflow);
    lua_replace(lua, 1);
    if (lua_type(lua, 2) == LUA_TSTRING) weigh_reading(lua, lua_rawlen(lua, 2));
    lua_pushvalue(lua, 2);
    const bool found = lua_rawget(lua, 1) != LUA_TNIL;
    lua_pop(lua, 1);
    if (found) break;
  }
  depth > builtins::kUsualInheritance ? add_limited_work(lua, Operation::Inheritance, depth)
                                      : add_work(lua, Operation::Inheritance, depth);
  return handled;
}

int index_table(lua_State* lua) {
  if (!follow_inheritance(lua, "__index")) {
    lua_rawget(lua, 1);
    return 1;
  }
  lua_insert(lua, 1);
  if (lua_isfunction(lua, 1)) {
    from_key(lua, 3);
    lua_call(lua, 2, 1);
  } else {
    lua_gettable(lua, 1);
  }
  return 1;
}

int add_key(lua_State* lua) {
  raw_set(lua, 1);
  return 0;
}

int add_key_by_metatable(lua_State* lua) {
  if (!follow_inheritance(lua, "__newindex")) return add_key(lua);
  lua_insert(lua, 1);
  if (lua_isfunction(lua, 1)) {
    from_key(lua, 3);
    lua_call(lua, 3, 0);
  } else {
    lua_settable(lua, 1);
  }
  return 0;
}

int all_results(lua_State* lua, int = 0, lua_KContext = 0) { return lua_gettop(lua); }

int call_table(lua_State* lua) {
  if (!push_metamethod(lua, 1, "__call") || !lua_isfunction(lua, -1)) raise_misuse(lua, "call", 1);
  lua_insert(lua, 1);
  lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, all_results);
  return all_results(lua);
}

int equal(lua_State* lua) {
  const bool shared = push_metamethod(lua, 1, "__eq") && push_metamethod(lua, 2, "__eq") &&
                      lua_rawequal(lua, -1, -2) != 0;
  return shared && try_metamethod(lua, 1, 2, "__eq") ? 1 : 0;
}

[[noreturn]] void raise_incomparable(lua_State* lua) {
  raise(lua,
        fmt::format("attempt to compare {} with {}", luaL_typename(lua, 1), luaL_typename(lua, 2)));
}

int less(lua_State* lua) {
  if (!try_metamethod(lua, 1, 2, "__lt")) raise_incomparable(lua);
  return 1;
}

int less_or_equal(lua_State* lua) {
  if (try_metamethod(lua, 1, 2, "__le")) return 1;
  if (!try_metamethod(lua, 2, 1, "__lt")) raise_incomparable(lua);
  lua_pushboolean(lua, lua_toboolean(lua, -1) == 0 ? 1 : 0);
  return 1;
}

// Replaces the values from `first` to the top with their text, if they are all strings or numbers.
bool join_from(lua_State* lua, int first) {
  const int count = lua_gettop(lua) - first + 1;
  std::vector<builtins::Text> texts(static_cast<size_t>(count));
  std::vector<Value> pieces(texts.size());
  for (int i = 0; i < count; ++i) {
    if (lua_type(lua, first + i) == LUA_TNUMBER) {
      pieces[i] = decode(lua_tointeger(lua, first + i));
    } else if (lua_type(lua, first + i) == LUA_TSTRING) {
      texts[i].bytes = text_at(lua, first + i);
      pieces[i] = Value::object(builtins::Type::String, &texts[i]);
    }
  }
  std::string joined;
  const std::optional<machine::Cycles> cycles = builtins::join(pieces, joined);
  if (!cycles) return false;
  spend(lua, *cycles);
  add_limited_work(lua, Operation::CopiedByte, joined.size());
  add_work(lua, Operation::NewObject, pieces.size());
  notice_string(lua, joined);
  lua_settop(lua, first - 1);
  lua_pushlstring(lua, joined.data(), joined.size());
  return true;
}

void push_operator(lua_State* lua, const Operator& entry, lua_CFunction function) {
  lua_pushlightuserdata(lua, const_cast<Operator*>(&entry));
  lua_pushcclosure(lua, function, 1);
}

void push_operator_metatable(lua_State* lua) {
  lua_newtable(lua);
  for (const Operator& entry : builtins::kOperatorEvents) {
    const LuaOperator* native = lua_operator(entry.op);
    if (!native) continue;
    push_operator(lua, entry, retry_operator);
    lua_setfield(lua, -2, native->event);
  }
}

void set_event(lua_State* lua, const char* event, lua_CFunction function) {
  lua_pushcfunction(lua, function);
  lua_setfield(lua, -2, event);
}

std::string operator_name(Op op) { return fmt::format("op{}", static_cast<int>(op)); }

}  // namespace

bool push_metamethod(lua_State* lua, int index, const char* event) {
  push_metatable(lua, index);
  if (!lua_isnil(lua, -1)) {
    lua_pushstring(lua, event);
    lua_rawget(lua, -2);
    lua_replace(lua, -2);
  }
  const bool found = !lua_isnil(lua, -1);
  if (!found) lua_pop(lua, 1);
  return found;
}

int concat(lua_State* lua) {
  if (join_from(lua, 1)) return 1;
  for (int top = lua_gettop(lua); top > 1; --top) {
    if (join_from(lua, top - 1)) continue;
    if (!try_metamethod(lua, top - 1, top, "__concat")) {
      raise_misuse(lua, "concatenate", lua_isstring(lua, top - 1) != 0 ? top : top - 1);
    }
    lua_replace(lua, top - 1);
    lua_settop(lua, top - 1);
  }
  return 1;
}

int setmetatable(lua_State* lua) {
  if (!lua_istable(lua, 1) || !(lua_istable(lua, 2) || lua_isnil(lua, 2))) {
    raise(lua, "setmetatable() takes a table, then a table or nil");
  }
  if (push_metamethod(lua, 1, "__metatable")) raise(lua, "cannot change a protected metatable");
  lua_settop(lua, 2);
  set_metatable(lua, 1);
  return 1;
}

int getmetatable(lua_State* lua) {
  lua_settop(lua, 1);
  if (!push_metamethod(lua, 1, "__metatable")) push_metatable(lua, 1);
  return 1;
}

void open_events(lua_State* lua) {
  for (const Operator& entry : builtins::kOperatorEvents) {
    push_operator(lua, entry, operate);
    lua_setglobal(lua, operator_name(entry.op).c_str());
  }
  lua_register(lua, operator_name(Op::Length).c_str(), length);

  lua_pushliteral(lua, "");
  push_operator_metatable(lua);
  set_event(lua, "__index", index_string);
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);

  lua_newtable(lua);
  set_event(lua, "__newindex", guarded<add_key>);
  store(lua, Stored::Plain);

  push_operator_metatable(lua);
  set_event(lua, "__index", index_table);
  set_event(lua, "__newindex", guarded<add_key_by_metatable>);
  set_event(lua, "__call", call_table);
  set_event(lua, "__eq", equal);
  set_event(lua, "__lt", less);
  set_event(lua, "__le", less_or_equal);
  store(lua, Stored::Adaptor);
}

}  // namespace tcart::luavm
