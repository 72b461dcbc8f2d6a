#pragma once

#include <string>

#include "cart/cart.h"

// Each of these gives the bytes of a file.
namespace tcart {

inline constexpr size_t kMaxStoredCodeBytes = 0x3d00;
inline constexpr size_t kMaxLinkLength = 2040;
inline constexpr size_t kSpriteBytes = 0x2000;

// The format cannot hold this cart. The message says why.
class DoesNotFit : public InputError {
 public:
  using InputError::InputError;
};

// Every section, with #include lines replaced by what they include.
std::string encode_p8(const Cart& cart);

// 32 KB: the data, then the compressed code.
std::string encode_rom(const Cart& cart);

// The compressed code alone, which size-coding contests count.
std::string encode_tiny_rom(const Cart& cart);

// A picture of a cartridge that holds encode_rom(). It shows `cart.label` and title_of().
std::string encode_p8_png(const Cart& cart);

// An address that opens the code and sprites, but no map or sound, in PICO-8 Education Edition.
std::string education_link(const Cart& cart);

}  // namespace tcart
