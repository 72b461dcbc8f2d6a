#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "base/fix.h"

// What each global function of PICO-8 0.2.7 takes, gives, touches and costs. The engines, the
// analysis and the minifier all go by these rows, and a test holds each against the builtin itself.
namespace tcart {

// clang-format off
enum class Builtin : uint8_t {
  // Maths
  Abs, Atan2, Band, Bnot, Bor, Bxor, Ceil, Cos, Flr, Lshr, Max, Mid, Min, Rnd, Rotl, Rotr, Sgn,
  Shl, Shr, Sin, Sqrt, Srand,
  // Drawing
  Camera, Circ, Circfill, Clip, Cls, Color, Cursor, Fget, Fillp, Fset, Line, Map, Mapdraw, Mget,
  Mset, Oval, Ovalfill, Pal, Palt, Pget, Print, Pset, Rect, Rectfill, Rrect, Rrectfill, Sget, Spr,
  Sset, Sspr, Tline,
  // Memory
  Cstore, Memcpy, Memset, Peek, Peek2, Peek4, Poke, Poke2, Poke4, Reload, Cartdata, Dget, Dset,
  // Strings and types
  Chr, Ord, Split, Sub, Tonum, Tostr, Tostring, Type,
  // Tables
  Add, All, Count, Del, Deli, Foreach, Getmetatable, Inext, Ipairs, Next, Pack, Pairs, Rawequal,
  Rawget, Rawlen, Rawset, Select, Setmetatable, Unpack,
  // Coroutines
  Cocreate, Coresume, Costatus, Yield,
  // Time, input and the system
  Assert, Btn, Btnp, Extcmd, Flip, Holdframe, Menuitem, Music, Printh, Reset, Run, Serial, Sfx,
  Stat, Stop, T, Time, Trace, SetFps,
  // The console's commands and the main loop's helpers
  Backup, Cd, Dir, Exit, Export, Folder, Help, Import, Info, InstallDemos, InstallGames,
  Keyconfig, Load, Login, Ls, Mkdir, Reboot, Save, Scoresub, SetDrawSlice, Shutdown, Splore,
  GetMenuItemSelected, MapDisplay, MarkCpu, InnerMenuitem, SetMainloopExists, Startframe,
  UpdateButtons, UpdateFramerate, InnerFlip, InnerTrace, InnerType,
};
// clang-format on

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

struct Parameter {
  enum class Kind : uint8_t {
    Ignored,
    Number,        // A string counts as the number that it spells, and anything else as 0.
    StrictNumber,  // Other values may mean something else: nil is often a missing argument.
    Colour,        // As Number. The draw state decides which bits matter.
    Truth,
    String,
    Table,
    Any,
  };

  Kind kind = Kind::Ignored;
  uint32_t bits = ~0U;  // Those of a number that can matter.
  // A call whose last argument is this, with the value `fallback`, does the same without it. For a
  // Truth, that value is false.
  bool optional = false;
  Fix fallback = {};
};

// PICO-8 hands back some cycles for the builtins that stand in for an operator.
enum class Refund : uint8_t { None, PerArgument, PerAccess };

// In cycles, beyond the call instruction.
struct Cost {
  int least = 0;        // Of a call that gives every argument, before any refund.
  bool is_flat = true;  // Every call costs just that. Other builtins work out their own cost.
  Refund refund = Refund::None;
};

struct Parameters {
  std::array<Parameter, 10> listed = {};
  size_t count = 0;
  bool last_repeats = false;
  // Bit n is set if a call with just n arguments has its colour last, out of the usual place.
  uint8_t short_forms = 0;

  size_t size() const { return count; }
};

struct Signature {
  std::string_view name;
  Parameters parameters;
  Returns returns = Returns::Many;
  // A builtin may also depend on what it writes. Screen and Memory are as at power-on: a register
  // can lay one over the other.
  State reads = State::Everything;
  State writes = State::Everything;
  Cost cost = {};
  // PICO-8 copies it into a local before the cart's first line. It then costs what a local costs,
  // and a change of _ENV does not reach it.
  bool is_local = false;

  // For the argument at `place`, from 0, in a call with `count` of them.
  Parameter parameter(size_t place, size_t count) const;
  // Where a call with `count` arguments has its colour, or would have it with one more.
  std::optional<int> colour_place(size_t count) const;
  // What an argument that is left out counts as.
  Fix fallback(size_t place) const {
    return place < parameters.count ? parameters.listed[place].fallback : Fix{};
  }
  int refund(int count) const {
    if (cost.refund != Refund::PerAccess) return cost.refund == Refund::None ? 0 : count;
    return count >= (writes == State::None ? 1 : 2) ? 2 : 0;
  }
  bool is_pure() const { return reads == State::None && writes == State::None; }
};

extern const std::array<Signature, kBuiltinCount> kSignatures;

inline const Signature& signature_of(Builtin builtin) {
  return kSignatures[static_cast<size_t>(builtin)];
}
std::optional<Builtin> find_builtin(std::string_view name);

}  // namespace tcart
