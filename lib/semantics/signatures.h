#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

// Every global function of PICO-8 0.2.7: X(enumerator, name, parameters, defaults, result, reads,
// writes). The columns are the members of Signature, below.
// clang-format off
#define TCART_BUILTINS(X) \
  /* Maths */ \
  X(Abs, "abs", "n", "0", Number, None, None) \
  X(Atan2, "atan2", "nn", "00", Number, None, None) \
  X(Band, "band", "nn", "00", Number, None, None) \
  X(Bnot, "bnot", "n", "0", Number, None, None) \
  X(Bor, "bor", "nn", "00", Number, None, None) \
  X(Bxor, "bxor", "nn", "00", Number, None, None) \
  X(Ceil, "ceil", "n", "0", Number, None, None) \
  X(Cos, "cos", "n", "0", Number, None, None) \
  X(Flr, "flr", "n", "0", Number, None, None) \
  X(Lshr, "lshr", "ni", "00", Number, None, None) \
  X(Max, "max", "nn", "00", Number, None, None) \
  X(Mid, "mid", "nnn", "000", Number, None, None) \
  X(Min, "min", "nn", "00", Number, None, None) \
  X(Rnd, "rnd", "v", "1", Any, Random | Tables, Random) \
  X(Rotl, "rotl", "ni", "00", Number, None, None) \
  X(Rotr, "rotr", "ni", "00", Number, None, None) \
  X(Sgn, "sgn", "n", "0", Number, None, None) \
  X(Shl, "shl", "ni", "00", Number, None, None) \
  X(Shr, "shr", "ni", "00", Number, None, None) \
  X(Sin, "sin", "n", "0", Number, None, None) \
  X(Sqrt, "sqrt", "n", "0", Number, None, None) \
  X(Srand, "srand", "n", "0", Nothing, None, Random) \
  /* Drawing */ \
  X(Camera, "camera", "ii", "00", Many, Pen, Pen) \
  X(Circ, "circ", "iinc", "----", Nothing, Drawing, Screen | Pen) \
  X(Circfill, "circfill", "iinc", "----", Nothing, Drawing, Screen | Pen) \
  X(Clip, "clip", "iiiib", "-----", Many, Pen, Pen) \
  X(Cls, "cls", "i", "0", Nothing, None, Screen | Pen) \
  X(Color, "color", "c", "-", Number, Pen, Pen) \
  X(Cursor, "cursor", "iic", "00-", Many, Pen, Pen) \
  X(Fget, "fget", "ii", "--", Any, Memory, None) \
  X(Fillp, "fillp", "n", "0", Number, Pen, Pen) \
  X(Fset, "fset", "ivv", "---", Nothing, Memory, Memory) \
  X(Line, "line", "iiiic", "-----", Nothing, Drawing, Screen | Pen) \
  X(Map, "map", "iiiiiii", "-------", Nothing, Drawing, Screen) \
  X(Mapdraw, "mapdraw", "iiiiiii", "-------", Nothing, Drawing, Screen) \
  X(Mget, "mget", "ii", "00", Number, Memory | Pen, None) \
  X(Mset, "mset", "iii", "000", Nothing, Pen, Memory) \
  X(Oval, "oval", "iiiic", "-----", Nothing, Drawing, Screen | Pen) \
  X(Ovalfill, "ovalfill", "iiiic", "-----", Nothing, Drawing, Screen | Pen) \
  X(Pal, "pal", "vvi", "---", Many, Pen | Tables, Pen) \
  X(Palt, "palt", "vb", "--", Many, Pen, Pen) \
  X(Pget, "pget", "ii", "--", Number, Screen | Pen, None) \
  X(Print, "print", "viic", "----", Many, Ram | Tables, Ram | Clock | Input) \
  X(Pset, "pset", "iic", "---", Nothing, Drawing, Screen | Pen) \
  X(Rect, "rect", "iiiic", "0000-", Nothing, Drawing, Screen | Pen) \
  X(Rectfill, "rectfill", "iiiic", "0000-", Nothing, Drawing, Screen | Pen) \
  X(Rrect, "rrect", "iiiiic", "------", Nothing, Drawing, Screen | Pen) \
  X(Rrectfill, "rrectfill", "iiiiic", "------", Nothing, Drawing, Screen | Pen) \
  X(Sget, "sget", "ii", "00", Number, Memory | Pen, None) \
  X(Spr, "spr", "iiinnbb", "-0011--", Nothing, Drawing, Screen) \
  X(Sset, "sset", "iic", "00-", Nothing, Pen, Memory | Pen) \
  X(Sspr, "sspr", "iiiiiiiibb", "----------", Nothing, Drawing, Screen) \
  X(Tline, "tline", "iiiinnnni", "---------", Nothing, Drawing, Screen | Pen) \
  /* Memory */ \
  X(Cstore, "cstore", "iiis", "----", Many, Ram, World) \
  X(Memcpy, "memcpy", "iii", "---", Nothing, Ram, Ram) \
  X(Memset, "memset", "iii", "---", Nothing, None, Ram) \
  X(Peek, "peek", "ii", "0-", Many, Ram, None) \
  X(Peek2, "peek2", "ii", "0-", Many, Ram, None) \
  X(Peek4, "peek4", "ii", "0-", Many, Ram, None) \
  X(Poke, "poke", "ii*", "--", Nothing, None, Ram) \
  X(Poke2, "poke2", "ii*", "--", Nothing, None, Ram) \
  X(Poke4, "poke4", "in*", "--", Nothing, None, Ram) \
  X(Reload, "reload", "iiis", "----", Many, World, Ram) \
  X(Cartdata, "cartdata", "s", "-", Boolean, World, Memory | World) \
  X(Dget, "dget", "i", "-", Number, Memory, None) \
  X(Dset, "dset", "in", "--", Nothing, None, Memory) \
  /* Strings and types */ \
  X(Chr, "chr", "i*", "-", String, None, None) \
  X(Ord, "ord", "vii", "---", Many, None, None) \
  X(Split, "split", "vvb", "---", Any, None, Tables) \
  X(Sub, "sub", "vvv", "---", Any, None, None) \
  X(Tonum, "tonum", "vi", "--", Many, None, None) \
  X(Tostr, "tostr", "vv", "--", String, Tables, None) \
  X(Tostring, "tostring", "v", "-", String, Tables, None) \
  X(Type, "type", "v", "-", Many, None, None) \
  /* Tables */ \
  X(Add, "add", "tvi", "---", Many, Tables, Tables) \
  X(All, "all", "t", "-", Any, Tables, None) \
  X(Count, "count", "tv", "--", Many, Tables, None) \
  X(Del, "del", "tv", "--", Many, Tables, Tables) \
  X(Deli, "deli", "ti", "--", Many, Tables, Tables) \
  X(Foreach, "foreach", "tv", "--", Nothing, Everything, Everything) \
  X(Getmetatable, "getmetatable", "v", "-", Any, Tables, None) \
  X(Inext, "inext", "tv", "--", Many, Tables, None) \
  X(Ipairs, "ipairs", "t", "-", Many, Tables, None) \
  X(Next, "next", "tv", "--", Many, Tables, None) \
  X(Pack, "pack", "v*", "-", Any, None, Tables) \
  X(Pairs, "pairs", "t", "-", Many, Tables, None) \
  X(Rawequal, "rawequal", "vv", "--", Boolean, None, None) \
  X(Rawget, "rawget", "tv", "--", Any, Tables, None) \
  X(Rawlen, "rawlen", "t", "-", Many, Tables, None) \
  X(Rawset, "rawset", "tvv", "---", Any, None, Tables) \
  X(Select, "select", "vv*", "--", Many, None, None) \
  X(Setmetatable, "setmetatable", "tv", "--", Any, None, Tables) \
  X(Unpack, "unpack", "tii", "---", Many, Tables, None) \
  /* Coroutines */ \
  X(Cocreate, "cocreate", "v", "-", Any, None, Tables) \
  X(Coresume, "coresume", "vv*", "--", Many, Everything, Everything) \
  X(Costatus, "costatus", "v", "-", String, Tables, None) \
  X(Yield, "yield", "v*", "-", Many, Everything, Everything) \
  /* Time, input and the system */ \
  X(Assert, "assert", "vv*", "--", Many, None, World) \
  X(Btn, "btn", "ii", "--", Any, Input, None) \
  X(Btnp, "btnp", "ii", "--", Any, Input | Pen, None) \
  X(Extcmd, "extcmd", "vv*", "--", Many, Everything, Everything) \
  X(Flip, "flip", "", "", Nothing, Ram, Clock | Input | World) \
  X(Holdframe, "holdframe", "", "", Nothing, None, World) \
  X(Menuitem, "menuitem", "ivv", "---", Nothing, None, World) \
  X(Music, "music", "iii", "---", Nothing, Memory, World) \
  X(Printh, "printh", "vvvv", "----", Nothing, Tables, World) \
  X(Reset, "reset", "", "", Nothing, None, Pen | Random) \
  X(Run, "run", "v", "-", Nothing, Everything, Everything) \
  X(Serial, "serial", "iii", "---", Many, Everything, Everything) \
  X(Sfx, "sfx", "iiii", "----", Many, Memory, World) \
  X(Stat, "stat", "iv", "--", Many, Everything, None) \
  X(Stop, "stop", "viic", "----", Nothing, Everything, Everything) \
  X(T, "t", "", "", Number, Clock, None) \
  X(Time, "time", "", "", Number, Clock, None) \
  X(Trace, "trace", "v*", "-", Many, Everything, None) \
  X(SetFps, "_set_fps", "i", "-", Nothing, None, Clock | World) \
  /* The console's commands and the main loop's helpers */ \
  X(Backup, "backup", "v*", "-", Many, Everything, Everything) \
  X(Cd, "cd", "v*", "-", Many, Everything, Everything) \
  X(Dir, "dir", "v*", "-", Many, Everything, Everything) \
  X(Exit, "exit", "v*", "-", Many, Everything, Everything) \
  X(Export, "export", "v*", "-", Many, Everything, Everything) \
  X(Folder, "folder", "v*", "-", Many, Everything, Everything) \
  X(Help, "help", "v*", "-", Many, Everything, Everything) \
  X(Import, "import", "v*", "-", Many, Everything, Everything) \
  X(Info, "info", "v*", "-", Many, Everything, Everything) \
  X(InstallDemos, "install_demos", "v*", "-", Many, Everything, Everything) \
  X(InstallGames, "install_games", "v*", "-", Many, Everything, Everything) \
  X(Keyconfig, "keyconfig", "v*", "-", Many, Everything, Everything) \
  X(Load, "load", "v*", "-", Many, Everything, Everything) \
  X(Login, "login", "v*", "-", Many, Everything, Everything) \
  X(Ls, "ls", "v*", "-", Many, Everything, Everything) \
  X(Mkdir, "mkdir", "v*", "-", Many, Everything, Everything) \
  X(Reboot, "reboot", "v*", "-", Many, Everything, Everything) \
  X(Save, "save", "v*", "-", Many, Everything, Everything) \
  X(Scoresub, "scoresub", "v*", "-", Many, Everything, Everything) \
  X(SetDrawSlice, "set_draw_slice", "v*", "-", Many, Everything, Everything) \
  X(Shutdown, "shutdown", "v*", "-", Many, Everything, Everything) \
  X(Splore, "splore", "v*", "-", Many, Everything, Everything) \
  X(GetMenuItemSelected, "_get_menu_item_selected", "v*", "-", Many, Everything, Everything) \
  X(MapDisplay, "_map_display", "v*", "-", Many, Everything, Everything) \
  X(MarkCpu, "_mark_cpu", "v*", "-", Many, Everything, Everything) \
  X(InnerMenuitem, "_menuitem", "v*", "-", Many, Everything, Everything) \
  X(SetMainloopExists, "_set_mainloop_exists", "v*", "-", Many, Everything, Everything) \
  X(Startframe, "_startframe", "v*", "-", Many, Everything, Everything) \
  X(UpdateButtons, "_update_buttons", "v*", "-", Many, Everything, Everything) \
  X(UpdateFramerate, "_update_framerate", "v*", "-", Many, Everything, Everything) \
  X(InnerFlip, "__flip", "v*", "-", Many, Everything, Everything) \
  X(InnerTrace, "__trace", "v*", "-", Many, Everything, Everything) \
  X(InnerType, "__type", "v*", "-", Many, Everything, Everything)
