#pragma once

#include <array>
#include <bitset>
#include <vector>

#include "minify/rules/main_loop.h"
#include "minify/rules/memory_writes.h"

namespace tcart::minify {

// A palette that is the same for the whole run, and every colour that goes through it.
struct Colouring {
  int address = 0;
  std::array<uint8_t, kColours> palette{};
  Ref setter;  // One of `turns`. It is null if the palette is as PICO-8 starts with it.
  bool shows_clears = false;  // cls() goes by the display palette, and not by the other.
  bool first_frame_changes =
      false;  // The first frame does not go by it, or shows an uncleared screen.

  std::vector<Ref> literals, computed;  // Colour arguments.
  std::vector<Ref> turns;               // Statements that flip, clear or poke.
  std::bitset<kColours> unmovable;      // Colours that are used without being written anywhere.
};

// For the draw palette and the display palette, as far as everything about each is known.
std::vector<Colouring> find_colourings(const Facts& facts);

}  // namespace tcart::minify
