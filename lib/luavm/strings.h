#pragma once

#include <cstdint>
#include <string_view>

#include "luavm/vm.h"

// Lua keeps a long string once for each time that it was made, and reads all of it to compare it.
// PICO-8 charges nothing for that, so these spare or count the reading.
namespace tcart::luavm {

// Lua interns strings up to this length.
inline constexpr size_t kLongestInternedString = 40;

// Call this for each string that the cart makes. Until one is slow for Lua to compare, translated
// code does without compare_strings().
void notice_string(lua_State* lua, std::string_view bytes);

// For a string that is not interned. It is worked out once.
uint64_t digest_at(lua_State* lua, int index);

bool equal_strings(lua_State* lua, int a, int b);

// Counts the work of Lua's reading `bytes` of a string.
void weigh_reading(lua_State* lua, size_t bytes);

// compare_strings(a, b, a syntax::Op) gives nil unless both are strings, and otherwise true, or 0
// for false.
int compare_strings(lua_State* lua);

}  // namespace tcart::luavm
