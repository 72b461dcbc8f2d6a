#pragma once

#include "machine/machine.h"
#include "semantics/text_commands.h"

namespace tcart::machine {

// Puts the notes that follow "\a" into a sound effect's memory. Nothing is played.
void write_text_sound(Machine& machine, const TextSound& sound);

}  // namespace tcart::machine
