#include "pack/decoder.h"

#include "helpers.h"
#include "pack/raster.h"
#include "platforms/hazards.h"
#include "runtime/runtime.h"

namespace tcart::pack::testing {
namespace {

// From a dirty screen, as when the cart is pasted into PICO-8.
Frame drawn_by(const std::string& code) {
  Frame last;
  const runtime::Observer observer = {.on_tick = [&](const runtime::Tick& tick) {
    last = tick.frame;
    return runtime::Flow::Continue;
  }};
  const runtime::Settings settings = {.cpu = runtime::Cpu::Unlimited, .screen_fill = 0x5a};
  REQUIRE_FALSE(runtime::run(runtime::Program(code, {}), settings, 8, observer).error);
  return last;
}

void check_survives_posting(const std::string& string, const std::string& cart) {
  CHECK(string.find_first_of("\"\\ .@#ABCDEFGHIJKLMNOPQRSTUVWXYZ") == std::string::npos);
  CHECK(from_utf8(to_utf8(cart)) == cart);
  for (const platforms::PlatformFacts& facts : platforms::kPlatforms) {
    CHECK_FALSE(platforms::has_link(facts.platform, cart));
  }
}

}  // namespace

TEST_CASE("a drawing's cart draws what unpack shows") {
  Dice dice(5);
  for (int trial = 0; trial < 60; ++trial) {
    const Drawing drawing = random_drawing(dice, trial % 3 != 0);
    const std::string cart = cart_for(drawing, kUnitWeights);
    INFO(to_utf8(cart));
    REQUIRE((drawn_by(cart) == render(drawing)));
    CHECK(decode_drawing(string_in_cart(cart).value_or("")) == drawing);
    check_survives_posting(encode_drawing(drawing), cart);
  }
}

TEST_CASE("a bitmap's cart draws what unpack shows, whatever the coding") {
  Dice dice(6);
  for (int trial = 0; trial < 120; ++trial) {
    const Frame picture = random_bitmap(dice, 24);
    bitmap::Bitmap packed = {bitmap::grid_of(picture), {}, {}};
    packed.coding = {bitmap::Method(trial % 3),
                     trial % 2 == 0 ? bitmap::kAsciiSymbols : bitmap::kAllSymbols};
    for (int i = dice.below(5); i > 0; --i) packed.coding.neighbours |= 1U << dice.below(14);
    packed.data = encode_cells(packed.grid, packed.coding);
    const std::string cart = cart_for(packed, kUnitWeights);
    INFO(to_utf8(cart));
    REQUIRE((drawn_by(cart) == picture));
    CHECK_FALSE(string_in_cart(cart));
    CHECK(is_packed_cart(cart));
    check_survives_posting(bitmap::encode(packed), cart);
  }
}

}  // namespace tcart::pack::testing
