#include <random>

#include "cart/compression.h"
#include "cart/losses.h"
#include "cart/save.h"
#include "helpers.h"
#include "image/png.h"
#include "support/catch.h"
#include "support/random_program.h"

using namespace tcart;
using namespace std::string_literals;

namespace {

Cart full_cart() {
  Cart cart = cart_of("-- title\n?'♥A⁶'\n-->8\nx=1\n__meta:title__\nhello\n");
  std::mt19937 random(1);
  for (uint8_t& byte : cart.rom) byte = static_cast<uint8_t>(random());
  for (uint8_t& pixel : cart.label.emplace().pixels) pixel = random() % kPalette.size();
  return cart;
}

std::string noise(size_t size, uint32_t alphabet) {
  std::mt19937 random(alphabet);
  std::string bytes(size, ' ');
  for (char& byte : bytes) byte = static_cast<char>(255 - random() % alphabet);
  return bytes;
}

}  // namespace

TEST_CASE("sections land where PICO-8 keeps them") {
  const Rom rom = cart_of(
                      "__lua__\n__gfx__\n1f\n2\n__gff__\n8a\n__map__\n1F\n"
                      "__sfx__\n010203043fa52\n__music__\n05 01420344\n")
                      .rom;
  CHECK(rom[0] == 0xf1);
  CHECK(rom[64] == 0x02);
  CHECK(rom[0x3000] == 0x8a);
  CHECK(rom[0x2000] == 0x1f);
  CHECK(std::vector<int>(&rom[0x3100], &rom[0x3104]) == std::vector{0x81, 0x42, 0x83, 0x44});
  CHECK(rom[0x3200] + rom[0x3201] * 256 == (0x3f | 2 << 6 | 5 << 9 | 2 << 12 | 1 << 15));
  CHECK(std::vector<int>(&rom[0x3240], &rom[0x3244]) == std::vector{1, 2, 3, 4});
}

TEST_CASE("overlong data does not spill over, and broken data is named") {
  std::string rows;
  for (int row = 0; row < 200; ++row) rows += std::string(130, '1') + '\n';
  const Rom rom = cart_of("__lua__\n__gfx__\n" + rows).rom;
  CHECK(rom[0x1fff] == 0x11);
  CHECK(rom[0x2000] == 0);
  CHECK(cart_of("__lua__\n__gfx__\n77\nthanks for playing!").rom[0] == 0x77);
  CHECK(refusal_of("__lua__\n__gfx__\n1z\n" + rows) ==
        "a.lua:3:1: this line of __gfx__ is not all hex digits");
  CHECK(refusal_of("__lua__\nx=1\n__lua__\n").starts_with("a.lua:3:1: a second __lua__"));
}

TEST_CASE("no row is dropped without a word") {
  for (const char* rows : {"7777\n7OO7\n7777", "7777\n7OO7", "7777\nOOOO", "77\nnote\n77"}) {
    CHECK(refusal_of("__lua__\n__gfx__\n"s + rows) ==
          "a.lua:4:1: this line of __gfx__ is not all hex digits");
  }
  for (const std::string section : {"gfx", "map", "sfx", "music", "label"}) {
    CHECK(refusal_of("__lua__\n__" + section + "__\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> b")
              .ends_with("marks a merge conflict; resolve it"));
  }
}

