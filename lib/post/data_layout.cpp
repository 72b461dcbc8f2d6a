#include "post/data_layout.h"

namespace tcart::post {
namespace {

constexpr Rom kNewCart;
constexpr int kSprites = 256;
constexpr int kMapStride = 128;
constexpr int kScreenTiles = 16;
constexpr int kFlags = 0x3000;
constexpr int kPatterns = 0x3100;
constexpr int kPatternBytes = 4;
constexpr int kFirstSound = 0x3200;
constexpr int kSoundBytes = 68;

}  // namespace

void Item::blank(Rom& rom) const {
  for (int byte = 0; byte < size(); ++byte) rom[address_of(byte)] = kNewCart[address_of(byte)];
}

Item sprite_item(int index) {
  return {index / kSpritesAcross * 8 * kSheetStride + index % kSpritesAcross * 4, 4, 8,
          kSheetStride};
}

Item pattern_item(int index) {
  return {kPatterns + index * kPatternBytes, kPatternBytes, 1, kPatternBytes};
}

Item sound_item(int index) {
  return {kFirstSound + index * kSoundBytes, kSoundBytes, 1, kSoundBytes};
}

std::vector<Item> filled_items(const Rom& rom) {
  std::vector<Item> items;
  const auto add_if_filled = [&](const Item& item) {
    for (int byte = 0; byte < item.size(); ++byte) {
      if (rom[item.address_of(byte)] != kNewCart[item.address_of(byte)])
        return items.push_back(item);
    }
  };
  for (int index = 0; index < kSprites; ++index) add_if_filled(sprite_item(index));
  for (int row = kSheetEnd; row < kFlags; row += kScreenTiles * kMapStride) {
    for (int column = 0; column < kMapStride; column += kScreenTiles)
      add_if_filled({row + column, kScreenTiles, kScreenTiles, kMapStride});
  }
  for (int row = kFlags; row < kPatterns; row += kSpritesAcross)
    add_if_filled({row, kSpritesAcross, 1, kSpritesAcross});
  for (int index = 0; index < kSounds; ++index) add_if_filled(pattern_item(index));
  for (int index = 0; index < kSounds; ++index) add_if_filled(sound_item(index));
  return items;
}

}  // namespace tcart::post
