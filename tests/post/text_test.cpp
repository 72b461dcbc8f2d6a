#include "post/text.h"

#include <algorithm>
#include <random>

#include "platforms/platform.h"
#include "post/cart_data.h"
#include "post/data_code.h"
#include "post/data_layout.h"
#include "post/thread.h"
#include "support/catch.h"
#include "syntax/parser.h"

namespace tcart::post {
namespace {

Rom data_after(const std::string& code) {
  Rom data;
  const runtime::Outcome outcome =
      runtime::run({code, {}}, {}, 30, {.on_tick = [&](const runtime::Tick& tick) {
                     std::copy_n(tick.memory.begin(), data.size(), data.begin());
                     return runtime::Flow::Continue;
                   }});
  CHECK_FALSE(outcome.error);
  return data;
}

Rom with_sprites(std::initializer_list<int> sprites) {
  Rom rom;
  for (const int sprite : sprites) rom[sprite_item(sprite).address + kSheetStride] = 0x87;
  return rom;
}

TEST_CASE("the code for some data writes just that data") {
  std::mt19937 random(1);
  for (int round = 0; round < 60; ++round) {
    Rom rom;
    for (int patch = 0; patch < 3; ++patch) {
      const size_t first = random() % rom.size();
      const size_t width = 1 + random() % 20;
      const size_t height = 1 + random() % 9;
      const uint32_t colours = round % 2 == 0 ? 0xff : 0x99;
      for (size_t byte = 0; byte < width * height; ++byte)
        rom[(first + byte / width * 64 + byte % width) % rom.size()] = random() & colours;
    }
    const platforms::Platform platform = platforms::kPlatforms[round % 3].platform;
    const std::string code = code_for_data(rom, byte_weights(platform), Printing{round % 5 > 1});
    CAPTURE(round, to_utf8(code));
    REQUIRE(data_after(code) == rom);
  }
}

TEST_CASE("only the data that a cart uses is kept") {
  const Rom rom = with_sprites({1, 2, 3, 18, 19, 40});
  CHECK(used_data("cls(1)", rom, {}).is_blank());
  CHECK(used_data("sspr(8,0,8,8,0,0)", rom, {}) == with_sprites({1}));
  CHECK(used_data("mset(0,0,40)map()", rom, {}) == with_sprites({40}));
  // No trial comes to this.
  CHECK(used_data("if(t()==9999)spr(2,0,0,2,2)", rom, {}) == with_sprites({2, 3, 18, 19}));
}

TEST_CASE("a tune keeps its patterns, their sounds and those sounds' instruments") {
  Rom wanted;
  wanted[pattern_item(4).address] = 9;
  wanted[pattern_item(4).address + 2] |= 0x80;
  wanted[sound_item(9).address] = 2 << 6;
  wanted[sound_item(9).address + 1] = 0x8a;
  wanted[sound_item(2).address + 1] = 0x0a;
  Rom rom = wanted;
  rom[pattern_item(5).address] = 10;
  rom[sound_item(10).address + 1] = 0x0a;
  CHECK(used_data("if(t()==9999)music(4)", rom, {}) == wanted);
}

TEST_CASE("a cart that reloads its data cannot be posted") {
  const TextRequest request = {{.limit = 280}};
  CHECK(make_text({"", "spr(1)", with_sprites({1})}, {}, request).faults.empty());
  CHECK(make_text({"", "reload()spr(1)", with_sprites({1})}, {}, request).faults.size() == 1);
}

TEST_CASE("the parts of a thread can be pasted together, with or without line ends") {
  const std::string code =
      "a=1 b=2\nif(a>b)a=b b=3\n?'one two',a,b\nfor i=1,9 do circ(i,i,a)end while(a<5)a+=1\nc='x "
      "y'd=a";
  for (size_t limit = 24; limit < 60; ++limit) {
    const auto thread =
        split_code(code, 9, [&](std::string_view part, bool) { return part.size() <= limit; });
    REQUIRE(thread);
    // The two shorthand lines have no place at which a line end may come or go.
    if (limit > 40) CHECK_FALSE(thread->needs_tight_joins);
    for (const std::string joint : {"", thread->needs_tight_joins ? "" : "\n"}) {
      std::string pasted;
      for (const std::string& part : thread->parts) {
        REQUIRE((part.size() <= limit && part.front() > ' ' && part.back() > ' '));
        pasted += part + joint;
      }
      REQUIRE(syntax::parse(pasted) == syntax::parse(code));
    }
  }
  const auto in_tens = [](std::string_view part, bool) { return part.size() <= 10; };
  CHECK(split_code("a='0123456789abcd'", 2, in_tens).value_or(Thread{}).needs_tight_joins);
  CHECK_FALSE(split_code(code, 2, in_tens));
}

}  // namespace
}  // namespace tcart::post
