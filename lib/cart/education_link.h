#pragma once

#include <string>
#include <string_view>

#include "base/rom.h"

// Reading a link. Writing one is in save.h.
namespace tcart {

bool is_education_link(std::string_view text);

// Puts the sprites into `rom`, and gives the P8SCII code. Throws InputError.
std::string read_education_link(std::string_view text, Rom& rom);

}  // namespace tcart
