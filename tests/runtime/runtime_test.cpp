#include <numeric>

#include "recording.h"
#include "runtime/profile.h"
#include "support/catch.h"

namespace tcart::runtime {
namespace {

using Lines = std::vector<std::string>;

// The message, and the code that it points at.
std::string failure(const std::string& code) {
  const Diagnostic error = record_both(code, 600).error.value_or(Diagnostic{});
  return error.message + " @ " + code.substr(error.span.begin, error.span.end - error.span.begin);
}

std::string repeated(std::string_view text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

}  // namespace

TEST_CASE("an error points at the operand that caused it") {
  CHECK(failure("x=1 y=x*2+speed") == "attempt to perform arithmetic on a nil value @ speed");
  CHECK(failure("local a={} y=3/a.b") == "attempt to perform arithmetic on a nil value @ a.b");
  CHECK(failure("x='a'&1") == "attempt to perform arithmetic on a string value @ 'a'&1");
  CHECK(failure("function f() return p.x end f()") == "attempt to index a nil value @ p");
  CHECK(failure("circle(1,2,3)") == "attempt to call a nil value @ circle");
  CHECK(failure("if 1<n then end") == "attempt to compare number with nil @ n");
  CHECK(failure("s='a'..z") == "attempt to concatenate a nil value @ z");
  CHECK(failure("for i=1,n do end") == "attempt to take a loop's limit from a nil value @ n");
  CHECK(failure("for v in all(5) do end") == "attempt to get length of a number value @ all(5)");
  CHECK(failure("assert(false,'no')") == "no @ assert(false,'no')");
}

TEST_CASE("runaway carts stop at PICO-8's limits") {
  using Catch::Matchers::StartsWith;
  CHECK_THAT(failure("s='a' while 1 do s..=s end"), StartsWith("out of memory"));
  CHECK_THAT(failure("while 1 do a={a} end"), StartsWith("out of memory"));
  CHECK_THAT(failure("while 1 do local b=a a=function() return b end end"),
             StartsWith("out of memory"));
  CHECK_THAT(failure("function f() f() end f()"), StartsWith("stack overflow"));
  CHECK_THAT(failure("a={} for i=1,999 do a[i*0x.01ff]=1 end"), StartsWith("too many keys"));
  CHECK(!record_both("while 1 do a={{},{},'x'..rnd()} end", 20).error);
}

TEST_CASE("a compound assignment leaves a local for each table or key that it has to load") {
  const auto compiles = [](const std::string& body) {
    try {
      const Program program("local u function f(l) " + body + " end", {});
      return true;
    } catch (const CartError&) {
      return false;
    }
  };
  const auto can_skip = [&](const std::string& target, int constants = 0) {
    return compiles("k={" + repeated("1,", constants) + "} goto a;" + target + "+=1 ::a:: g()");
  };
  for (const char* target : {"g", "u", "l.x", "u.x", "l[l]", "l[1+1]", "(l).x", "sin.x"})
    CHECK(can_skip(target));
  for (const char* target : {"g.x", "l[g]", "l[u]", "l.x.y", "(u).x", "l[l+1]", "g().x"})
    CHECK(!can_skip(target));
  CHECK(can_skip("g", 254));
  CHECK(!can_skip("g", 255));
  CHECK(compiles("goto a g.x+=1 ::a::"));
  CHECK(compiles("goto a do g.x+=1 end ::a:: g()"));
  CHECK(compiles(repeated("g.x+=1 ", 163)));
  CHECK(!compiles(repeated("g.x+=1 ", 164)));
}

TEST_CASE("time passes in loops that PICO-8 refunds") {
  for (const char* code : {"for k in flr,1 do end", "a=split(chr(peek(0,99)),1)::_::all(a)goto _",
                           "function f(...)::_::flr(...)goto _ end f(peek(0,99))"}) {
    CHECK(record_both(code, 2).pictures.size() == 2);
  }
}

TEST_CASE("the Lua engine takes over in mid-run, unnoticed") {
  const char* code = R"(
    make=t()<0 or setmetatable
    for i=1,4 do printh(i..btn()) cls(i) flip() if i==2 then make({},{[chr(95,95)..'len']=cls}) end end)";
  const Recording recording = record_both(code, 10);
  CHECK(recording.engine == Engine::Lua);
  CHECK(recording.printed == Lines{"10", "20", "30", "40"});
  CHECK(record(code, 10, {.engine = Engine::Fast}).error.value_or(Diagnostic{}).message ==
        "the fast engine cannot run this cart: it builds the name of a metamethod as it runs");

