#pragma once

#include "machine/machine.h"
#include "semantics/text_commands.h"

namespace tcart::machine {

// Puts the notes that follow "\a" into a sound effect's memory, and plays it.
void play_text_sound(Machine& machine, const TextSound& text);

}  // namespace tcart::machine
