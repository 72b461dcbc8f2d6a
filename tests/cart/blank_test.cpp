#include "cart/save.h"
#include "helpers.h"
#include "support/catch.h"

namespace tcart {

TEST_CASE("sound that a .p8 leaves out is as in a new cart") {
  const Cart cart = cart_of("__lua__\n__sfx__\n00080000\n__music__\n00 00000000\n");
  CHECK(cart.rom[0x3100] == 0);
  CHECK(cart.rom[0x3104] == 0x41);
  CHECK(cart.rom[0x3241] == 8);
  CHECK(cart.rom[0x3285] == 16);
  CHECK(cart_of(encode_p8(cart)).rom == cart.rom);
  CHECK(encode_p8(cart_of("x=1")).find("__sfx__") == std::string::npos);
}

}  // namespace tcart
