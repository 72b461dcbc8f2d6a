#pragma once

#include <exception>
#include <lua.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "builtins/call.h"
#include "builtins/value_buffer.h"
#include "builtins/work.h"
#include "lower/program.h"
#include "luavm/allocator.h"

namespace tcart::luavm {

using builtins::Operation;

// What the C functions share. Lua keeps its address beside each coroutine.
struct Vm {
  machine::Machine& machine;
  builtins::Host& host;
  Allocator allocator{machine.clock};
  lua_State* cart = nullptr;  // The coroutine that the top level runs in.
  builtins::ValueBuffer results{builtins::Call::kMaxResults};
  std::exception_ptr leaving = {};  // Set while an exception of the host's crosses Lua.
  uint32_t last_identity = 0;
  uint32_t last_text_id = 0;
};

inline Vm& vm_of(lua_State* lua) { return **static_cast<Vm**>(lua_getextraspace(lua)); }

// Fixed places in Lua's registry.
enum class Stored { Fuel = LUA_RIDX_LAST + 2, Builtins, BuiltinIds, Identities, Plain, Adaptor };

inline void push(lua_State* lua, Stored stored) {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, static_cast<int>(stored));
}
inline void store(lua_State* lua, Stored stored) {
  lua_rawseti(lua, LUA_REGISTRYINDEX, static_cast<int>(stored));
}

inline std::string_view text_at(lua_State* lua, int index) {
  size_t size = 0;
  const char* bytes = lua_tolstring(lua, index, &size);
  return {bytes, size};
}

// A number, or the one that a string spells.
std::optional<Fix> number_at(lua_State* lua, int index);
void push_number(lua_State* lua, Fix number);

// The fuel is a Lua variable. It is in the machine's clock only while C++ needs it.
machine::Cycles read_fuel(lua_State* lua);
void write_fuel(lua_State* lua, machine::Cycles fuel);
void spend(lua_State* lua, machine::Cycles cycles);
// The same, as system time.
void charge(lua_State* lua, machine::Cycles cycles);
// As builtins::add_limited_work(), but it raises a Lua error.
void add_limited_work(lua_State* lua, Operation operation, size_t count);
inline void add_work(lua_State* lua, Operation operation, size_t count = 1) {
  machine::add_work(vm_of(lua).machine.clock, operation, count);
}

[[noreturn]] void raise(lua_State* lua, std::string_view message);
// Raises "attempt to ACTION a TYPE value", for the value at `index`.
[[noreturn]] void raise_misuse(lua_State* lua, std::string_view action, int index);

// Makes a lua_CFunction of `function`, turning its exceptions into Lua errors.
template <int (*function)(lua_State*)>
int guarded(lua_State* lua) {
  try {
    return function(lua);
  } catch (const builtins::Fault& fault) {
    lua_pushstring(lua, fault.what());
  } catch (const builtins::Halt&) {
    vm_of(lua).leaving = std::current_exception();
    lua_pushnil(lua);
  } catch (const std::exception&) {
    vm_of(lua).leaving = std::current_exception();
    lua_pushnil(lua);
  }
  return lua_error(lua);
}

}  // namespace tcart::luavm
