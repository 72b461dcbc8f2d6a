#include <filesystem>
#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "base/p8scii.h"
#include "minify/frame_cycles.h"
#include "minify/minify.h"
#include "minify/study.h"
#include "platforms/hazards.h"
#include "support/catch.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

Result golfed(std::string_view code, Options options = {}) {
  options.effort = 1;
  return minify(from_utf8(code), {}, options);
}

int line_at(std::string_view code, uint32_t origin) {
  return 1 + static_cast<int>(std::count(code.begin(), code.begin() + origin, '\n'));
}

// Each starts with `-- ticks N`, and then the buttons as TICK:BITS.
TEST_CASE("carts whose faults lie beyond the usual trials stay the same") {
  for (const auto& entry : std::filesystem::directory_iterator(TCART_TESTS_DIR "/minify/traps")) {
    std::stringstream file;
    file << std::ifstream(entry.path()).rdbuf();
    const std::string code = file.str();
    std::istringstream head(
        code.substr(std::size("-- ticks"), code.find('\n') - std::size("-- ticks")));
    trace::Trial trial;
    head >> trial.length;
    char colon = 0;
    for (runtime::ControlChange change; head >> change.tick >> colon >> change.controls.buttons;)
      trial.settings.input.push_back(change);
    Rom rom{};
    std::generate(rom.begin(), rom.end(), std::mt19937(1));

    const Result result = minify(from_utf8(code), rom, {.effort = 1});
    INFO(entry.path().filename() << ": " << to_utf8(result.code));
    REQUIRE(trial.length > 0);
    CHECK(result.rejected_drafts == 0);
    CHECK_FALSE(compare(record({from_utf8(code), rom}, trial), {result.code, rom}, trial,
                        trace::kMovedStart)
                    .difference);
  }
}

TEST_CASE("forced trials run the branches that no other does, and catch a fault in them") {
  const std::string code =
      "n=0 function _draw() n+=1 if n==30000 and not btn(9) then if pget(1,1)>9 then printh(1) "
      "elseif pget(2,2)>0 then printh(2) else printh(3) end end if n<30000 then return end "
      "printh(4) end";
  const Workbench source(code);
  Examiner examiner(code, {}, 60, {}, 1);
  const Options options;
  const Study study(code, source.facts(), examiner, options);
  CHECK_FALSE(study.coverage(false).is_complete());
  CHECK(study.coverage(true).is_complete());

  for (const int wrong : {0, 1, 2, 3, 4}) {
    Workbench draft(code);
    Tree program = draft.facts().root();
    study.forced_trials()->mark(program, draft.facts());
    for (const Ref call : draft.facts().root().nodes()) {
      if (draft.facts().calls(call, Builtin::Printh) && call[1].is(Fix::from_int(wrong)))
        program.nodes()[draft.facts().at(call[1])].value = 0;
    }
    draft.become(std::move(program));
    CHECK(examiner.judge(draft.text(), {}).verdict == Examiner::Verdict::Same);
    CHECK((study.forced_trials()->judge(draft.facts(), {}, 1) == Examiner::Verdict::Same) ==
          (wrong == 0));
  }
}

TEST_CASE("code that cannot be run is reported, and only the surest rules change it") {
  const Result looped = golfed(
      "l={} function _draw() cls()\nfor i=1,pget(0,0) do\nlocal a=rnd(9)\npset(a,i+1+1)\nend end");
  REQUIRE(looped.untested.size() == 2);
  CHECK(looped.code.find("local") != std::string::npos);
}

TEST_CASE("a cart that may overrun keeps its cycle costs, and is told which line is the cause") {
  for (const std::string_view code : {
           "n=rnd(1)^3*22000::_::cls()\nfor i=1,n do pset(flr(i/9),i%99,i)end flip()goto _",
           "::_::cls()\nif(rnd()<.00002)for i=1,32000 do pset(flr(i/9),i%99,i)end\nflip()goto _",
           "n=9 function _draw()cls()if(btnp(2))n+=9\nfor i=1,n do pset(flr(i/9),i%99,i)end end",
       }) {
    const Result result = golfed(code);
    INFO(code);
    CHECK(result.restraint == Restraint::MayOverrun);
    CHECK(line_at(code, result.restraint_origin.value_or(0)) == 2);
    CHECK(result.code.find("flr(") != std::string::npos);
  }
}

