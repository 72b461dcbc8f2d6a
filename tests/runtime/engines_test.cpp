#include "base/p8scii.h"
#include "recording.h"
#include "support/catch.h"
#include "support/random_program.h"

namespace tcart::runtime {

TEST_CASE("the engines agree on frames, output, errors and cycles of random programs") {
  constexpr int kPrograms = 300;
  int on_fast_engine = 0;
  for (int seed = 0; seed < kPrograms; ++seed) {
    std::string code = to_utf8(
        testing::random_program(seed, {.main_loop = static_cast<testing::MainLoop>(seed % 3)}));
    // With most of the first frame used up, the cycles run out somewhere in the program.
    if (seed % 2 == 1) code.insert(0, "for i=1,135 do cls() end ");
    INFO(code);
    if (record_both(code, 8).engine == Engine::Fast) ++on_fast_engine;
  }
  CHECK(on_fast_engine > kPrograms / 2);
}

TEST_CASE("the engines agree when the cycles run out just before a call that costs nothing") {
  record_both("::_:: x=rnd(9) y=sin(x)*x*x*x+cos(x)*x*x+abs(x)*x+x*x/3 goto _", 60);
}

}  // namespace tcart::runtime
