#include "luavm/tables.h"

#include <memory>

#include "builtins/memory_use.h"
#include "luavm/encoding.h"
#include "luavm/strings.h"

namespace tcart::luavm {
namespace {

using builtins::Node;
using builtins::TableSizes;
using builtins::Type;
using builtins::Value;

constexpr char kShadowKey = 0;
constexpr char kMetatableKey = 0;

struct Shadow {
  builtins::TableLayout layout;
  Allocator::Block* block;
};

// A key as the layout knows it. For a string or an object, the payload leads to the real key.
struct Key {
  Value value;
  uint32_t hash = 0;
};

bool is_anchored(Value key) { return key.type() >= Type::String; }

uint32_t identity_at(lua_State* lua, int index, bool assign) {
  push(lua, Stored::Identities);
  lua_pushvalue(lua, index);
  lua_rawget(lua, -2);
  auto identity = static_cast<uint32_t>(lua_tointeger(lua, -1));
  if (lua_isnil(lua, -1) && assign) {
    identity = ++vm_of(lua).last_identity;
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, identity);
    lua_rawset(lua, -4);
  }
  lua_pop(lua, 2);
  return identity;
}

Key key_at(lua_State* lua, int index, bool assign) {
  switch (lua_type(lua, index)) {
    case LUA_TNIL: return {};
    case LUA_TNUMBER: {
      const Fix number = decode_key(lua_tointeger(lua, index));
      return {number, builtins::number_hash(number)};
    }
    case LUA_TBOOLEAN: {
      const Value truth = Value::boolean(lua_toboolean(lua, index) != 0);
      return {truth, static_cast<uint32_t>(truth.payload())};
    }
    case LUA_TSTRING: {
      const std::string_view bytes = text_at(lua, index);
      weigh_reading(lua, bytes.size());
      return {bytes.size() <= kLongestInternedString
                  ? Value::object(Type::String, bytes.data())
                  : Value(Type::String, digest_at(lua, index) >> 16),
              builtins::string_hash(bytes)};
    }
    default:
      return {Value::object(Type::Table, lua_topointer(lua, index)),
              identity_at(lua, index, assign)};
  }
}

// As TableLayout's Contents, which only needs to know whether a value is nil.
class Contents {
 public:
  Contents(lua_State* lua, int table) : lua_(lua), table_(table) {
    add_work(lua, Operation::LuaTableAccess);
    lua_rawgetp(lua, table, &kShadowKey);
    shadow_ = static_cast<Shadow*>(lua_touserdata(lua, -1));
    lua_pop(lua, 1);
  }

  builtins::TableLayout& layout() const { return shadow_->layout; }

  void push_key(Value key) const {
    if (is_anchored(key)) {
      lua_rawgetp(lua_, table_, key.as<void>());
    } else if (key.is_number()) {
      lua_pushinteger(lua_, encode_key(key.number()));
    } else if (key.is_nil()) {
      lua_pushnil(lua_);
    } else {
      lua_pushboolean(lua_, key.truthy() ? 1 : 0);
    }
  }

  Value item(uint32_t position) const { return presence(lua_rawgeti(lua_, table_, position + 1)); }

  Value value(const Node& node) const {
    push_key(node.key);
    return presence(lua_rawget(lua_, table_));
  }

  static void place(uint32_t, Value) {}

  void forget(const Node& node) const {
    if (!is_anchored(node.key)) return;
    lua_pushnil(lua_);
    lua_rawsetp(lua_, table_, node.key.as<void>());
  }

