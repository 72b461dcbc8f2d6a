#include "loop/loop.h"

#include <algorithm>
#include <random>
#include <string>

#include "carts.h"
#include "loop/clip.h"
#include "loop/period.h"
#include "loop/retime.h"
#include "support/catch.h"

namespace tcart::loop {
namespace {

Loop loop_of(const std::string& code, Ticks longest = 8 * kSecond, Ticks earliest = 0) {
  return find_loop({code, {}}, {}, {earliest, longest});
}

std::string summary(const Loop& loop) {
  return std::string(name_of(loop.kind)) + " " + std::to_string(loop.start * loop.fps / kSecond) +
         "+" + std::to_string(loop.frames()) + "@" + std::to_string(loop.fps);
}

// The cart shows its frame number as the place of a dot.
std::vector<int> frames_shown(const Clip& clip) {
  std::vector<int> numbers;
  play({"n=-1 function _update60() n+=1 cls() pset(n,0,7) end", {}}, {}, clip,
       [&](const Frame& frame) {
         numbers.push_back(static_cast<int>(std::find(frame.pixels.begin(), frame.pixels.end(), 7) -
                                            frame.pixels.begin()));
       });
  CHECK(static_cast<int>(numbers.size()) == clip.pictures());
  return numbers;
}

std::string fixed(const std::string& code, Ticks longest) {
  const std::vector<Retiming> found = propose_retimings(code, {}, {}, {0, longest}).retimings;
  if (found.empty()) return "nothing";
  std::string result = edited(code, found[0].edits());
  CHECK(summary(find_loop({result, {}}, {}, {0, longest, true})) == summary(found[0].loop));
  return result;
}

TEST_CASE("a period agrees with a plain search") {
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::vector<uint64_t> values(30);
    const size_t period = 1 + random() % 12;
    const size_t settled = period + random() % 12;
    for (size_t at = 0; at < values.size(); ++at) {
      values[at] = at < settled ? random() % 2 : values[at - period];
    }
    std::optional<Period> expected;
    for (int length = 10; length > 0; --length) {
      int start = 30 - length;
      while (start > 0 && values[start - 1] == values[start - 1 + length]) --start;
      if (start + length <= 16) expected = {start, length};
    }
    REQUIRE(lasting_period(values, 10, 16) == expected);
  }
}

TEST_CASE("exact loops have their shortest period and earliest start") {
  CHECK(summary(loop_of(animated("cls()pset(n%37,9,7)"))) == "exact 0+37@30");
  CHECK(summary(loop_of(animated("cls()circ(64,64,30+sin(t()/3)*20)"))) == "exact 0+90@30");
  CHECK(summary(loop_of(animated("cls()pset(n%4,0,7)pset(n%6,1,7)"))) == "exact 0+12@30");
  CHECK(summary(loop_of("_set_fps(60)" + animated("cls()pset(n%45,9,7)"))) == "exact 0+45@60");
  CHECK(summary(loop_of(animated("cls()pset(n%37,9,7)"), 8 * kSecond, kSecond)) ==
        "exact 30+37@30");
}

TEST_CASE("an exact loop starts after its warm-up") {
  // The trail is complete once the dot has been all the way along.
  CHECK(summary(loop_of(animated("pset((n-1)%50,9,1)pset(n%50,9,7)"))) == "exact 48+50@30");
  CHECK(summary(loop_of(animated("cls()pset(n%20,9,7)pset(n<700 and 3 or -1,0,8)"))) ==
        "exact 700+20@30");
  CHECK(summary(loop_of("for x=0,9 do pset(x,0,7) flip() end")) == "exact 9+1@30");
}

TEST_CASE("a pause or a brief repeat is not a loop") {
  CHECK(loop_of(animated("cls()circfill(max(n-300)/8,64,9)")).kind == Kind::None);
  CHECK(loop_of(animated("cls()circfill(n<300 and n%20 or n/10,64,9)")).kind == Kind::None);
  CHECK(loop_of(animated("cls(n\\3000)pset(n%20,9,7)")).kind != Kind::Exact);
  CHECK(summary(loop_of(animated("cls()pset(min(n%200,20),9,7)"))) == "exact 0+200@30");
}

TEST_CASE("a period that drifts is a near loop") {
  for (const char* phase : {"t()*(1/3)", "n*(1/90)", "t()/3.003"}) {
    CAPTURE(phase);
    const Loop loop = loop_of(
        animated(std::string("cls()a=") + phase + " line(64,64,64+cos(a)*60,64+sin(a)*60,7)"));
    CHECK(loop.kind == Kind::Near);
    CHECK(loop.frames() == 90);
    CHECK(loop.seam < 1);
  }
}

TEST_CASE("a seam must match in motion as well as position") {
  // The ball passes every place twice, in opposite directions, and never again the same way.
  CHECK(loop_of(animated("cls()circfill(abs(n-600)/6,64,9)")).kind == Kind::None);
}

TEST_CASE("noise loops anywhere, but a jump or slow growth does not") {
  const Loop noise = loop_of(animated("cls()for i=0,99 do pset(rnd(128),rnd(128),7) end"));
  CHECK(noise.kind == Kind::Near);
  const Loop growth = loop_of(animated("pset(rnd(128),rnd(128),7)"));
  CHECK(growth.kind == Kind::None);
  CHECK(growth.seam > 1);
  CHECK(growth.length >= 4 * kSecond);
  CHECK(loop_of(animated("cls()pset(t(),64,7)")).kind == Kind::None);
}

TEST_CASE("the search gives up on a busy cart only if its screen is blank") {
  const Loop blank = loop_of("::_::cls()goto _");
  CHECK(blank.ending == Ending::Stalled);
  CHECK(summary(blank) == "none 0+1@30");
  CHECK(summary(loop_of("::_::cls()flip()goto _")) == "exact 0+1@30");
  CHECK(summary(loop_of("pset(9,9,7)::_::memset(0,0,4096)goto _")) == "exact 0+1@30");
}

// Each map() counts as a whole one, so this uses up a search's work in little time.
std::string costly(int maps_per_frame, const std::string& body) {
  return animated("for i=1," + std::to_string(maps_per_frame) + " do map(0,0,0,0,0,0) end " + body);
}

TEST_CASE("the search of a costly cart stops at the same tick on every engine") {
  const runtime::Program program(costly(9000, "cls()circfill(n,64,9,7)"), {});
  const Loop loop = find_loop(program, {});
  CHECK(loop.ending == Ending::Costly);
  CHECK(loop.kind == Kind::None);
  CHECK(loop.watched < 20 * kSecond);
  CHECK(loop.start + loop.length <= loop.watched);
  for (const runtime::Engine engine : {runtime::Engine::Bytecode, runtime::Engine::Lua}) {
    const Loop other = find_loop(program, {.engine = engine});
    CHECK(other.watched == loop.watched);
    CHECK(summary(other) == summary(loop));
  }
}

TEST_CASE("a loop that the search could not afford to confirm is not exact") {
  const runtime::Program program(costly(2500, "cls()circfill(64+cos(n/256)*40,64,9,7)"), {});
  const Loop unconfirmed = find_loop(program, {});
  CHECK(unconfirmed.ending == Ending::Costly);
  CHECK(summary(unconfirmed) == "near 0+256@30");
  CHECK(summary(find_loop(program, {}, {.exhaustive = true})) == "exact 0+256@30");
}

TEST_CASE("a search that runs out of work before its start gives one frame") {
  const Loop loop = loop_of("::_::map(0,0,0,0,0,0)goto _", 8 * kSecond, 60 * kSecond);
  CHECK(loop.ending == Ending::Costly);
  CHECK(summary(loop) == "none 1800+1@30");
}

TEST_CASE("a cart's error ends the search") {
  CHECK_THROWS_AS(loop_of(animated("if(n==99)n=nil\n")), CartError);
}

TEST_CASE("a clip samples ticks evenly") {
  const int first = frames_shown({0, 1, 60})[0];
  const auto from_first = [&](std::vector<int> numbers) {
    for (int& number : numbers) number += first;
    return numbers;
  };
  CHECK(frames_shown({3, 3, 30}) == from_first({3, 5, 7}));
  CHECK(frames_shown({0, 7, 50}) == from_first({0, 1, 2, 3, 4, 6, 7}));
  CHECK(frames_shown({0, 4, 60, Join::PingPong}) == from_first({0, 1, 2, 3, 2, 1}));
  CHECK_THROWS_AS(frames_shown({kLatestTick, 1, 30}), InputError);
  CHECK_THROWS_AS(frames_shown({0, kLongestPingPong + 1, 30, Join::PingPong}), InputError);
}

TEST_CASE("a loop keeps whole frames at another rate") {
  CHECK(clip_of({Kind::Exact, 0, 45, 60}, 30).frames == 45);
  CHECK(clip_of({Kind::Exact, 0, 240, 30}, 50).frames == 200);
  CHECK(clip_of({Kind::Exact, 0, 1, 60}, 30).frames == 1);
  CHECK(clip_of({Kind::Near, 0, 100, 60}, 50).frames == 83);
}

TEST_CASE("the smallest change that closes a loop is proposed") {
  const auto dot = [](const std::string& setup, const std::string& x, const std::string& y) {
    return animated("cls()" + setup + " pset(64+" + x + "*60,64+" + y + "*60,7)");
  };
  CHECK(fixed(dot("", "cos(t()/4)", "sin(t()/7)"), 8 * kSecond) ==
        dot("", "cos(t()/3.5)", "sin(t()/7)"));
  CHECK(fixed(dot("", "cos(t()/4)*cos(t()/2)", "sin(t()/7)"), 8 * kSecond) ==
        dot("", "cos(t()/4)*cos(t()/2)", "sin(t()/8)"));
  CHECK(fixed(dot("s=sin a=t()*.2", "s(a)", "s(a*2)"), 6 * kSecond) ==
        dot("s=sin a=t()/5", "s(a)", "s(a*2)"));
  CHECK(fixed(dot("", "cos(t()*.3)", "sin(.7*t())"), 10 * kSecond) ==
        dot("", "cos(t()*3/10)", "sin(7*t()/10)"));
  CHECK(fixed("a=0 " + dot("a+=.008", "cos(a)", "sin(a)"), 5 * kSecond) ==
        "a=0 " + dot("a+=1/128", "cos(a)", "sin(a)"));
  CHECK(fixed(dot("", "cos(t()*-.9)", "sin(t())"), 2 * kSecond) ==
        dot("", "cos(t()*-1)", "sin(t())"));
  CHECK(fixed(dot("", "rnd()", "sin(t()/7)"), 4 * kSecond) == "nothing");
}

TEST_CASE("periods are followed through constants, functions and a loop's bounds") {
  CHECK(fixed("m='ten chars!' function _draw()cls()pset((t()*37)%(#m*12),t()*16%64,7)end",
              4 * kSecond) ==
        "m='ten chars!' function _draw()cls()pset((t()*30)%(#m*12),t()*16%64,7)end");
  CHECK(fixed("function f(a)return a/9 end " + animated("cls()pset(64+sin(f(t()))*60,9,7)"),
              8 * kSecond) ==
        "function f(a)return a/8 end " + animated("cls()pset(64+sin(f(t()))*60,9,7)"));
  CHECK(fixed(animated("cls()for a=t()/9,t()/9+.5,.25 do pset(64+sin(a)*60,9,7)end"),
              8 * kSecond) != "nothing");
}

TEST_CASE("when no change works, the expression that prevents it is named") {
  const auto blamed = [](const std::string& body) {
    const std::string code = "x=0 v=1 " + animated("cls()" + body);
    const Proposals proposals = propose_retimings(code, {}, {}, {0, 4 * kSecond});
    return proposals.retimings.empty() ? std::string(text_at(code, proposals.obstacle.span))
                                       : "none";
  };
  CHECK(blamed("pset(rnd(128),9,7)") == "rnd(128)");
  CHECK(blamed("srand()pset(t()*rnd(40)%128,9,7)") == "t()*rnd(40)");
  CHECK(blamed("srand()pset(rnd(9),t()*t()%128,7)") == "t()*t()");
  CHECK(blamed("srand()for i=0,n%7 do pset(t()*rnd(40)%128,9,7)end") == "t()*rnd(40)");
  CHECK(blamed("pset(64+sin(t()/99)*60,9,7)") == "sin(t()/99)");
  CHECK(blamed("v=cos(x/7)x+=v pset(x%128,9,7)") == "x+=v");
  CHECK(blamed("?t()\n") == "t()");
}

TEST_CASE("the search for changes to a costly cart gives up") {
  const std::string code = costly(9000, "pset(cos(t()/7)*60,sin(t()/4)*60,rnd(16))");
  const Proposals proposals = propose_retimings(code, {}, {}, {});
  CHECK(proposals.ending == Ending::Costly);
  CHECK(proposals.retimings.empty());
}

TEST_CASE("a span of edited code leads back to the original") {
  const Edits edits = {{{2, 3}, "(long)"}, {{6, 8}, "x"}};
  CHECK(edited("a=1 b=22 c", edits) == "a=(long) b=x c");
  CHECK(original_span({13, 14}, edits) == Span{9, 10});
  CHECK(original_span({4, 8}, edits) == Span{2, 3});
}

}  // namespace
}  // namespace tcart::loop
