#include <algorithm>
#include <cmath>
#include <string>

#include "loop/choice.h"
#include "loop/soundtrack.h"
#include "support/catch.h"

namespace tcart::loop {
namespace {

// Four notes of 61 steps: 2.025 s, or 121.5 ticks.
const std::string kTune = R"(print"\a0l04i0cegb" poke(0x3241,61) )";
const std::string kStill = "while(1)flip()";
const std::string kHalfSecondLoop = "n=0 while(1)cls()pset(n%15,0,7)n+=1 flip()";

Loop heard_loop(const std::string& code, std::optional<Method> method = {}) {
  return choose_loop(
      {code, {}}, {},
      {.search = {.longest = 12 * kTicksPerSecond}, .method = method, .with_sound = true});
}

int largest_step(const Samples& samples) {
  int largest = 0;
  for (size_t at = 1; at < samples.size(); ++at) {
    largest = std::max(largest, std::abs(samples[at] - samples[at - 1]));
  }
  return largest;
}

}  // namespace

TEST_CASE("a loop that is heard lasts whole rounds of its tune") {
  CHECK(heard_loop(kTune + kStill).length == 122);
  CHECK(heard_loop(kTune + kHalfSecondLoop).length == 120);
  CHECK(heard_loop(R"(n=0 while(1)if n%45==0 then print"\a0cd" end n+=1 flip())").length == 90);
  const Loop dissolved =
      heard_loop(kTune + "while(1)pset(rnd(128),9,rnd(16))flip()", Method::Dissolve);
  CHECK(std::abs(std::remainder(dissolved.length, 121.5)) <= 1);

  CHECK(heard_loop(kHalfSecondLoop).length == 30);
  CHECK(choose_loop({kTune + kHalfSecondLoop, {}}, {}).length == 30);
}

TEST_CASE("a loop starts after a tune's introduction, and lasts to the end of a jingle") {
  const Loop late = heard_loop(R"(print"\a0l26i0aacegb" poke(0x3241,61) )" + kStill);
  CHECK(late.start == 62);
  CHECK(late.length == 122);
  const Loop jingle = heard_loop(R"(print"\a0cegb" poke(0x3241,61) )" + kStill);
  CHECK(jingle.start == 0);
  CHECK(jingle.length == 152);
}

TEST_CASE("a soundtrack lasts as long as its pictures, and repeats without a click") {
  const runtime::Program program(kTune + kStill, {});
  const int natural = largest_step(soundtrack(program, {}, {0, 90, 30}, 1, Seam::Raw));
  int unsmoothed = 0;
  for (const Join join : {Join::Cut, Join::Dissolve, Join::PingPong}) {
    for (const Ticks start : {0, 7, 50}) {
      const Clip clip = {start, 25, 30, join};
      const Samples samples = soundtrack(program, {}, clip, 3);
      CHECK(samples.size() == size_t{735} * 3 * clip.pictures());
      CHECK(largest_step(samples) <= natural * 11 / 10);
      unsmoothed = std::max(unsmoothed, largest_step(soundtrack(program, {}, clip, 2, Seam::Raw)));
    }
  }
  CHECK(unsmoothed > 2 * natural);
  CHECK(soundtrack({kStill, {}}, {}, {0, 30, 30}).empty());
}

}  // namespace tcart::loop
