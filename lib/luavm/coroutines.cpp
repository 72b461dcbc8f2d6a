#include "luavm/coroutines.h"

#include "builtins/coroutine_rules.h"
#include "builtins/memory_use.h"
#include "luavm/errors.h"

namespace tcart::luavm {
namespace {

using builtins::CoroutineStatus;

lua_State* coroutine_argument(lua_State* lua) {
  lua_State* coroutine = lua_tothread(lua, 1);
  if (!coroutine) raise(lua, "argument 1 must be a coroutine");
  return coroutine;
}

CoroutineStatus status_of(lua_State* lua, lua_State* coroutine) {
  if (coroutine == lua) return CoroutineStatus::Running;
  if (lua_status(coroutine) == LUA_YIELD) return CoroutineStatus::Suspended;
  if (lua_status(coroutine) != LUA_OK) return CoroutineStatus::Dead;
  lua_Debug frame;
  if (lua_getstack(coroutine, 0, &frame) != 0) return CoroutineStatus::Normal;
  return lua_gettop(coroutine) > 0 ? CoroutineStatus::Suspended : CoroutineStatus::Dead;
}

int give_results(lua_State* lua, int count) {
  for (; lua_isnil(lua, -1); --count) lua_pop(lua, 1);
  charge(lua, count * builtins::kResumeResultCycles);
  return count;
}

int give_failure(lua_State* lua, std::string_view message) {
  lua_pushboolean(lua, 0);
  lua_pushlstring(lua, message.data(), message.size());
  return give_results(lua, 2);
}

}  // namespace

int cocreate(lua_State* lua) {
  if (!lua_isfunction(lua, 1)) raise(lua, "argument 1 must be a function");
  lua_State* coroutine = lua_newthread(lua);
  lua_pushvalue(lua, 1);
  lua_xmove(lua, coroutine, 1);
  return 1;
}

int coresume(lua_State* lua) {
  lua_State* coroutine = coroutine_argument(lua);
  Vm& vm = vm_of(lua);
  spend(lua, builtins::kResumeLuaCycles);
  const CoroutineStatus status = status_of(lua, coroutine);
  if (status != CoroutineStatus::Suspended) return give_failure(lua, refusal_to_resume(status));

  int count = lua_gettop(lua) - 1;
  if (lua_checkstack(coroutine, count) == 0) raise(lua, "too many arguments to resume");
  lua_xmove(lua, coroutine, count);
  const int outcome = lua_resume(coroutine, lua, count, &count);
  if (vm.leaving) return lua_error(lua);
  if (outcome != LUA_OK) add_work(lua, Operation::LuaUnwinding);
  if (outcome > LUA_YIELD) {
    const std::string message = error_message(coroutine);
    const bool fatal = message == builtins::kOutOfMemory || message == kStackOverflow ||
                       message == builtins::kExhausted;
    if (fatal) raise(lua, message);
    return give_failure(lua, message);
  }
  luaL_checkstack(lua, count + 1, nullptr);
  lua_pushboolean(lua, 1);
  lua_xmove(coroutine, lua, count);
  return give_results(lua, count + 1);
}

int costatus(lua_State* lua) {
  const std::string_view status = name_of(status_of(lua, coroutine_argument(lua)));
  lua_pushlstring(lua, status.data(), status.size());
  return 1;
}

}  // namespace tcart::luavm