TEST_CASE("frames keep their costs only if all but the set-up does") {
  const auto cart = [](std::string_view setup, std::string_view called, std::string_view frame) {
    return fmt::format("a={} function f()pset({},1)end ::_::f()pset({},2)flip()goto _", setup,
                       called, frame);
  };
  const std::string code = cart("rnd(4)*2", "a*2", "a+1");
  const Workbench source(code);
  const auto keeps = [&](const std::string& other) {
    return same_frame_costs({code, {}}, source.facts(), {other, {}});
  };
  CHECK(keeps(cart("rnd(8)", "a*3", "a-1")));
  CHECK_FALSE(keeps(cart("rnd(4)*2", "a+a", "a+1")));
  CHECK_FALSE(keeps(cart("rnd(4)*2", "a*2", "a*1")));
}

TEST_CASE("a set-up that runs into the second frame does not hold a cart to its cycle costs") {
  const Result result = golfed(
      "cls() for i=0,16383 do local c=flr(i/9) pset(i%128,i/128,c) end "
      "::_:: pset(rnd(128),rnd(128),flr(t())) flip() goto _");
  CHECK(result.restraint == Restraint::None);
  CHECK(result.rejected_drafts == 0);
  CHECK(result.code.find("flr") == std::string::npos);
}

TEST_CASE("a set-up that shows for many frames stays as it looks") {
  constexpr std::string_view kCode =
      "cls() for j=0,9 do for i=0,16383 do local c=flr(i/9) pset(i%128,i/128,c+j) end end "
      "::_:: pset(rnd(128),rnd(128),flr(t())) flip() goto _";
  const Result result = golfed(kCode);
  const trace::Trial trial{{}, {}, 120};
  CHECK(result.rejected_drafts == 0);
  CHECK_FALSE(compare(record({kCode, {}}, trial), {result.code, {}}, trial).difference);
}

TEST_CASE("a forced test stays in every copy of its function") {
  const Result result = golfed(
      "function inverse(m) if(m==0)m=.01\nreturn 1/m end "
      "function _draw() cls() local c=rnd(9) if(c>5)pset(inverse(c)*99,1,7)\n"
      "pset(inverse(rnd(9))*9,2,8) end");
  CHECK(result.rejected_drafts == 0);
}

TEST_CASE("a load that nothing bounds keeps its callbacks apart") {
  const std::string drawing = GENERATE(
      "for x in all(l) do pset(x,9,7) end", "foreach(l,function(x) pset(x,9,7) end)",
      "for i=1,mid(#l,0,300) do circfill(i,9,99,i) end", "camera(0,-#l) print(#l) print(#l)");
  CAPTURE(drawing);
  const Result result = golfed(
      "l={} function _update() if(btnp(4) and btnp(3) and t()>99)add(l,rnd(99))\nend "
      "function _draw() cls() " +
      drawing + " end");
  CHECK(result.restraint == Restraint::GrowingLoad);
  CHECK(result.code.find("_update") != std::string::npos);
}

TEST_CASE("shapes that grow while a button is held keep the callbacks apart") {
  const Result result = golfed(
      "r=0 function _update() if btn(2) then r=min(r+1,99) else r=max(r-9,0) end end "
      "function _draw() cls() for i=1,200 do circfill(64,64+i%9,r,i) end end");
  CHECK(result.code.find("_update") != std::string::npos);
}

TEST_CASE("no goto comes to jump over a compound assignment that PICO-8 makes a local for") {
  const Result result = golfed(
      "p={x=0} q={x=9} function _draw() cls() local o=rnd()<.5 and p or q "
      "if rnd()<.5 then goto skip end o.x=o.x+1 if rnd()<.1 then goto skip end o.x=o.x*.9 "
      "::skip:: circ(p.x,q.x,9) end");
  CHECK(result.rejected_drafts == 0);
  CHECK_NOTHROW(runtime::Program(result.code, {}));
  CHECK(result.code.find("_draw") == std::string::npos);
}