// clang-format on

namespace tcart {

enum class Builtin : uint8_t {
#define TCART_ENUMERATOR(id, ...) id,
  TCART_BUILTINS(TCART_ENUMERATOR)
#undef TCART_ENUMERATOR
};

inline constexpr size_t kBuiltinCount = static_cast<size_t>(Builtin::InnerType) + 1;

// A set of the things, other than its arguments, that a call can depend on or change.
enum class State : uint16_t {
  None = 0,
  Random = 1 << 0,  // The generator behind rnd().
  Screen = 1 << 1,
  Pen = 1 << 2,     // Colour, palettes, pattern, camera, clip, cursor and the hardware registers.
  Memory = 1 << 3,  // The rest of RAM: sprites, map, user data.
  Clock = 1 << 4,
  Input = 1 << 5,
  Tables = 1 << 6,  // What tables hold, and which ones exist.
  World = 1 << 7,   // What the viewer sees and hears, the log, and files.
  Variables = 1 << 8,
  Drawing = Screen | Pen | Memory,
  Ram = Drawing | Random,
  Everything = (1 << 9) - 1,
};

constexpr State operator|(State a, State b) {
  return static_cast<State>(static_cast<uint16_t>(a) | static_cast<uint16_t>(b));
}
constexpr State operator&(State a, State b) {
  return static_cast<State>(static_cast<uint16_t>(a) & static_cast<uint16_t>(b));
}
constexpr bool overlap(State a, State b) { return (a & b) != State::None; }

// What a call gives back. All but Nothing and Many are exactly one value.
enum class Returns : uint8_t { Nothing, Number, Boolean, String, Any, Many };

struct Signature {
  std::string_view name;
  // A letter for each parameter. i: a number whose fraction is ignored; n: a number; c: a colour;
  // b: tested for truth; s: a string; t: a table; v: anything. A final * repeats the last.
  std::string_view parameters;
  // For each parameter, the digit that a call may leave out at its end, or - if there is none.
  std::string_view defaults;
  Returns returns;
  State reads;
  State writes;

  // The letter for an argument, counting from 0, or '\0' if the builtin ignores it.
  char parameter(size_t index) const;
  bool is_pure() const { return reads == State::None && writes == State::None; }
};

const Signature& signature_of(Builtin builtin);
std::optional<Builtin> find_builtin(std::string_view name);

}  // namespace tcart