TEST_CASE("PICO-8's clipboard form is read") {
  const Cart cart = full_cart();
  std::string hex;
  for (const uint8_t byte : encode_p8_png(cart)) {
    hex += {"0123456789abcdef"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
  }
  const Cart copy = cart_of("[cart]" + hex.substr(0, 77) + "\r\n" + hex.substr(77) + "[/cart]\n");
  CHECK(copy.code == cart.code);
  CHECK((copy.rom == cart.rom));
  CHECK(refusal_of("[cart]" + hex).ends_with("no [/cart]"));
  CHECK(refusal_of("[cart]8g[/cart]").ends_with("hex digits"));
}

TEST_CASE("a link is read back") {
  const Cart cart =
      cart_of("?'ヲA'for i=1,9do?i,i,i,i,i,i,i,i,i,i,i,i\nend\n__gfx__\n1223334444\n5");
  const std::string link = education_link(cart);
  for (const Cart& copy : {load_cart(link), cart_of(link.substr(12) + " #pico8\n"),
                           cart_of("[InternetShortcut]\r\nURL=" + link + "\r\nIconIndex=0")}) {
    CHECK(copy.code == cart.code);
    CHECK((copy.rom == cart.rom));
  }
  CHECK(refusal_of(link.substr(0, 46)).starts_with("cannot read a.lua"));
  CHECK(refusal_of("https://www.pico-8-edu.com/").ends_with("holds no code"));
}

TEST_CASE("a title outlasts the comments that gave it") {
  Cart cart = cart_of("-- tunnel\n--by me\nx=1");
  cart.code = "x=1";
  CHECK(title_of(cart).name == "tunnel");
  CHECK(title_of(cart).byline == "by me");
  CHECK(encode_p8_png(cart) == encode_p8_png(cart_of("x=1\n__meta:title__\ntunnel\nby me")));
  CHECK(encode_p8_png(cart) != encode_p8_png(cart_of("x=1")));
}

TEST_CASE("only someone's work counts as lost") {
  const Rom game = cart_of("__gfx__\n7\n__map__\n01\n__sfx__\n0001000018050").rom;
  CHECK(lost_data(game, {}) == "sprites, map and sound");
  CHECK(lost_data(game, game).empty());
  CHECK(lost_data(cart_of("__sfx__\n00100000\n__music__\n00 41424344").rom, {}).empty());
}

TEST_CASE("every format gives back what it can hold") {
  const Cart cart = full_cart();
  const Cart text = read_cart("a.p8", encode_p8(cart));
  const Cart picture = read_cart("a.p8.png", encode_p8_png(cart));
  for (const Cart& copy : {text, picture, read_cart("A.ROM", encode_rom(cart))}) {
    CHECK(copy.code == cart.code);
    CHECK((copy.rom == cart.rom));
  }
  CHECK((text.label == cart.label));
  CHECK((picture.label == cart.label));
  CHECK(text.other_sections == std::vector<Section>{{"meta:title", "hello\n"}});
  const Cart unknown = cart_of(encode_p8(cart_of("pico-8 cartridge\n__foo__\na\n__lua__\nx=1")));
  CHECK(unknown.code == "x=1");
  CHECK(unknown.other_sections == std::vector<Section>{{"foo", "a\n"}});
  CHECK(encode_p8(cart_of("x=1")).ends_with("__lua__\nx=1\n"));
}

TEST_CASE("a picture that is no cart is named as such") {
  const auto png = [](image::Size size) { return image::encode_png(image::Picture(size, 7)); };
  CHECK(refusal_of(png({128, 128})) ==
        "a.lua is a 128x128 picture, not a cart: a .p8.png is 160x205");
  CHECK(refusal_of(png({160, 205})).starts_with("a.lua holds no cart"));
}

TEST_CASE("both compressions are read") {
  // a, an escaped -, a copy of 5 from 2 back, a line end.
  CHECK(decompress_code(":c:\0\0\x08\0\0\x0d\0-\x3c\x32\x01"s) == "a-a-a-a\n");
  // The literal of rank 97, then a copy of 4 from 1 back.
  CHECK(decompress_code("\0pxa\0\5\0\0\x17\x1b\x04"s) == "aaaaa");
  CHECK(decompress_code("x=1\0junk"s) == "x=1");
  CHECK_THROWS_AS(decompress_code("\0pxa\0\5\0\0\x06\x01"s), InputError);
  CHECK_THROWS_AS(decompress_code(":c:\0\0\x08\0\0\x0d"s), InputError);
}

TEST_CASE("compressed code decompresses to itself") {
  const std::string program = testing::random_program(1);
  const std::string mixed = program + noise(400, 255) + program;
  for (const std::string& code :
       {""s, "x"s, program, std::string(9000, 'a'), noise(900, 2), noise(900, 30), mixed}) {
    const std::string stored = compress_code(code);
    CHECK(decompress_code(stored) == code);
    CHECK(stored.size() <= code.size());
  }
  for (uint32_t seed = 1; seed <= 20; ++seed) {
    const std::string code = testing::random_program(seed);
    const auto bits = static_cast<int>(8 * compress_code(code).size());
    CHECK(std::abs(estimate_compressed_bits(code) - bits) < bits / 30);
  }
  CHECK(compress_code(program).size() < program.size() * 6 / 10);
  // Literals are dear at first here, and pay only later.
  CHECK(compress_code(noise(6000, 58)).size() < 5950);
  // Noise costs little more than its own bytes.
  CHECK(compress_code(program + noise(400, 255)).size() < compress_code(program).size() + 420);
}

TEST_CASE("a link holds the code and the sprites") {
  CHECK(education_link(cart_of("?'ヲ'")) == "https://www.pico-8-edu.com/?c=Pyf4Jw==");
  CHECK(education_link(cart_of("x=1\n__gfx__\n1223334444\n5")) ==
        "https://www.pico-8-edu.com/?c=eD0x&g=BSj0Aw-wvF");
}

TEST_CASE("a cart that a format cannot hold is refused") {
  CHECK_THROWS_AS(education_link(full_cart()), DoesNotFit);
  CHECK_THROWS_AS(encode_rom({"a", noise(16000, 255)}), DoesNotFit);
  CHECK_THROWS_AS(encode_rom({"a", std::string(65536, 'a')}), DoesNotFit);
  CHECK_THROWS_AS(encode_p8({"a", "x=[[\n__gfx__\n]]"}), DoesNotFit);
}
