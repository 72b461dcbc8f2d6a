#include "machine/text_sound.h"

namespace tcart::machine {

void play_text_sound(Machine& machine, const TextSound& text) {
  const int index = text.index.value_or(machine.sequencer.spare_sfx());
  if (text.effect) machine.store(sound::sfx_address(index), *text.effect);
  machine.sequencer.play_printed(machine.ram, index);
}

}  // namespace tcart::machine
