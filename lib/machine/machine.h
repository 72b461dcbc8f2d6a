#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "base/frame.h"
#include "base/rom.h"
#include "machine/addresses.h"
#include "machine/clock.h"
#include "sound/sequencer.h"

namespace tcart::machine {

static_assert(std::endian::native == std::endian::little, "memory is read in words");

// The screen and the sprite sheet hold two pixels a byte, the left one in the low bits.
inline constexpr int kRowBytes = kScreenSize / 2;
inline constexpr int kImageBytes = kRowBytes * kScreenSize;

// The bits at address::kFeatures.
enum class Feature : uint8_t {
  EvenCircles = 0x02,
  OpaqueSpriteZero = 0x08,
  CustomOutsideValues = 0x10,
  NoScrolling = 0x40,
  WrapText = 0x80,
};

// All that a cart can change outside Lua.
struct Machine {
  // The state at power-on: `cart_rom` loaded, default draw state, a blank screen.
  explicit Machine(const Rom& cart_rom);

  // Restores the draw state, apart from the text cursor and the random number generator.
  void reset_draw_state();

  // These two reach `ram` directly. A cart's own accesses can be remapped: see machine/memory.h.
  template <class Word>
  Word load(int at) const {
    Word word;
    std::memcpy(&word, &ram[at], sizeof word);
    return word;
  }
  template <class Word>
  void store(int at, Word word) {
    std::memcpy(&ram[at], &word, sizeof word);
  }

  bool has(Feature feature) const { return (ram[address::kFeatures] & uint8_t(feature)) != 0; }

  // Where in `ram` the cart's screen and sprite sheet are at present.
  int screen_start() const { return image_start(address::kScreenPage, address::kScreen); }
  int sheet_start() const { return image_start(address::kSheetPage, address::kSheet); }
  uint8_t* screen() { return &ram[screen_start()]; }
  uint8_t* sheet() { return &ram[sheet_start()]; }
  const uint8_t* screen() const { return &ram[screen_start()]; }
  const uint8_t* sheet() const { return &ram[sheet_start()]; }

  alignas(64) std::array<uint8_t, address::kEnd> ram{};
  Rom rom;
  Clock clock;
  int texture_precision = 13;  // Fraction bits of a pixel in tline().
  // Memory shows only the low bytes of these: see machine/text_cursor.h.
  int cursor_x = 0, cursor_y = 0, cursor_home = 0;
  bool cart_data_open = false;
  // If not, drawing costs what it should but may leave the screen alone, as nobody will look.
  bool paints = true;
  sound::Sequencer sequencer;

 private:
  int image_start(int page_register, int usual) const {
    if (ram[page_register] == usual >> 8) [[likely]]
      return usual;
    return remapped_image_start(ram[page_register], usual);
  }
  int remapped_image_start(int page, int usual) const;
};

// What the display shows for the machine's memory.
void display(const Machine& machine, Frame& frame);

}  // namespace tcart::machine
