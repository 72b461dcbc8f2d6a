#include "machine/text_sound.h"

namespace tcart::machine {

void write_text_sound(Machine& machine, const TextSound& sound) {
  constexpr int kSounds = 0x3200;
  // PICO-8 picks the last sound that is not playing, and here none ever is.
  constexpr int kLastSound = 63;
  if (!sound.effect) return;
  machine.store(kSounds + sound.index.value_or(kLastSound) * int{sizeof(TextSound::Effect)},
                *sound.effect);
}

}  // namespace tcart::machine
