#include "luavm/strings.h"

#include <algorithm>
#include <functional>

#include "syntax/tree.h"

namespace tcart::luavm {
namespace {

constexpr size_t kLongestQuickString = 2048;
// Lua starts its comparison afresh after each zero byte.
constexpr int kMostQuickZeros = 16;

Allocator::Block& block_at(lua_State* lua, int index) {
  return Allocator::block_of(lua_topointer(lua, index));
}

}  // namespace

void notice_string(lua_State* lua, std::string_view bytes) {
  if (bytes.size() <= kLongestQuickString &&
      std::count(bytes.begin(), bytes.end(), '\0') <= kMostQuickZeros) {
    return;
  }
  lua_pushboolean(lua, 1);
  lua_setglobal(lua, "slow_strings");
}

uint64_t digest_at(lua_State* lua, int index) {
  Allocator::Block& block = block_at(lua, index);
  if (block.text_id == 0) {
    block.text_id = ++vm_of(lua).last_text_id;
    block.digest = std::hash<std::string_view>{}(text_at(lua, index));
  }
  return block.digest;
}

bool equal_strings(lua_State* lua, int a, int b) {
  const size_t size = lua_rawlen(lua, a);
  if (size <= kLongestQuickString || size != lua_rawlen(lua, b))
    return lua_rawequal(lua, a, b) != 0;
  if (digest_at(lua, a) != digest_at(lua, b)) return false;
  uint32_t& one = block_at(lua, a).text_id;
  uint32_t& other = block_at(lua, b).text_id;
  if (one != other && lua_rawequal(lua, a, b) != 0) one = other = std::min(one, other);
  return one == other;
}

void weigh_reading(lua_State* lua, size_t bytes) {
  if (bytes > builtins::kLongString) return add_limited_work(lua, Operation::CopiedByte, bytes);
  add_work(lua, Operation::CopiedByte, bytes / builtins::kComparedPerCopied);
}

int compare_strings(lua_State* lua) {
  if (lua_type(lua, 1) != LUA_TSTRING || lua_type(lua, 2) != LUA_TSTRING) return 0;
  const auto op = static_cast<syntax::Op>(lua_tointeger(lua, 3));
  const std::string_view a = text_at(lua, 1);
  const std::string_view b = text_at(lua, 2);
  if (op != syntax::Op::Equal) weigh_reading(lua, std::min(a.size(), b.size()));
  const bool holds = op == syntax::Op::Equal  ? equal_strings(lua, 1, 2)
                     : op == syntax::Op::Less ? a < b
                                              : a <= b;
  holds ? lua_pushboolean(lua, 1) : lua_pushinteger(lua, 0);
  return 1;
}

}  // namespace tcart::luavm