  Lines printed;
  int asked = 0;
  run(Program(code, {}), {}, 10,
      {.on_print = [&](std::string_view line) { printed.emplace_back(line); },
       .live_controls = [&](Ticks) { return Controls{.buttons = uint16_t(asked++)}; }});
  CHECK(printed == Lines{"10", "21", "32", "43"});
}

TEST_CASE("code that is too wide for one Lua function runs on both engines") {
  CHECK(record_both("printh(select('#'" + repeated(",7", 170) + ",peek(0,9)))", 1).printed ==
        Lines{"179"});
  CHECK(record_both("function f(...)return 1,...end printh(select('#'," + repeated("f(", 90) +
                        repeated(")", 92),
                    1)
            .printed == Lines{"90"});
  CHECK(
      record_both("local a" + repeated(",a", 130) + "=peek(0x5f00-129,131)printh(a)", 1).printed ==
      Lines{"1"});
}

TEST_CASE("an observer's exception passes through a coroutine") {
  const Program program("coresume(cocreate(function() while 1 do flip() end end))", {});
  for (const Engine engine : {Engine::Fast, Engine::Lua}) {
    const Observer observer{.on_tick = [](const Tick&) -> Flow { throw 7; }};
    CHECK_THROWS_AS(run(program, {.engine = engine}, 9, observer), int);
  }
}

TEST_CASE("a cart that ends keeps its last picture") {
  const Recording recording = record_both("cls(1)flip()cls(2)", 6);
  REQUIRE(recording.pictures.size() == 6);
  CHECK(recording.pictures[1] != recording.pictures[2]);
  CHECK(recording.pictures[2] == recording.pictures[5]);
}

TEST_CASE("an unlimited CPU keeps an overloaded cart at full rate") {
  const char* code = "function _draw() for i=1,300 do cls() end printh(stat(7)) end";
  CHECK(record_both(code, 20).printed == Lines{"30", "15", "15"});
  CHECK(record_both(code, 20, {.cpu = Cpu::Unlimited}).printed == Lines(10, "30"));
}

TEST_CASE("settings reach the cart") {
  const Settings settings{.seed = parse_seed("9"),
                          .date = parse_date("2024-02-29T13:05"),
                          .screen_fill = 0x21,
                          .clock_offset = 600 * kTicksPerSecond};
  CHECK(record_both(
            "printh(rnd()..' '..stat(91)..stat(82)..stat(93)..stat(94)..' '..pget(1,0)..' '..t())",
            1, settings)
            .printed == Lines{"0.7462 2291315 2 600.0333"});
  CHECK_THROWS_AS(parse_date("2023-02-29"), InputError);
  CHECK_THROWS_AS(parse_date("2023-01-01 soon"), InputError);
  CHECK_THROWS_AS(parse_seed("seven"), InputError);
}

TEST_CASE("a held button repeats after 15 frames, then every 4") {
  const Settings settings{.input = parse_input_script("5 left\n55", "held")};
  const char* code = "n=0 function _update() if(btnp(0))printh(n)\nn+=2 end";
  CHECK(record_both(code, 70, settings).printed == Lines{"6", "36", "44", "52"});
}

TEST_CASE("new repeat settings do not cut short a wait that has begun") {
  const Settings settings{.input = parse_input_script("5 left\n61", "held")};
  const char* code =
      "n=0 function _update() if(btnp(0))printh(n)\n"
      "poke(0x5f5c,n<10 and 0 or 3,n<50 and 0 or 2) n+=2 end";
  CHECK(record_both(code, 70, settings).printed == Lines{"6", "36", "44", "52", "56", "60"});
}

TEST_CASE("a callback that waits sees the buttons a frame late, and no new presses") {
  const Settings settings{.input =
                              parse_input_script("8 left\n13 right\n15 right up\n19 down", "a")};
  const auto seen = [&](const std::string& wait, int times) {
    return record_both("n=0 function _update() n+=1 if n==5 then for i=1," + std::to_string(times) +
                           " do " + wait + " printh(btn()..'/'..btnp()) end end end",
                       30, settings)
        .printed;
  };
  CHECK(seen("flip()", 7) == Lines{"1/1", "1/1", "1/1", "2/1", "6/1", "6/1", "8/1"});
  CHECK(seen(R"(print'\^3')", 2) == Lines{"1/1", "6/1"});
}

TEST_CASE("input scripts are read as people write them") {
  const InputScript script = parse_input_script(
      "\xef\xbb\xbf# go\r\n0 Right X\r\n\r\n1.5s mouse=3,4 click p2.up\r\n99", "a");
  REQUIRE(script.size() == 3);
  CHECK(script[0].controls == Controls{.buttons = 0x22});
  CHECK(script[1].tick == 90);
  CHECK(script[1].controls == Controls{0x400, 3, 4, 1});
  CHECK(script[2].controls == Controls{0, 3, 4, 0});
  for (const char* bad : {"left", "1 jump", "9\n8", "-1", "1 mouse=3", "99999s"}) {
    CHECK_THROWS_AS(parse_input_script(bad, "a"), InputError);
  }
}

TEST_CASE("a profile accounts for the cycles of the run") {
  const std::string code = "::_::for i=1,10 do circfill(9,9,i) end if(t()>99)cls()\nflip()goto _";
  for (const Engine engine : {Engine::Fast, Engine::Lua}) {
    const Profile result = profile(Program(code, {}), {.engine = engine}, 20);
    int64_t cycles = result.console_cycles;
    for (const Profile::Operation& operation : result.operations) {
      const std::string text = code.substr(operation.span.begin, 4);
      if (text == "circ") CHECK(operation.hits == 100);
      if (text == "cls(") CHECK(operation.hits == 0);
      cycles += operation.cycles;
    }
    CHECK(result.frames.size() == 10);
    CHECK(std::abs(cycles - record(code, 20).cycles.back()) < 100);
  }
}

}  // namespace tcart::runtime