TEST_CASE("a cart that overloads _draw keeps its frame rate, and not its cycles") {
  const Result result = golfed(
      "function _draw() for y=0,127 do for x=0,127 do local c=flr(x/8+y/8+sin(t()+x/9)*4) "
      "pset(x,y,c) end end end");
  CHECK(result.restraint == Restraint::FrameRate);
  CHECK(result.code.find("flr") == std::string::npos);
}

TEST_CASE("an overload that the player can change keeps its cycles") {
  const Result result = golfed(
      "n=96 function _update() if(btnp(0) and btnp(5) and t()>99)n+=1\nend "
      "function _draw() for y=0,n do for x=0,127 do local c=flr(x/8+y/8+sin(t()+x/9)*4) "
      "pset(x,y,c) end end end");
  CHECK(result.restraint == Restraint::Overruns);
  CHECK(result.code.find("flr") != std::string::npos);
}

constexpr std::string_view kFlipless =
    "::top:: local x=rnd(128) local y=rnd(128) local c=sin(x/99)*cos(y/99)*4+t() "
    "circfill(flr(x),y,2,c) goto top";

TEST_CASE("a cart that never flips does the same in each turn, at about the same speed") {
  const Result result = golfed(kFlipless);
  CHECK(result.restraint == Restraint::Flipless);
  CHECK(std::abs(result.speed_change.value_or(1)) <= 0.05);
  CHECK(result.code.find("flr") == std::string::npos);
  CHECK(golfed(kFlipless, {.most_speed_change = 0.9}).length <= result.length);
}

TEST_CASE("its turns are counted by what follows a title") {
  const Result result = golfed(
      "::_:: if t()<2 then print('title') else for i=0,9999 do local c=sin(i/99)*4 "
      "pset(flr(rnd(128)),rnd(128),c) end end goto _");
  CHECK(result.restraint == Restraint::Flipless);
  CHECK(result.rejected_drafts == 0);
}

TEST_CASE("with only proved rewrites, it shows the very same pictures") {
  const Result result = golfed(kFlipless, {.proved_only = true});
  const trace::Trial trial{{}, {.seed = 3_fx}, 300};
  CHECK_FALSE(result.speed_change);
  CHECK_FALSE(compare(record({kFlipless, {}}, trial), {result.code, {}}, trial).difference);
}

TEST_CASE("the clock is not read afresh inside a long turn") {
  const Result result = golfed("::_:: k=t() for i=0,16383 do pset(i%128,i/128,i+k) end goto _");
  CHECK(result.code.find("t()") < result.code.find("for"));
}

TEST_CASE("nor is a reading from before the loop moved into it") {
  const Result result = golfed("k=t() while true do pset(rnd(128),rnd(128),k) end");
  CHECK(result.rejected_drafts == 0);
  CHECK(result.code.find("t()") < result.code.find("pset"));
}

TEST_CASE("a change is measured against what the cart draws") {
  const Result result = golfed(
      "::_::cls()for i=0,99do pset(64+cos(t()/4+i/99)*i/2,64+sin(i/33)*40,7)end flip()goto _",
      {.limit = 40, .allowed_change = 0.02});
  CHECK_FALSE(result.fits);
  CHECK(result.code.find("pset") != std::string::npos);
}

TEST_CASE("the player of a game is not offered as the least that could go") {
  const Result result = golfed(
      "x=60 function _draw()cls(1)rectfill(0,70,127,127,3)circfill(99,20,15,10)"
      "if(btn(0))x-=1.25\nif(btn(1))x+=1.25\npset(x,69,8)end",
      {.limit = 40, .offer_changes = true});
  for (const Offer& offer : result.offers)
    CHECK_FALSE((offer.after.empty() && offer.before.starts_with("pset")));
}

TEST_CASE("the result mentions nobody, unless the author did or it would not fit") {
  constexpr std::string_view kCode =
      "a=rnd(99) b=a+1 ::_:: pset(peek(a),peek(b)) a+=1 b-=a flip() goto _";
  const Result result = golfed(kCode, {.limit = 280});
  CHECK(result.code.find("@ ") != std::string::npos);
  CHECK(platforms::find_hazards(platforms::Platform::X, to_utf8(result.code)).empty());
  CHECK(golfed(kCode, {.limit = result.length - 1}).fits);
  CHECK(golfed("print('by @someone')").code.find("@someone") != std::string::npos);
}

}  // namespace
}  // namespace tcart::minify::testing
