#pragma once

#include <optional>

#include "builtins/call.h"

namespace tcart::builtins {

void sfx(Call& call);
void music(Call& call);
void serial(Call& call);

// What stat() gives, if the index is one that reports on sound.
std::optional<Value> sound_stat(const machine::Machine& machine, int index);

}  // namespace tcart::builtins
