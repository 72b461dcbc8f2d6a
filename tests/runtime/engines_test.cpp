#include <fmt/format.h>

#include <sstream>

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

// The first line turns the program's numbers into objects that have every metamethod.
TEST_CASE("the engines agree on random programs with metamethods, and in an _ENV") {
  const std::string objects = R"(
    mt={} function box(n) return setmetatable({n=n},mt) end
    function val(v) return type(v)=='table' and rawget(v,'n') or v end
    for event in all(split'add,sub,mul,div,idiv,mod,pow,and,or,xor,shl,shr,lshr,rotl,rotr,unm,not,peek') do
      mt['__'..event]=function(l,r) speed+=.1 local n=val(l)*3-val(r) return #event>3 and n or box(n) end
    end
    function mt.__lt(l,r) return val(l)<val(r) end
    function mt.__eq(l,r) return flr(val(l))==flr(val(r)) end
    function mt.__concat(l,r) return val(l)..val(r) end
    function mt.__tostring(v) return 'box'..v.n end
    a,b=box(2),box(-1)
    setmetatable(q,{__index=function(t,k) return box(2) end,__len=function() return 3 end})
  )";
  constexpr int kPrograms = 150;
  int on_fast_engine = 0;
  for (int seed = 0; seed < kPrograms; ++seed) {
    std::string code = to_utf8(
        testing::random_program(seed, {.main_loop = static_cast<testing::MainLoop>(seed % 3)}));
    code.insert(code.find('\n') + 1, objects);
    if (seed % 4 == 0) code.insert(0, "local _ENV=setmetatable({},{__index=_ENV}) ");
    if (seed % 2 == 1) code.insert(0, "for i=1,134 do cls() end ");
    INFO(code);
    if (record_both(code, 8).engine == Engine::Fast) ++on_fast_engine;
  }
  CHECK(on_fast_engine > kPrograms / 2);
}

TEST_CASE("native code agrees with the other engines on numbers at the edges") {
  const std::string edges =
      "0,1,-1,2,3,.5,-.25,7.3,16,31,32,-32,127,128,0x0.0001,-0x0.0001,32767,0x7fff.ffff,0x8000,"
      "0x5f28,0x6001,0xfffe";
  std::string code = "edges={" + edges + "} h=0 function mix(v) h=(h<<>5)+v end ";
  std::istringstream constants(edges + ",y");
  for (std::string c; std::getline(constants, c, ',');) {
    code += "function test(x,y) ";
    for (const char* op :
         {"+", "-", "*", "/", "\\", "%", "^", "&", "<<", ">>", ">>>", "<<>", ">><"})
      code += fmt::format("mix(x{0}({1})) mix(({1}){0}x) ", op, c);
    for (const char* name : {"min", "max", "mid", "band", "shl", "shr", "atan2", "pget", "sget"})
      code += fmt::format("mix({}(x,{})) ", name, c);
    code += fmt::format("mix(rnd({0})+mid(x,{0},h)) if(x<{0})mix(1)\nif({0}<=x)mix(2)\n", c);
    code += "mix(abs(x)+sgn(x)+ceil(x)+sqrt(x)+@x+%x+$x+peek(x)) pset(x,y,h) poke(x,h) end ";
    code += c == "y" ? "for y in all(edges) do " : "do ";
    code += "for x in all(edges) do test(x,y) end end printh(tostr(h,1)) camera()\n";
  }
  const Recording recording = record_both(code, 20);
  CHECK(recording.engine == Engine::Fast);
  CHECK(recording.printed.size() == 23);
}

TEST_CASE("the engines agree when the cycles run out just before a call that costs nothing") {
  record_both("::_:: x=rnd(9) y=sin(x)*x*x*x+cos(x)*x*x+abs(x)*x+x*x/3 goto _", 60);
}

}  // namespace tcart::runtime