  Node* reallocate(TableSizes sizes) const {
    Allocator& allocator = vm_of(lua_).allocator;
    // The Lua table has been weighed as a cell.
    allocator.reweigh(*shadow_->block, builtins::table_bytes(sizes) - builtins::kCellBytes);
    if (allocator.is_full()) {
      add_limited_work(lua_, Operation::FullCollection, 1);
      lua_gc(lua_, LUA_GCCOLLECT);
    }
    if (allocator.is_full()) raise(lua_, builtins::kOutOfMemory);
    if (sizes.nodes == 0) return nullptr;
    lua_rawgetp(lua_, table_, &kShadowKey);
    auto* nodes = static_cast<Node*>(lua_newuserdatauv(lua_, sizes.nodes * sizeof(Node), 0));
    std::uninitialized_default_construct_n(nodes, sizes.nodes);
    lua_setiuservalue(lua_, -2, 1);
    lua_pop(lua_, 1);
    return nodes;
  }

 private:
  Value presence(int type) const {
    lua_pop(lua_, 1);
    return type == LUA_TNIL ? Value{} : Value::boolean(true);
  }

  lua_State* lua_;
  int table_;
  Shadow* shadow_;
};

}  // namespace

void push_table(lua_State* lua, TableSizes sizes) {
  add_work(lua, Operation::NewLuaTable);
  lua_createtable(lua, static_cast<int>(sizes.array), static_cast<int>(2 * sizes.nodes + 1));
  void* memory = lua_newuserdatauv(lua, sizeof(Shadow), 1);
  new (memory) Shadow{{}, vm_of(lua).allocator.newest()};
  lua_rawsetp(lua, -2, &kShadowKey);
  push(lua, Stored::Plain);
  lua_setmetatable(lua, -2);
  Contents contents(lua, lua_gettop(lua));
  contents.layout().resize(sizes, contents);
}

void to_key(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TNUMBER) return;
  lua_pushinteger(lua, encode_key(decode(lua_tointeger(lua, index))));
  lua_replace(lua, index);
}

void from_key(lua_State* lua, int index) {
  if (lua_type(lua, index) != LUA_TNUMBER) return;
  push_number(lua, decode_key(lua_tointeger(lua, index)));
  lua_replace(lua, index);
}

void raw_set(lua_State* lua, int table) {
  const int index = lua_gettop(lua) - 1;
  if (lua_isnil(lua, index)) raise(lua, "table index is nil");
  const Key key = key_at(lua, index, true);
  Contents contents(lua, table);
  builtins::TableLayout& layout = contents.layout();
  if (builtins::array_position(key.value) >= layout.sizes.array &&
      !layout.find(key.value, key.hash)) {
    layout.insert(key.value, key.hash, contents, vm_of(lua).machine.clock);
    if (is_anchored(key.value)) {
      lua_pushvalue(lua, index);
      lua_rawsetp(lua, table, key.value.as<void>());
    }
  }
  lua_rawset(lua, table);
}

void reserve_items(lua_State* lua, int table, uint32_t count) {
  Contents contents(lua, table);
  contents.layout().reserve_items(count, contents);
}

int raw_length(lua_State* lua, int table) {
  const Contents contents(lua, table);
  return static_cast<int>(contents.layout().length(contents));
}

size_t next_entry(lua_State* lua, int table) {
  const Key key = key_at(lua, lua_gettop(lua), false);
  const Contents contents(lua, table);
  const builtins::TableLayout& layout = contents.layout();
  size_t skipped = 0;
  const Node entry = layout.first_from(layout.entry_after(key.value, key.hash), contents, skipped);
  lua_pop(lua, 1);
  contents.push_key(entry.key);
  lua_pushvalue(lua, -1);
  lua_rawget(lua, table);
  return skipped;
}

void push_metatable(lua_State* lua, int index) {
  if (lua_istable(lua, index)) {
    lua_rawgetp(lua, index, &kMetatableKey);
  } else {
    lua_pushnil(lua);
  }
}

void set_metatable(lua_State* lua, int table) {
  push(lua, lua_isnil(lua, -1) ? Stored::Plain : Stored::Adaptor);
  lua_setmetatable(lua, table);
  lua_rawsetp(lua, table, &kMetatableKey);
}

}  // namespace tcart::luavm
