#include "luavm/vm.h"

#include <fmt/format.h>

#include <cstdlib>

#include "base/number_text.h"
#include "luavm/encoding.h"

namespace tcart::luavm {

std::optional<Fix> number_at(lua_State* lua, int index) {
  switch (lua_type(lua, index)) {
    case LUA_TNUMBER: return decode(lua_tointeger(lua, index));
    case LUA_TSTRING:
      add_work(lua, Operation::HeavyCall);
      add_limited_work(lua, Operation::NumeralByte, lua_rawlen(lua, index));
      return parse_number(text_at(lua, index));
    default: return std::nullopt;
  }
}

void push_number(lua_State* lua, Fix number) { lua_pushinteger(lua, encode(number)); }

machine::Cycles read_fuel(lua_State* lua) {
  push(lua, Stored::Fuel);
  lua_getupvalue(lua, -1, 1);
  const machine::Cycles fuel = lua_tointeger(lua, -1);
  lua_pop(lua, 2);
  return fuel;
}

void write_fuel(lua_State* lua, machine::Cycles fuel) {
  push(lua, Stored::Fuel);
  lua_pushinteger(lua, fuel);
  lua_setupvalue(lua, -2, 1);
  lua_pop(lua, 1);
}

void spend(lua_State* lua, machine::Cycles cycles) {
  if (cycles != 0) write_fuel(lua, read_fuel(lua) - cycles);
}

void add_limited_work(lua_State* lua, Operation operation, size_t count) {
  if (!try_limited_work(vm_of(lua).machine.clock, operation, count))
    raise(lua, builtins::kExhausted);
}

void charge(lua_State* lua, machine::Cycles cycles) {
  vm_of(lua).machine.clock.system_cycles += cycles;
  spend(lua, cycles);
}

void raise(lua_State* lua, std::string_view message) {
  lua_pushlstring(lua, message.data(), message.size());
  lua_error(lua);
  std::abort();
}

void raise_misuse(lua_State* lua, std::string_view action, int index) {
  raise(lua, fmt::format("attempt to {} a {} value", action, luaL_typename(lua, index)));
}

}  // namespace tcart::luavm
