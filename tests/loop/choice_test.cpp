#include "loop/choice.h"

#include <algorithm>
#include <string>
#include <vector>

#include "carts.h"
#include "loop/clip.h"
#include "loop/dissolve.h"
#include "support/catch.h"

namespace tcart::loop {
namespace {

struct Shown {
  Loop loop;
  std::vector<Frame> frames;

  std::string method() const { return std::string(name_of(loop.method)); }
};

Shown shown(const std::string& code, Request request = {}, const runtime::Settings& settings = {}) {
  request.search.longest = 8 * kSecond;
  const runtime::Program program(code, {});
  Shown result = {choose_loop(program, settings, request), {}};
  play(program, settings, clip_of(result.loop, result.loop.fps),
       [&](const Frame& frame) { result.frames.push_back(frame); });
  return result;
}

int pixels_of(const Frame& frame, int colour) {
  return static_cast<int>(std::ranges::count(frame.pixels, colour));
}

int pixels_between(const Frame& a, const Frame& b) {
  int count = 0;
  for (int at = 0; at < kScreenPixels; ++at) count += a.pixels[at] != b.pixels[at];
  return count;
}

int dot_of(const Frame& frame) {
  return static_cast<int>(std::ranges::find(frame.pixels, 7) - frame.pixels.begin());
}

const std::string kSpray = animated("for i=1,100 do pset(rnd(128),rnd(128),rnd(16)) end");

TEST_CASE("a cart's marks choose its frames") {
  const std::string marks = "if(n==30)extcmd'rec'\nif(n==75)extcmd('video',4)\n";
  for (const std::string& code :
       {animated(marks + "cls()pset(n,0,7)"), "_set_fps(60)" + animated(marks + "cls()pset(n,0,7)"),
        "n=0 function _draw() " + marks + "cls()pset(n,0,7)n+=1 end",
        animated(marks + "cls()pset(n,0,7)if(n==99)n=nil\n")}) {
    CAPTURE(code);
    const Shown result = shown(code);
    CHECK(result.method() == "marked");
    REQUIRE(result.frames.size() == 45);
    CHECK(dot_of(result.frames.front()) == 30);
    CHECK(dot_of(result.frames.back()) == 74);
  }
  CHECK(shown(animated("if(n==3)extcmd'rec'\ncls()pset(n%9,0,7)")).method() == "exact");
  CHECK(shown(animated("if(n==3)extcmd'video'\ncls()pset(n%9,0,7)")).method() == "exact");
}

TEST_CASE("rec_frames takes one picture for each flip, however slow") {
  const Shown result = shown(
      "extcmd'rec_frames' for n=0,9 do cls() for i=1,400 do memset(0,0,4096) end pset(n,0,7) "
      "flip() end extcmd'video'");
  REQUIRE(result.frames.size() == 10);
  for (int frame = 0; frame < 10; ++frame) CHECK(dot_of(result.frames[frame]) == frame);
}

TEST_CASE("a recorded game is shown as it was played") {
  const std::string script = "0\n20 right p2.x mouse=3,4 click\n40\n60 end\n";
  const runtime::InputScript input = runtime::parse_input_script(script, "");
  CHECK(input_script_text(input) == "0\n20 right p2.x mouse=3,4 click\n40\n60 end\n");
  const Shown result =
      shown("x=0 function _draw()cls()if(btn(1))x+=1\npset(x,0,7)end", {}, {.input = input});
  CHECK(result.method() == "marked");
  REQUIRE(result.frames.size() == 30);
  CHECK(dot_of(result.frames.back()) == 10);
}

TEST_CASE("a cart that ends on a still plays through and holds its end") {
  const Shown result = shown("for x=0,19 do pset(x,0,7) flip() end");
  CHECK(result.method() == "once");
  CHECK(result.loop.kind == Kind::Exact);
  REQUIRE(result.frames.size() == 19 + kFinalHold / 2);
  CHECK(pixels_of(result.frames.front(), 7) == 1);
  CHECK(pixels_of(result.frames.back(), 7) == 20);
  CHECK(shown("pset(1,1,7)").frames.size() == 1);
  CHECK(shown("for x=0,19 do pset(x,0,7) flip() end", {.method = Method::Cut}).frames.size() == 1);
}

TEST_CASE("a replayed spray changes no more at its seam than the cart can in a frame") {
  const Shown result = shown(kSpray);
  CHECK(result.method() == "replay");
  CHECK(result.loop.kind == Kind::None);
  for (size_t at = 0; at < result.frames.size(); ++at) {
    const int step =
        pixels_between(result.frames[at], result.frames[(at + 1) % result.frames.size()]);
    REQUIRE((step > 30 && step <= 100));
  }
  CHECK(shown(kSpray, {}, {.engine = runtime::Engine::Bytecode}).frames == result.frames);
  CHECK(shown(kSpray, {.method = Method::Replay, .length = 5 * kSecond}).frames.size() == 150);
}

TEST_CASE("a cart that never flips is replayed too") {
  CHECK(shown("::_::memset(0,0,999)pset(rnd(128),rnd(128),rnd(16))goto _").method() == "replay");
}

TEST_CASE("particles cross the seam of a replay") {
  const Shown result = shown("p={}" + animated("cls()add(p,{x=rnd(128),y=0})for o in all(p)do "
                                               "pset(o.x,o.y,7)o.y+=1 if(o.y>127)del(p,o)\nend"));
  REQUIRE(result.method() == "replay");
  const auto& last = result.frames.back().pixels;
  CHECK(std::equal(last.begin(), last.end() - kScreenSize,
                   result.frames.front().pixels.begin() + kScreenSize));
}

TEST_CASE("a replay is as long as the cart's motion takes to come round") {
  const Shown result =
      shown(animated("for i=1,300 do pset(rnd(128),rnd(128),0) end "
                     "circfill(64+cos(t()/5)*40,64+sin(t()/5)*40,9,7)"));
  CHECK(result.method() == "replay");
  CHECK(result.frames.size() == 150);
}

TEST_CASE("a replay that settles into a still, or jumps, has failed") {
  const std::string grows = animated("pset(rnd(128),rnd(128),7)");
  CHECK(shown(grows).method() == "dissolve");
  CHECK_THROWS_AS(shown(grows, {.method = Method::Replay}), NoSuchLoop);
  CHECK(shown(animated("cls()circfill(n/10,64,9)")).method() == "dissolve");
}

TEST_CASE("a cart that keeps changing scene loops at one of its own changes") {
  const Shown result =
      shown(animated("srand(n\\20)cls(n\\20%2*3)for i=1,9 do "
                     "circfill(rnd(128)+n%20,rnd(128),rnd(20),rnd(16))end"));
  CHECK(result.method() == "near");
  CHECK(result.frames.size() % 20 == 0);
  // The lines jump at the seam, which goes unseen only if the background changes there as well.
  const Shown flashing = shown(animated(
      "cls(8+n\\20%5)srand()for i=1,40 do x=(rnd(128)+n*rnd())%128 line(x,i*3,x+9,i*3,0)end"));
  CHECK(flashing.method() == "near");
  CHECK(flashing.frames.front().pixels[0] != flashing.frames.back().pixels[0]);
}

TEST_CASE("a method that is asked for by name works or says that it does not") {
  const std::string ball = animated("cls()pset(n%37,9,7)");
  CHECK(shown(ball, {.method = Method::Exact}).frames.size() == 37);
  CHECK(shown(ball, {.method = Method::PingPong}).frames.size() == 72);
  CHECK_THROWS_AS(shown(ball, {.method = Method::Once}), NoSuchLoop);
  CHECK_THROWS_AS(shown(ball, {.method = Method::Marked}), NoSuchLoop);
  CHECK_THROWS_AS(shown(kSpray, {.method = Method::Exact}), NoSuchLoop);
  CHECK_THROWS_AS(shown(ball, {.method = Method::Exact, .length = kSecond}), InputError);
}

TEST_CASE("a dissolve fades the continuation into the opening, a little in each frame") {
  const Shown result =
      shown(animated("cls(n<90 and 8 or 12)"), {.method = Method::Dissolve, .length = 3 * kSecond});
  REQUIRE(result.frames.size() == 90);
  CHECK(pixels_of(result.frames[44], 8) == kScreenPixels);
  CHECK(pixels_of(result.frames[45], 12) == kScreenPixels);
  for (int frame = 46; frame < 90; ++frame) {
    const int gained = pixels_of(result.frames[frame], 8) - pixels_of(result.frames[frame - 1], 8);
    REQUIRE((gained >= 0 && gained < kScreenPixels / 16));
  }
  CHECK(pixels_of(result.frames.back(), 8) == kScreenPixels);
}

TEST_CASE("each region of a dissolve crosses when its two sides agree") {
  // Something shows on the left only early, and on the right only late. Neither is ever faded.
  std::vector<Frame> outgoing(45), incoming(45);
  for (int frame = 0; frame < 45; ++frame) {
    for (int y = 0; y < kScreenSize; ++y) {
      if (frame < 14) outgoing[frame].pixels[y * kScreenSize] = 7;
      if (frame > 30) incoming[frame].pixels[y * kScreenSize + 127] = 8;
    }
  }
  dissolve(outgoing, incoming);
  for (int frame = 0; frame < 45; ++frame) {
    CHECK(pixels_of(incoming[frame], 7) == (frame < 14 ? kScreenSize : 0));
    CHECK(pixels_of(incoming[frame], 8) == (frame > 30 ? kScreenSize : 0));
  }
}

}  // namespace
}  // namespace tcart::loop
