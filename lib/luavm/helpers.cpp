#include "luavm/helpers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "builtins/operators.h"
#include "luavm/builtin_call.h"
#include "luavm/encoding.h"
#include "luavm/events.h"
#include "luavm/strings.h"
#include "luavm/tables.h"
#include "luavm/translate.h"

namespace tcart::luavm {
namespace {

int integer_at(lua_State* lua, int index) { return static_cast<int>(lua_tointeger(lua, index)); }

// share_fuel(a function whose one upvalue is the fuel)
int share_fuel(lua_State* lua) {
  store(lua, Stored::Fuel);
  write_fuel(lua, vm_of(lua).machine.clock.fuel);
  return 0;
}

// refuel(pc, level), where the call at that level of the stack has the local `interrupted`.
int refuel(lua_State* lua) {
  lua_Debug frame;
  lua_getstack(lua, integer_at(lua, 2), &frame);
  int local = 1;
  for (; std::string_view(lua_getlocal(lua, &frame, local)) != "interrupted"; ++local)
    lua_pop(lua, 1);
  bool interrupted = lua_toboolean(lua, -1) != 0;

  Vm& vm = vm_of(lua);
  add_work(lua, Operation::LuaRefuelling);
  vm.machine.clock.fuel = read_fuel(lua);
  vm.host.refuel(integer_at(lua, 1), interrupted);
  write_fuel(lua, vm.machine.clock.fuel);
  lua_pushboolean(lua, interrupted ? 1 : 0);
  lua_setlocal(lua, &frame, local);
  return 0;
}

// ration(cycles) gives as many of them as can be refunded.
int ration(lua_State* lua) {
  lua_pushinteger(lua, vm_of(lua).machine.clock.ration(decode(lua_tointeger(lua, 1)).floor()));
  return 1;
}

// new_table(items, fields)
int new_table(lua_State* lua) {
  push_table(lua, builtins::TableSizes::at_least(integer_at(lua, 1), integer_at(lua, 2)));
  return 1;
}

// set_list(table, items so far, ...)
int set_list(lua_State* lua) {
  const int first = integer_at(lua, 2);
  const int count = lua_gettop(lua) - 2;
  add_limited_work(lua, Operation::MovedEntry, builtins::beyond_usual_list(count));
  add_work(lua, Operation::WalkedEntry, static_cast<size_t>(count));
  reserve_items(lua, 1, static_cast<uint32_t>(first + count));
  for (int i = 1; i <= count; ++i) {
    const lua_Integer key = encode_key(Fix::from_int(first + i));
    lua_pushinteger(lua, key);
    lua_pushvalue(lua, i + 2);
    // The array has room for all the keys but those that have wrapped.
    key == first + i ? lua_rawset(lua, 1) : raw_set(lua, 1);
  }
  return 0;
}

// prepare_loop(start, limit, step) gives the counter, the step and the turns after the first.
int prepare_loop(lua_State* lua) {
  constexpr std::array<std::string_view, 3> kParts = {"start", "limit", "step"};
  std::array<Fix, 3> bounds;
  for (int i = 0; i < 3; ++i) {
    const std::optional<Fix> bound = number_at(lua, i + 1);
    if (!bound) raise_misuse(lua, fmt::format("take a loop's {} from", kParts[i]), i + 1);
    bounds[i] = *bound;
  }
  push_number(lua, bounds[0]);
  push_number(lua, bounds[2]);
  lua_pushinteger(lua, builtins::loop_turns(bounds[0], bounds[1], bounds[2]) - 1);
  return 3;
}

// gather(...) gives them in a Lua table, with their count at 0.
int gather(lua_State* lua) {
  const int count = lua_gettop(lua);
  lua_createtable(lua, count, 1);
  lua_insert(lua, 1);
  for (int i = count; i > 0; --i) lua_rawseti(lua, 1, i);
  lua_pushinteger(lua, count);
  lua_rawseti(lua, 1, 0);
  return 1;
}

// spread(gathered, ...) gives the gathered values, then the rest.
int spread(lua_State* lua) {
  lua_rawgeti(lua, 1, 0);
  const int count = integer_at(lua, -1);
  lua_pop(lua, 1);
  luaL_checkstack(lua, count, nullptr);
  for (int i = 1; i <= count; ++i) lua_rawgeti(lua, 1, i);
  lua_rotate(lua, 2, count);
  return lua_gettop(lua) - 1;
}

// same(...) gives them back, and counts the work of passing them on.
int same(lua_State* lua) {
  add_limited_work(lua, Operation::PassedValue, static_cast<size_t>(lua_gettop(lua)));
  return lua_gettop(lua);
}

// key[value] is the value's form as a key. Whole numbers are remembered, and so need no call.
int find_key(lua_State* lua) {
  lua_pushvalue(lua, 2);
  to_key(lua, 3);
  if (lua_type(lua, 2) == LUA_TSTRING) weigh_reading(lua, lua_rawlen(lua, 2));
  if (lua_type(lua, 2) == LUA_TNUMBER && decode(lua_tointeger(lua, 2)).is_whole()) {
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, 3);
    lua_rawset(lua, 1);
  }
  return 1;
}

// sines[n] is kSines[n - 1]. The first use fills it in.
int fill_sines(lua_State* lua) {
  for (size_t i = 0; i < kSines.size(); ++i) {
    push_number(lua, {kSines[i]});
    lua_rawseti(lua, 1, static_cast<lua_Integer>(i) + 1);
  }
  lua_rawget(lua, 1);
  return 1;
}

void push_table_with_event(lua_State* lua, const char* event) {
  lua_newtable(lua);
  lua_newtable(lua);
  lua_rotate(lua, -3, -1);
  lua_setfield(lua, -2, event);
  lua_setmetatable(lua, -2);
}

}  // namespace

void open_helpers(lua_State* lua, const lower::Program& program) {
  lua_register(lua, "share_fuel", share_fuel);
  lua_register(lua, "refuel", guarded<refuel>);
  lua_register(lua, "ration", ration);
  lua_register(lua, "concat", guarded<concat>);
  lua_register(lua, "new_table", guarded<new_table>);
  lua_register(lua, "set_list", guarded<set_list>);
  lua_register(lua, "prepare_loop", prepare_loop);
  lua_register(lua, "gather", gather);
  lua_register(lua, "spread", spread);
  lua_register(lua, "same", same);
  lua_register(lua, "compare_strings", compare_strings);
  open_events(lua);

  lua_pushcfunction(lua, find_key);
  push_table_with_event(lua, "__index");
  lua_setglobal(lua, "key");
  lua_pushcfunction(lua, fill_sines);
  push_table_with_event(lua, "__index");
  lua_setglobal(lua, "sines");
  lua_pushliteral(lua, "k");
  push_table_with_event(lua, "__mode");
  store(lua, Stored::Identities);
  lua_newtable(lua);
  store(lua, Stored::Builtins);
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  store(lua, Stored::BuiltinIds);
  lua_setglobal(lua, "is_builtin");

  for (size_t index = 0; index < program.constants.size(); ++index) {
    const lower::Operand operand{lower::Operand::Kind::Literal, static_cast<int>(index)};
    if (const auto* text = program.constant<std::string>(operand)) notice_string(lua, *text);
    if (const auto* builtin = program.constant<Builtin>(operand)) {
      push_builtin(lua, *builtin);
      lua_setglobal(lua, variable_name(program, operand).c_str());
      push_metered_builtin(lua, *builtin);
      lua_setglobal(lua, metered_name(*builtin).c_str());
    }
  }
}

}  // namespace tcart::luavm
