#include "semantics/signatures.h"

#include <algorithm>
#include <initializer_list>
#include <utility>

namespace tcart {
namespace signature_rows {
namespace {

using enum Builtin;
using enum Returns;
using enum State;
using Kind = Parameter::Kind;

// A kind of parameter. Followed by a number, it is one that has that default.
struct Shorthand : Parameter {
  constexpr Shorthand operator()(double value) const {
    return {{kind, bits, true, Fix{static_cast<int32_t>(value * 0x10000)}}};
  }
};

// NOLINTBEGIN(readability-identifier-naming): short names keep each row on one line.
constexpr Shorthand N{{Kind::Number}};
constexpr Shorthand I{{Kind::Number, 0xffff0000}};
constexpr Shorthand Byte{{Kind::Number, 0x00ff0000}};
constexpr Shorthand Nibble{{Kind::Number, 0x000f0000}};
constexpr Shorthand Angle{{Kind::Number, 0x0000ffff}};
constexpr Shorthand Pattern{{Kind::Number, 0xffffe000}};
constexpr Shorthand W{{Kind::StrictNumber, 0xffff0000}};
constexpr Shorthand C{{Kind::Colour}};
constexpr Shorthand B{{Kind::Truth}};
constexpr Shorthand S{{Kind::String}};
constexpr Shorthand L{{Kind::Table}};
constexpr Shorthand V{{Kind::Any}};
// NOLINTEND(readability-identifier-naming)

using List = std::initializer_list<Shorthand>;

constexpr Parameters shortened(List list, uint8_t short_forms) {
  Parameters parameters{.count = list.size(), .short_forms = short_forms};
  std::copy(list.begin(), list.end(), parameters.listed.begin());
  return parameters;
}
constexpr Parameters of(List list) { return shortened(list, 0); }
constexpr Parameters repeating(List list) {
  Parameters parameters = of(list);
  parameters.last_repeats = true;
  return parameters;
}

constexpr Cost flat(int cycles) { return {cycles, true}; }
constexpr Cost from(int cycles) { return {cycles, false}; }
constexpr Cost kOperator = {0, true, Refund::PerArgument};
constexpr Cost kAccess = {0, false, Refund::PerAccess};
constexpr bool kLocal = true;

// Name, parameters, result, reads, writes and cost.
// clang-format off
constexpr std::pair<Builtin, Signature> kRows[] = {
    // Maths
    {Abs, {"abs", of({N(0)}), Number, None, None}},
    {Atan2, {"atan2", of({N(0), N(0)}), Number, None, None, flat(0), kLocal}},
    {Band, {"band", of({N(0), N(0)}), Number, None, None, kOperator, kLocal}},
    {Bnot, {"bnot", of({N(0)}), Number, None, None, kOperator, kLocal}},
    {Bor, {"bor", of({N(0), N(0)}), Number, None, None, kOperator, kLocal}},
    {Bxor, {"bxor", of({N(0), N(0)}), Number, None, None, kOperator, kLocal}},
    {Ceil, {"ceil", of({N(0)}), Number, None, None, kOperator, kLocal}},
    {Cos, {"cos", of({Angle(0)}), Number, None, None, flat(0), kLocal}},
    {Flr, {"flr", of({N(0)}), Number, None, None, kOperator, kLocal}},
    {Lshr, {"lshr", of({N(0), I(0)}), Number, None, None, kOperator, kLocal}},
    {Max, {"max", of({N(0), N(0)}), Number, None, None, flat(0), kLocal}},
    {Mid, {"mid", of({N(0), N(0), N(0)}), Number, None, None, flat(0), kLocal}},
    {Min, {"min", of({N(0), N(0)}), Number, None, None, flat(0), kLocal}},
    {Rnd, {"rnd", of({V(1)}), Any, Random | Tables, Random, flat(8)}},
    {Rotl, {"rotl", of({N(0), I(0)}), Number, None, None, kOperator, kLocal}},
    {Rotr, {"rotr", of({N(0), I(0)}), Number, None, None, kOperator, kLocal}},
    {Sgn, {"sgn", of({N(0)}), Number, None, None}},
    {Shl, {"shl", of({N(0), I(0)}), Number, None, None, kOperator, kLocal}},
    {Shr, {"shr", of({N(0), I(0)}), Number, None, None, kOperator, kLocal}},
    {Sin, {"sin", of({Angle(0)}), Number, None, None, flat(0), kLocal}},
    {Sqrt, {"sqrt", of({N(0)}), Number, None, None, from(12)}},
    {Srand, {"srand", of({N(0)}), Number, None, Random, flat(16), kLocal}},
    // Drawing
    {Camera, {"camera", of({I(0), I(0)}), Many, Pen, Pen}},
    {Circ, {"circ", of({I, I, N(4), C}), Nothing, Drawing, Screen | Pen, from(0), kLocal}},
    {Circfill, {"circfill", of({I, I, N(4), C}), Nothing, Drawing, Screen | Pen, from(0), kLocal}},
    {Clip, {"clip", of({W, W, W, W, B(0)}), Many, Pen, Pen, flat(0), kLocal}},
    {Cls, {"cls", of({Nibble(0)}), Nothing, None, Screen | Pen, from(2048)}},
    {Color, {"color", of({C(6)}), Number, Pen, Pen, flat(0), kLocal}},
    {Cursor, {"cursor", of({I(0), I(0), C}), Many, Pen, Pen}},
    {Fget, {"fget", of({W, W}), Many, Memory, None, flat(0), kLocal}},
    {Fillp, {"fillp", of({Pattern(0)}), Number, Pen, Pen, flat(0), kLocal}},
    {Fset, {"fset", of({W, V, V}), Nothing, Memory, Memory, flat(0), kLocal}},
    {Line, {"line", shortened({I, I, I, I, C}, 0b1010), Nothing, Drawing, Screen | Pen, from(2), kLocal}},
    {Map, {"map", of({W, W, W, W, W, W, W}), Nothing, Drawing, Screen, from(0)}},
    {Mapdraw, {"mapdraw", of({W, W, W, W, W, W, W}), Nothing, Drawing, Screen, from(0)}},
    {Mget, {"mget", of({I(0), I(0)}), Number, Memory | Pen, None, flat(0), kLocal}},
    {Mset, {"mset", of({I(0), I(0), I(0)}), Nothing, Pen, Memory, flat(0), kLocal}},
    {Oval, {"oval", of({I, I, I, I, C}), Nothing, Drawing, Screen | Pen, from(2), kLocal}},
    {Ovalfill, {"ovalfill", of({I, I, I, I, C}), Nothing, Drawing, Screen | Pen, from(2), kLocal}},
    {Pal, {"pal", of({V, V, W}), Many, Pen | Tables, Pen, from(0), kLocal}},
    {Palt, {"palt", of({V, B}), Many, Pen, Pen, from(0), kLocal}},
    {Pget, {"pget", of({W, W}), Number, Screen | Pen, None, flat(0), kLocal}},
    {Print, {"print", shortened({V, W, W, C}, 0b100), Many, Ram | Tables, Ram | Clock | Input, from(76)}},
    {Pset, {"pset", of({I, I, C}), Number, Drawing, Screen | Pen, from(0), kLocal}},
    {Rect, {"rect", of({I(0), I(0), I(0), I(0), C}), Number, Drawing, Screen | Pen, from(2), kLocal}},
    {Rectfill, {"rectfill", of({I(0), I(0), I(0), I(0), C}), Number, Drawing, Screen | Pen, from(0), kLocal}},
    {Rrect, {"rrect", of({I, I, I, I, I, C}), Nothing, Drawing, Screen | Pen, from(0)}},
    {Rrectfill, {"rrectfill", of({I, I, I, I, I, C}), Nothing, Drawing, Screen | Pen, from(0)}},
    {Sget, {"sget", of({I(0), I(0)}), Number, Memory | Pen, None, flat(0), kLocal}},
    {Spr, {"spr", of({W, I(0), I(0), V, V, B(0), B(0)}), Nothing, Drawing, Screen, from(0), kLocal}},
    {Sset, {"sset", of({I(0), I(0), C}), Nothing, Pen, Memory | Pen, flat(0), kLocal}},
    {Sspr, {"sspr", of({W, W, W, W, W, W, W, W, B(0), B(0)}), Nothing, Drawing, Screen, from(0), kLocal}},
    {Tline, {"tline", of({W, W, W, W, V, V, V(0.125), V(0), W(0)}), Many, Drawing, Screen | Pen, from(2), kLocal}},
    // Memory
    {Cstore, {"cstore", of({W, W, W, S}), Many, Ram, World, from(0)}},
    {Memcpy, {"memcpy", of({W, W, W}), Nothing, Ram, Ram, from(0), kLocal}},
    {Memset, {"memset", of({I, Byte, I}), Nothing, None, Ram, from(0), kLocal}},
    {Peek, {"peek", of({I(0), W(1)}), Many, Ram, None, kAccess, kLocal}},
    {Peek2, {"peek2", of({I(0), W(1)}), Many, Ram, None, kAccess, kLocal}},
    {Peek4, {"peek4", of({I(0), W(1)}), Many, Ram, None, kAccess, kLocal}},
    {Poke, {"poke", repeating({I, Byte(0)}), Number, None, Ram, kAccess, kLocal}},
    {Poke2, {"poke2", repeating({W, W}), Number, None, Ram, kAccess, kLocal}},
    {Poke4, {"poke4", repeating({W, V}), Number, None, Ram, kAccess, kLocal}},
    {Reload, {"reload", of({W, W, W, S}), Many, World, Ram, from(0)}},
    {Cartdata, {"cartdata", of({S}), Many, World, Memory | World, from(64)}},
    {Dget, {"dget", of({W}), Number, Memory, None}},
    {Dset, {"dset", of({W, V}), Nothing, None, Memory}},
    // Strings and types
    {Chr, {"chr", repeating({Byte}), String, None, None, from(2), kLocal}},
    {Ord, {"ord", of({V, I(1), I(1)}), Many, None, None, from(0), kLocal}},
    {Split, {"split", of({V, V, B}), Many, None, Tables, from(0)}},
    {Sub, {"sub", of({V, V, V}), Many, None, None, from(0), kLocal}},
    {Tonum, {"tonum", of({V, W}), Many, None, None, from(0), kLocal}},
    {Tostr, {"tostr", of({V, V}), String, Tables, None, from(40), kLocal}},
    {Tostring, {"tostring", of({V}), String, Tables, None}},
    {Type, {"type", of({V}), Many, None, None}},
    // Tables
    {Add, {"add", of({L, V, W}), Many, Tables, Tables, from(0), kLocal}},
    {All, {"all", of({L}), Any, Tables, None, from(18)}},
    {Count, {"count", of({L, V}), Many, Tables, None, from(2)}},
    {Del, {"del", of({L, V}), Many, Tables, Tables, from(2), kLocal}},
    {Deli, {"deli", of({L, W}), Many, Tables, Tables, from(0), kLocal}},
    {Foreach, {"foreach", of({L, V}), Nothing, Everything, Everything, from(0)}},
    {Getmetatable, {"getmetatable", of({V}), Any, Tables, None}},
    {Inext, {"inext", of({L, V}), Many, Tables, None}},
    {Ipairs, {"ipairs", of({L}), Many, Tables, None, from(9)}},
    {Next, {"next", of({L, V}), Many, Tables, None}},
    {Pack, {"pack", repeating({V}), Any, None, Tables, from(2)}},
    {Pairs, {"pairs", of({L}), Many, Tables, None, from(9)}},
    {Rawequal, {"rawequal", of({V, V}), Boolean, None, None}},
    {Rawget, {"rawget", of({L, V}), Any, Tables, None}},
    {Rawlen, {"rawlen", of({L}), Many, Tables, None}},
    {Rawset, {"rawset", of({L, V, V}), Any, None, Tables}},
    {Select, {"select", repeating({V, V}), Many, None, None}},
    {Setmetatable, {"setmetatable", of({L, V}), Any, None, Tables}},
    {Unpack, {"unpack", of({L, W, W}), Many, Tables, None, from(0)}},
    // Coroutines
    {Cocreate, {"cocreate", of({V}), Any, None, Tables}},
    {Coresume, {"coresume", repeating({V, V}), Many, Everything, Everything, from(0)}},
    {Costatus, {"costatus", of({V}), String, Tables, None}},
    {Yield, {"yield", repeating({V}), Many, Everything, Everything}},
    // Time, input and the system
    {Assert, {"assert", repeating({V, V}), Many, None, World}},
    {Btn, {"btn", of({V, V}), Any, Input, None, from(8)}},
    {Btnp, {"btnp", of({V, V}), Any, Input | Pen, None, from(8)}},
    {Extcmd, {"extcmd", repeating({V, V}), Many, Everything, Everything, from(0)}},
    {Flip, {"flip", of({}), Nothing, Ram, Clock | Input | World, from(64)}},
    {Holdframe, {"holdframe", of({}), Nothing, None, World}},
    {Menuitem, {"menuitem", of({W, V, V}), Nothing, None, World, from(44)}},
    {Music, {"music", of({V, V, V}), Nothing, Memory, World, from(8)}},
    {Printh, {"printh", of({V, V, V, V}), Nothing, Tables, World, from(74)}},
    {Reset, {"reset", of({}), Nothing, None, Pen | Random, flat(48)}},
    {Run, {"run", of({V}), Nothing, Everything, Everything}},
    {Serial, {"serial", of({W, W, W}), Many, Everything, Everything, from(0)}},
    {Sfx, {"sfx", of({V, V(-1), V, V}), Many, Memory, World, from(8)}},
    {Stat, {"stat", of({V(1), V}), Many, Everything, None, flat(32)}},
    {Stop, {"stop", of({V, W, W, C}), Nothing, Everything, Everything}},
    {T, {"t", of({}), Number, Clock, None}},
    {Time, {"time", of({}), Number, Clock, None, flat(0), kLocal}},
    {Trace, {"trace", repeating({V}), Many, Everything, None}},
    {SetFps, {"_set_fps", of({W}), Nothing, None, Clock | World}},
    {UpdateButtons, {"_update_buttons", of({W}), Many, Everything, Everything}},
};

// The console's commands and the main loop's helpers, which may do anything.
constexpr std::pair<Builtin, std::string_view> kOpaque[] = {
    {Backup, "backup"}, {Cd, "cd"}, {Dir, "dir"}, {Exit, "exit"}, {Export, "export"},
    {Folder, "folder"}, {Help, "help"}, {Import, "import"}, {Info, "info"},
    {InstallDemos, "install_demos"}, {InstallGames, "install_games"}, {Keyconfig, "keyconfig"},
    {Load, "load"}, {Login, "login"}, {Ls, "ls"}, {Mkdir, "mkdir"}, {Reboot, "reboot"},
    {Save, "save"}, {Scoresub, "scoresub"}, {SetDrawSlice, "set_draw_slice"},
    {Shutdown, "shutdown"}, {Splore, "splore"}, {GetMenuItemSelected, "_get_menu_item_selected"},
    {MapDisplay, "_map_display"}, {MarkCpu, "_mark_cpu"}, {InnerMenuitem, "_menuitem"},
    {SetMainloopExists, "_set_mainloop_exists"}, {Startframe, "_startframe"},
    {UpdateFramerate, "_update_framerate"}, {InnerFlip, "__flip"}, {InnerTrace, "__trace"},
    {InnerType, "__type"},
};
// clang-format on

constexpr auto kAll = [] {
  std::array<Signature, kBuiltinCount> all{};
  for (const auto& [builtin, row] : kRows) all[static_cast<size_t>(builtin)] = row;
  for (const auto& [builtin, name] : kOpaque)
    all[static_cast<size_t>(builtin)] = {name, repeating({V})};
  return all;
}();

constexpr std::string_view name_of(Builtin builtin) {
  return kAll[static_cast<size_t>(builtin)].name;
}

constexpr auto kByName = [] {
  std::array<Builtin, kBuiltinCount> order{};
  for (size_t i = 0; i < order.size(); ++i) order[i] = static_cast<Builtin>(i);
  std::sort(order.begin(), order.end(),
            [](Builtin a, Builtin b) { return name_of(a) < name_of(b); });
  return order;
}();
static_assert(!name_of(kByName.front()).empty(), "a builtin has no row");

}  // namespace
}  // namespace signature_rows

constinit const std::array<Signature, kBuiltinCount> kSignatures = signature_rows::kAll;

Parameter Signature::parameter(size_t place, size_t count) const {
  if (place + 1 == count && count < 8 && (parameters.short_forms >> count & 1) != 0)
    return {Parameter::Kind::Colour};
  if (place < parameters.count) return parameters.listed[place];
  if (!parameters.last_repeats) return {};
  const Parameter& last = parameters.listed[parameters.count - 1];
  return {last.kind, last.bits};
}

std::optional<int> Signature::colour_place(size_t count) const {
  for (size_t form = std::max<size_t>(count, 1); form < 8; ++form) {
    if ((parameters.short_forms >> form & 1) != 0) return static_cast<int>(form) - 1;
  }
  for (size_t place = 0; place < parameters.count; ++place) {
    if (parameters.listed[place].kind == Parameter::Kind::Colour) return static_cast<int>(place);
  }
  return std::nullopt;
}

std::optional<Builtin> find_builtin(std::string_view name) {
  using signature_rows::kByName;
  const auto found = std::lower_bound(
      kByName.begin(), kByName.end(), name,
      [](Builtin builtin, std::string_view wanted) { return signature_of(builtin).name < wanted; });
  if (found == kByName.end() || signature_of(*found).name != name) return std::nullopt;
  return *found;
}

}  // namespace tcart
