// The builtins that set the draw state. Most return what they replace.

#include <algorithm>

#include "builtins/graphics.h"
#include "builtins/unboxed.h"
#include "machine/palette.h"
#include "machine/pen.h"

namespace tcart::builtins {
namespace {

namespace address = machine::address;
using machine::kColours;
using machine::kTransparent;
using machine::Machine;
using machine::Palette;

constexpr machine::Cycles kTransparencySetCycles = 4;
constexpr machine::Cycles kPaletteEntryCycles = 4;

bool is_palette(int number) { return number >= 0 && number <= int(Palette::Secondary); }

// Returns the entry's last colour.
int set_entry(Machine& machine, int palette, int index, int colour) {
  if (!is_palette(palette)) return 0;
  uint8_t& entry = machine.ram[machine::palette_address(Palette(palette)) + (index & 0xf)];
  const int previous = entry;
  if (Palette(palette) != Palette::Draw) {
    entry = uint8_t(colour);
    return previous;
  }
  entry = (previous & kTransparent) | (colour & 0xf);
  return previous & ~kTransparent;
}

void set_entries(Call& call, Value table, int palette) {
  for (auto entry = call.entry_after(table, {}); !entry.key.is_nil();
       entry = call.entry_after(table, entry.key)) {
    call.machine.clock.charge(kPaletteEntryCycles);
    if (!entry.key.is_number()) continue;
    set_entry(call.machine, palette, entry.key.number().floor(),
              coerce_to_number(entry.value, call.machine.clock).floor());
  }
}

// Returns whether the colour was transparent.
bool set_transparent(Machine& machine, int colour, bool transparent) {
  uint8_t& entry = machine.ram[address::kDrawPalette + (colour & 0xf)];
  const bool previous = (entry & kTransparent) != 0;
  entry = (entry & 0xf) | (transparent ? kTransparent : 0);
  return previous;
}

}  // namespace

void color(Call& call) {
  call.give(Value::whole(call.machine.ram[address::kPen]));
  machine::set_pen(call.machine, call.number(0));
}

void camera(Call& call) {
  const machine::Point previous = machine::camera(call.machine);
  call.machine.store(address::kCameraX, int16_t(call.integer(0)));
  call.machine.store(address::kCameraY, int16_t(call.integer(1)));
  call.give(Value::whole(previous.x));
  call.give(Value::whole(previous.y));
}

void clip(Call& call) {
  const uint8_t* edges = &call.machine.ram[address::kClip];
  const machine::Box previous{edges[0], edges[1], edges[2], edges[3]};
  machine::Box box = machine::kWholeScreen;
  if (call.count >= 4) {
    const int x = call.integer(0), y = call.integer(1);
    box = {x, y, x + call.integer(2), y + call.integer(3)};
  }
  if (call.truth(4)) {
    const auto x = [&](int at) { return std::min(std::max(at, previous.left), previous.right); };
    const auto y = [&](int at) { return std::min(std::max(at, previous.top), previous.bottom); };
    box = {x(box.left), y(box.top), x(box.right), y(box.bottom)};
  }
  machine::set_clip_box(call.machine, box);
  for (const int part : {previous.left, previous.top, previous.width(), previous.height()}) {
    call.give(Value::whole(part));
  }
}

void pal(Call& call) {
  if (call[0].is(Type::Table)) {
    set_entries(call, call[0], call.integer(1));
  } else if (call.count >= 2) {
    const int previous = set_entry(call.machine, call.integer(2), call.integer(0), call.integer(1));
    call.give(Value::whole(previous));
  } else if (!call[0].is_number()) {
    machine::reset_palettes(call.machine);
  } else if (is_palette(call.integer(0))) {
    machine::reset_palette(call.machine, Palette(call.integer(0)));
  }
}

void palt(Call& call) {
  if (call.count >= 2) {
    return call.give(Value::boolean(set_transparent(call.machine, call.integer(0), call.truth(1))));
  }
  constexpr int kColourZero = 0x8000;
  if (call.count == 1) call.machine.clock.charge(kTransparencySetCycles);
  const int wanted = call.integer(0, kColourZero);
  int previous = 0;
  for (int colour = 0; colour < kColours; ++colour) {
    const int bit = kColourZero >> colour;
    if (set_transparent(call.machine, colour, (wanted & bit) != 0)) previous |= bit;
  }
  call.give(Value::whole(previous));
}

// The flags are the first three bits after the point. The third is not given back.
void fillp(Call& call) {
  const uint32_t pattern = call.machine.load<uint16_t>(address::kFillPattern);
  const uint32_t flags = call.machine.ram[address::kFillFlags];
  const uint32_t wanted = call.number(0).raw();
  call.machine.store(address::kFillPattern, uint16_t(wanted >> 16));
  call.machine.ram[address::kFillFlags] = (wanted >> 15 & machine::kFillTransparent) |
                                          (wanted >> 13 & machine::kFillSprites) |
                                          (wanted >> 11 & machine::kFillSecondaryPalette);
  call.give(Fix::from_bits(pattern << 16 | (flags & machine::kFillTransparent) << 15 |
                           (flags & machine::kFillSprites) << 13));
}

// PICO-8 also takes a new random seed from the clock. Letting the generator run on keeps runs
// repeatable.
void reset(Call& call) { call.machine.reset_draw_state(); }

std::span<const UnboxedForm> unboxed_state() {
  using enum Builtin;
  static constexpr UnboxedForm kForms[] = {kUnboxed<Color, color, 1>,   kUnboxed<Camera, camera, 0>,
                                           kUnboxed<Camera, camera, 2>, kUnboxed<Pal, pal, 2>,
                                           kUnboxed<Pal, pal, 3>,       kUnboxed<Fillp, fillp, 1>,
                                           kUnboxed<Clip, clip, 4>};
  return kForms;
}

}  // namespace tcart::builtins
