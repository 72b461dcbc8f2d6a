#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "lower/program.h"

namespace tcart::fastvm {

// What a metamethod can handle, other than the operators in builtins::kOperatorEvents.
enum class Event : uint8_t {
  Index,
  NewIndex,
  Call,
  Concat,
  Length,
  Equal,
  Less,
  AtMost,
  Metatable
};

inline constexpr std::array<std::string_view, 9> kEventNames = {
    "__index", "__newindex", "__call", "__concat", "__len", "__eq", "__lt", "__le", "__metatable"};

// Whether the string could name a metamethod other than __index.
inline bool may_name_overload(std::string_view text) {
  return text.find("__") != std::string_view::npos && text != "__index" && !find_builtin(text);
}

// Whether the program seems to have such metamethods. Those without are compiled to quicker code,
// and handed to the Lua engine if they go on to build such a name.
inline bool may_overload(const lower::Program& program) {
  return program.uses_metatables &&
         std::any_of(program.constants.begin(), program.constants.end(), [](const auto& constant) {
           const auto* text = std::get_if<std::string>(&constant);
           return text && may_name_overload(*text);
         });
}

}  // namespace tcart::fastvm
