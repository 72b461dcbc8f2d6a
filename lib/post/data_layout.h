#pragma once

#include <vector>

#include "base/rom.h"

namespace tcart::post {

inline constexpr int kSpritesAcross = 16;
inline constexpr int kSounds = 64;  // And as many patterns.
inline constexpr int kNotes = 32;
inline constexpr int kSheetStride = 64;
inline constexpr int kSheetEnd = 0x2000;

// A rectangle of a cart's data, in bytes: a sprite, a screen of the map, a sound and so on.
struct Item {
  int address = 0;
  int width = 0;
  int height = 1;
  int stride = 0;  // Items with the same one lie in the same grid.

  int size() const { return width * height; }
  int address_of(int byte) const { return address + byte / width * stride + byte % width; }
  // Makes it as in a new cart.
  void blank(Rom& rom) const;
  friend bool operator==(const Item&, const Item&) = default;
};

Item sprite_item(int index);
Item pattern_item(int index);
Item sound_item(int index);

// Those that are not as in a new cart, in order of address.
std::vector<Item> filled_items(const Rom& rom);

}  // namespace tcart::post
