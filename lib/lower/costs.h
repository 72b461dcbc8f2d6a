#pragma once

#include <string_view>

#include "syntax/tree.h"

// What PICO-8 charges for the instructions of its Lua 5.2, in cycles.
namespace tcart::lower {

// Copying a local and loading a number or string.
inline constexpr int kCheapCycles = 1;
// Every instruction that is not said to be cheap.
inline constexpr int kUsualCycles = 2;

int operator_cycles(syntax::Op op);

// See Signature::is_local.
bool is_local_builtin(std::string_view name);

}  // namespace tcart::lower
