#pragma once

#include <string>
#include <string_view>

#include "cart/cart.h"

namespace tcart {

// Whether these are the bytes of a .p8.png or .rom file, and not text.
bool is_binary_cart(std::string_view name, std::string_view bytes);

// Puts the data and label into `cart`, and gives the P8SCII code. Throws InputError.
std::string read_binary_cart(std::string_view name, std::string_view bytes, Cart& cart);

// The same for what PICO-8's `save @clip` copies: a .p8.png in hex, between [cart] and [/cart].
bool is_clipboard_cart(std::string_view text);
std::string read_clipboard_cart(std::string_view name, std::string_view text, Cart& cart);

}  // namespace tcart
