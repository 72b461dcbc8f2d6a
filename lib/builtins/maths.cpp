#include "builtins/maths.h"

#include <algorithm>

#include "base/arithmetic.h"
#include "builtins/unboxed.h"
#include "machine/random.h"

namespace tcart::builtins {

void flr(Call& call) { call.give(tcart::flr(call.number(0))); }
void ceil(Call& call) { call.give(tcart::ceil(call.number(0))); }
void abs(Call& call) { call.give(tcart::abs(call.number(0))); }
void sgn(Call& call) { call.give(tcart::sgn(call.number(0))); }
void sin(Call& call) { call.give(tcart::sin(call.number(0))); }
void cos(Call& call) { call.give(tcart::cos(call.number(0))); }
void bnot(Call& call) { call.give(bit_not(call.number(0))); }

void min(Call& call) { call.give(std::min(call.number(0), call.number(1))); }
void max(Call& call) { call.give(std::max(call.number(0), call.number(1))); }
void atan2(Call& call) { call.give(tcart::atan2(call.number(0), call.number(1))); }
void band(Call& call) { call.give(bit_and(call.number(0), call.number(1))); }
void bor(Call& call) { call.give(bit_or(call.number(0), call.number(1))); }
void bxor(Call& call) { call.give(bit_xor(call.number(0), call.number(1))); }
void shl(Call& call) { call.give(shift_left(call.number(0), call.number(1))); }
void shr(Call& call) { call.give(shift_right(call.number(0), call.number(1))); }
void lshr(Call& call) { call.give(shift_right_logical(call.number(0), call.number(1))); }
void rotl(Call& call) { call.give(rotate_left(call.number(0), call.number(1))); }
void rotr(Call& call) { call.give(rotate_right(call.number(0), call.number(1))); }

void mid(Call& call) { call.give(tcart::mid(call.number(0), call.number(1), call.number(2))); }

void sqrt(Call& call) {
  const Fix square = call.number(0);
  call.machine.clock.charge(sqrt_cycles(square));
  call.give(tcart::sqrt(square));
}

void rnd(Call& call) {
  if (call[0].is(Type::Table)) {
    const int index = machine::random_index(call.machine, call.heap.raw_length(call[0]));
    call.give(call.heap.get(call[0], Value::whole(index)));
  } else {
    call.give(machine::rnd(call.machine, call.number(0)));
  }
}

void srand(Call& call) {
  machine::srand(call.machine, call.number(0));
  call.give(0_fx);
}

std::span<const UnboxedForm> unboxed_maths() {
  using enum Builtin;
  static constexpr UnboxedForm kForms[] = {kUnboxed<Srand, srand, 1>, kUnboxed<Lshr, lshr, 2>,
                                           kUnboxed<Rotl, rotl, 2>, kUnboxed<Rotr, rotr, 2>,
                                           kUnboxed<Bnot, bnot, 1>};
  return kForms;
}

}  // namespace tcart::builtins
