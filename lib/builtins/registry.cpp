#include "builtins/registry.h"

#include "builtins/graphics.h"
#include "builtins/maths.h"
#include "builtins/memory.h"
#include "builtins/sound.h"
#include "builtins/strings.h"
#include "builtins/system.h"
#include "builtins/tables.h"
#include "builtins/text.h"

namespace tcart::builtins {
namespace {

constexpr Implementation timed(void (*run)(Call&)) { return {.run = run, .needs_clock = true}; }

constexpr Implementation implement(Builtin builtin) {
  switch (builtin) {
    case Builtin::Abs: return {abs};
    case Builtin::Atan2: return {atan2};
    case Builtin::Band: return {band};
    case Builtin::Bnot: return {bnot};
    case Builtin::Bor: return {bor};
    case Builtin::Bxor: return {bxor};
    case Builtin::Ceil: return {ceil};
    case Builtin::Cos: return {cos};
    case Builtin::Flr: return {flr};
    case Builtin::Lshr: return {lshr};
    case Builtin::Max: return {max};
    case Builtin::Mid: return {mid};
    case Builtin::Min: return {min};
    case Builtin::Rnd: return {rnd};
    case Builtin::Rotl: return {rotl};
    case Builtin::Rotr: return {rotr};
    case Builtin::Sgn: return {sgn};
    case Builtin::Shl: return {shl};
    case Builtin::Shr: return {shr};
    case Builtin::Sin: return {sin};
    case Builtin::Sqrt: return {sqrt};
    case Builtin::Srand: return {srand};
    case Builtin::Camera: return {camera};
    case Builtin::Circ: return {circ};
    case Builtin::Circfill: return {circfill};
    case Builtin::Clip: return {clip};
    case Builtin::Cls: return {cls};
    case Builtin::Color: return {color};
    case Builtin::Cursor: return {cursor};
    case Builtin::Fget: return {fget};
    case Builtin::Fillp: return {fillp};
    case Builtin::Fset: return {fset};
    case Builtin::Line: return {line};
    case Builtin::Map:
    case Builtin::Mapdraw: return {map};
    case Builtin::Mget: return {mget};
    case Builtin::Mset: return {mset};
    case Builtin::Oval: return {oval};
    case Builtin::Ovalfill: return {ovalfill};
    case Builtin::Pal: return {pal};
    case Builtin::Palt: return {palt};
    case Builtin::Pget: return {pget};
    case Builtin::Print: return timed(wrapped_print);
    case Builtin::Pset: return {pset};
    case Builtin::Rect: return {rect};
    case Builtin::Rectfill: return {rectfill};
    case Builtin::Rrect: return {rrect};
    case Builtin::Rrectfill: return {rrectfill};
    case Builtin::Sget: return {sget};
    case Builtin::Spr: return {spr};
    case Builtin::Sset: return {sset};
    case Builtin::Sspr: return {sspr};
    case Builtin::Tline: return {tline};
    case Builtin::Cstore: return {cstore};
    case Builtin::Memcpy: return {memcpy};
    case Builtin::Memset: return {memset};
    case Builtin::Peek: return {peek};
    case Builtin::Peek2: return {peek2};
    case Builtin::Peek4: return {peek4};
    case Builtin::Poke: return {poke};
    case Builtin::Poke2: return {poke2};
    case Builtin::Poke4: return {poke4};
    case Builtin::Reload: return {reload};
    case Builtin::Cartdata: return {cartdata};
    case Builtin::Dget: return {dget};
    case Builtin::Dset: return {dset};
    case Builtin::Chr: return {chr};
    case Builtin::Ord: return {ord};
    case Builtin::Split: return {split};
    case Builtin::Sub: return {sub};
    case Builtin::Tonum: return {tonum};
    case Builtin::Tostr: return timed(tostr);
    case Builtin::Tostring: return {tostring};
    case Builtin::Type:
    case Builtin::InnerType: return {type};
    case Builtin::Add: return {add};
    case Builtin::Count: return {count};
    case Builtin::Del: return {del};
    case Builtin::Deli: return {deli};
    case Builtin::Inext: return {inext};
    case Builtin::Ipairs: return {ipairs};
    case Builtin::Next: return {next};
    case Builtin::Pack: return {pack};
    case Builtin::Pairs: return {pairs};
    case Builtin::Rawequal: return {rawequal};
    case Builtin::Rawget: return {rawget};
    case Builtin::Rawlen: return {rawlen};
    case Builtin::Rawset: return {rawset};
    case Builtin::Select: return {select};
    case Builtin::Unpack: return {unpack};
    case Builtin::Yield: return timed(yield);
    case Builtin::Assert: return {assert_true};
    case Builtin::Btn: return {btn};
    case Builtin::Btnp: return {btnp};
    case Builtin::Extcmd: return timed(extcmd);
    case Builtin::Flip:
    case Builtin::InnerFlip: return timed(flip);
    case Builtin::Holdframe: return {holdframe};
    case Builtin::Menuitem: return timed(menuitem);
    case Builtin::Music: return {music};
    case Builtin::Printh: return timed(printh);
    case Builtin::Reset: return {reset};
    case Builtin::Run: return timed(run);
    case Builtin::Serial: return {serial};
    case Builtin::Sfx: return {sfx};
    case Builtin::Stat: return timed(stat);
    case Builtin::Stop:
    case Builtin::Exit:
    case Builtin::Shutdown: return timed(stop);
    case Builtin::T:
    case Builtin::Time: return {t};
    case Builtin::Trace:
    case Builtin::InnerTrace: return {trace};
    case Builtin::Load: return timed(load);
    case Builtin::MapDisplay: return {map_display};
    case Builtin::SetFps: return timed(set_fps);
    case Builtin::SetMainloopExists: return {set_mainloop_exists};
    case Builtin::UpdateButtons: return timed(update_buttons);
    case Builtin::MarkCpu: return timed(mark_cpu);
    case Builtin::UpdateFramerate: return timed(update_framerate);
    case Builtin::Setmetatable:
    case Builtin::Getmetatable:
    case Builtin::Cocreate:
    case Builtin::Coresume:
    case Builtin::Costatus: return {};
    default: return {do_nothing};  // The console's own commands, and files, are out of reach.
  }
}

// What a call can take beyond the time that its cycles stand for.
constexpr Operation operation_of(Builtin builtin) {
  switch (builtin) {
    case Builtin::Map:
    case Builtin::Mapdraw: return Operation::WholeMap;
    case Builtin::Next:
    case Builtin::Ord:
    case Builtin::Palt:
    case Builtin::Rect:
    case Builtin::Spr:
    case Builtin::Sub:
    case Builtin::Tonum:
    case Builtin::Tostring: return Operation::HeavyCall;
    default: return Operation::LightCall;
  }
}

constexpr auto kImplementations = [] {
  std::array<Implementation, kBuiltinCount> all;
  for (size_t i = 0; i < all.size(); ++i) {
    all[i] = implement(static_cast<Builtin>(i));
    all[i].builtin = static_cast<Builtin>(i);
    all[i].operation = operation_of(all[i].builtin);
  }
  return all;
}();

}  // namespace

const Implementation& implementation_of(Builtin builtin) {
  return kImplementations[static_cast<size_t>(builtin)];
}

}  // namespace tcart::builtins
