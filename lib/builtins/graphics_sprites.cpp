// The builtins for the sprite sheet, the sprite flags and the map.

#include "builtins/graphics.h"
#include "builtins/graphics_arguments.h"
#include "builtins/unboxed.h"
#include "machine/sprites.h"
#include "machine/tile_map.h"

namespace tcart::builtins {
namespace {

namespace address = machine::address;
using machine::Size;

Size size(const Call& call, int index) { return {call.integer(index), call.integer(index + 1)}; }
machine::Flip mirroring(const Call& call, int index) {
  return {call.truth(index), call.truth(index + 1)};
}

bool is_sprite(int number) { return number >= 0 && number < machine::kSprites; }
int flag_bit(int flag) { return flag >= 0 && flag < 8 ? 1 << flag : 0; }

}  // namespace

void sget(Call& call) {
  call.give(Value::whole(machine::sget(call.machine, call.integer(0), call.integer(1))));
}

void sset(Call& call) {
  machine::sset(call.machine, call.integer(0), call.integer(1),
                call.integer(2, call.machine.ram[address::kPen]));
}

void fget(Call& call) {
  if (call.count == 0) return;
  const int sprite = call.integer(0);
  const int flags = is_sprite(sprite) ? call.machine.ram[address::kSpriteFlags + sprite] : 0;
  call.give(call.count == 1 ? Value::whole(flags)
                            : Value::boolean((flags & flag_bit(call.integer(1))) != 0));
}

void fset(Call& call) {
  const int sprite = call.integer(0);
  if (call.count < 2 || !is_sprite(sprite)) return;
  uint8_t& flags = call.machine.ram[address::kSpriteFlags + sprite];
  if (call.count == 2) {
    flags = uint8_t(call.integer(1));
  } else {
    const int bit = flag_bit(call.integer(1));
    flags = call.truth(2) ? flags | bit : flags & ~bit;
  }
}

void mget(Call& call) {
  call.give(Value::whole(machine::mget(call.machine, call.integer(0), call.integer(1))));
}

void mset(Call& call) {
  machine::mset(call.machine, call.integer(0), call.integer(1), call.integer(2));
}

void spr(Call& call) {
  constexpr int kPixelShift = 13;  // From sprites in 16.16 to whole pixels.
  Size pixels{machine::kSpriteSize, machine::kSpriteSize};
  if (call.count > 3)
    pixels = {call.number(3).bits >> kPixelShift, call.number(4).bits >> kPixelShift};
  machine::draw_sprite(call.machine, call.integer(0), point(call, 1), pixels, mirroring(call, 5));
}

void sspr(Call& call) {
  machine::draw_stretched(call.machine, point(call, 0), size(call, 2), point(call, 4),
                          size(call, call.count > 6 ? 6 : 2), mirroring(call, 8));
}

void map(Call& call) {
  const machine::TileMap whole{call.machine};
  const Size tiles{call[4].is_nil() ? whole.width() : call.integer(4),
                   call[5].is_nil() ? whole.drawn_height() : call.integer(5)};
  machine::draw_map(call.machine, point(call, 0), point(call, 2), tiles, call.integer(6));
}

void tline(Call& call) {
  if (call.count < 2) {
    int& precision = call.machine.texture_precision;
    call.give(Value::whole(precision));
    precision = call.integer(0, precision);
    return;
  }
  machine::draw_textured_line(call.machine, point(call, 0), point(call, 2),
                              {call.number(4), call.number(5)}, {call.number(6), call.number(7)},
                              call.integer(8));
}

std::span<const UnboxedForm> unboxed_sprites() {
  using enum Builtin;
  static constexpr UnboxedForm kForms[] = {kUnboxed<Sset, sset, 2>, kUnboxed<Sset, sset, 3>,
                                           kUnboxed<Mget, mget, 2>, kUnboxed<Mset, mset, 3>,
                                           kUnboxed<Fget, fget, 1>, kUnboxed<Fget, fget, 2>,
                                           kUnboxed<Spr, spr, 3>,   kUnboxed<Spr, spr, 5>};
  return kForms;
}

}  // namespace tcart::builtins
