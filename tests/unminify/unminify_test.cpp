#include "unminify/unminify.h"

#include "base/p8scii.h"
#include "support/catch.h"
#include "support/random_program.h"
#include "trace/compare.h"

using namespace tcart;

namespace {

std::string unminified(std::string_view code) {
  return to_utf8(unminify::unminify(from_utf8(code), {}));
}

}  // namespace

TEST_CASE("a paced cart has its idioms spelled out") {
  CHECK(unminified("r=rnd fillp(▒)?'⁶!5f2c³'\n::_::pset(r(9)\\1,@24364,u)?'⁶1⁶c'\ngoto _") ==
        "fillp(0x5a5a.8)\n"
        "poke(0x5f2c, 3)\n"
        "while true do\n"
        "  pset(flr(rnd(9)), peek(0x5f2c), nil)\n"
        "  flip()\n"
        "  cls()\n"
        "end");
}

TEST_CASE("a printed clear stays if a clip, camera or cursor could ever tell it from cls()") {
  for (const std::string late :
       {"clip(32,32,64,64)", "camera(0,-200)", "poke(0x5f20,9)", "print(f)"}) {
    INFO(late);
    const std::string code =
        "f=0::_::f+=1if(f==9000)" + late + "\ncircfill(64,64,f%70,8)?'⁶1⁶c'\ngoto _";
    CHECK(unminified(code).find("cls") == std::string::npos);
  }
  CHECK(unminified("camera(-64,-64)::_::circ(0,0)?'⁶1⁶c'\ngoto _").find("cls") !=
        std::string::npos);
}

TEST_CASE("a cart that never flips keeps its costs, and gets notes") {
  CHECK(unminified("r=rnd::_::pset(r(128)\\1,r(128),r(16))goto _") ==
        "-- kept short, as other code would\n"
        "-- change the timing or the picture:\n"
        "-- r is rnd\n"
        "-- x\\1 is flr(x)\n"
        "\n"
        "r = rnd\n"
        "while true do\n"
        "  pset(r(128) \\ 1, r(128), r(16))\n"
        "end");
}

TEST_CASE("a name that does not mean what it seems is left alone") {
  CHECK(unminified("r=rnd r=sin r(1)") == "r = rnd\nr = sin\nr(1)");
  CHECK(unminified("flr=1x=flr\\1") == "flr = 1\nx = flr \\ 1");
  CHECK(unminified("▒+=1x=btn(❎)") == "▒ += 1\nx = btn(❎)");
  CHECK(unminified("_ENV.u=1x=u") == "_ENV.u = 1\nx = u");
}

TEST_CASE("idioms stay in a cart that is too costly to try them on") {
  const auto cart = [](const std::string& maps) {
    return "r=rnd::_::for i=1," + maps + " do map(0,0,0,0,0,0)end pset(r(9),1)flip()goto _";
  };
  CHECK(unminified(cart("9")).find("r(9)") == std::string::npos);
  CHECK(unminified(cart("9000")).find("r(9)") != std::string::npos);
}

TEST_CASE("labels that remain get words for names") {
  CHECK(unminified("::_::flip()if(btn(0))goto ★\ngoto _::★::") ==
        "::loop::\nflip()\nif btn(0) then\n  goto skip\nend\ngoto loop\n\n::skip::");
}

TEST_CASE("random programs draw and print the same afterwards") {
  const trace::Trial trial{"", {.seed = 5_fx}, 20};
  for (uint32_t seed = 0; seed < 12; ++seed) {
    const std::string code = testing::random_program(
        seed, {.main_loop = seed % 4 == 0 ? testing::MainLoop::Flip : testing::MainLoop::None});
    INFO(to_utf8(code));
    const trace::Trace original = trace::record({code, {}}, trial);
    REQUIRE_FALSE(original.error);
    REQUIRE_FALSE(trace::compare(original, {unminify::unminify(code, {}), {}}, trial).difference);
  }
}
