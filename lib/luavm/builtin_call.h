#pragma once

#include <string>

#include "luavm/vm.h"
#include "semantics/signatures.h"

namespace tcart::luavm {

// Pushes the Lua function for a builtin. It is the same one each time.
void push_builtin(lua_State* lua, Builtin builtin);

// A builtin that never looks at the clock also has a form that leaves the fuel alone, which is
// quicker. It gives the builtin's first result, then what to add to the fuel.
bool has_metered_form(Builtin builtin);
std::string metered_name(Builtin builtin);
void push_metered_builtin(lua_State* lua, Builtin builtin);

}  // namespace tcart::luavm
