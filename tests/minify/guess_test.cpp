#include <algorithm>

#include "minify/whole/whole_test.h"
#include "support/catch.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

std::string looping(std::string_view body, std::string_view setup = "") {
  return from_utf8(std::string(setup) + "\n::_::cls() " + std::string(body) + "\nflip()goto _");
}

// With the parentheses around calls dropped, as they are before any guess is made.
class LoopBench : public Workbench {
 public:
  explicit LoopBench(const std::string& code) : Workbench(code) { drop_spare_parentheses(); }

  std::optional<WholeTest> test() { return WholeTest::of(facts(), {}, work); }

  Visits work = 0;
};

runtime::Ticks period_of(std::string_view body, std::string_view setup = "") {
  const auto test = LoopBench(looping(body, setup)).test();
  return test ? test->period() : 0;
}

TEST_CASE("a loop is proved from the clock, from counters, and from state that comes back") {
  CHECK(period_of("circ(64,64,9)") == 2);
  CHECK(period_of("circ(64+sin(t()/4)*9,64,9)") == 240);
  CHECK(period_of("circ(t()*8%24,64,9,t()*4%16)") == 720);
  CHECK(period_of("n+=1 pset(n%16,9)", "n=0") == 32);
  CHECK(period_of("n+=d if(n>4 or n<1)d=-d\npset(n,9)", "n=1 d=1") == 20);
  CHECK(period_of("srand(3) for i=1,9 do pset(rnd(99),f(t())) end",
                  "function f(a) return cos(a)*9+9 end") == 60);
}

TEST_CASE("nothing is taken for a loop that could still change") {
  for (const std::string_view body :
       {"if(t()>600)pset(1,1)", "if(rnd()<.00001)pset(1,1)", "if(btn(5))pset(1,1)",
        "pset(min(t()/999,3),1)", "pset(t()\\700,1)", "pset(sin(t()*.3)*9,1)",
        "pset(stat(95)\\99,1)", "pset(t()*900%30,1)", "sfx(1)"}) {
    INFO(body);
    CHECK(period_of(body) == 0);
  }
  for (const std::string_view body :
       {"n+=1 if(n<0)pset(1,1)", "n+=1 pset(n%3,1)", "n+=1 pset(n/9999,1)", "n+=0x.0001 pset(n,1)",
        "p[1]+=1 pset(p[1]\\9999,1)"}) {
    INFO(body);
    CHECK(period_of(body, "n=0 p={0}") == 0);
  }
  CHECK(period_of("x=t()/9999 y=#''>0 and f() pset(x,1)", "function f() x=0 end") == 0);
  CHECK(period_of("pset(x,1)", "x=rnd(1.00001)") == 0);
  CHECK(period_of("pset(x,1)", "x=pget(9,9)\\15") == 0);
}

bool passes(std::string_view body, std::string_view other) {
  LoopBench first(looping(body));
  const LoopBench second(looping(other));
  auto test = first.test();
  REQUIRE(test);
  return test && test->passes(second.facts(), first.work);
}

TEST_CASE("a whole test refuses a cart that agrees for a period and no longer") {
  CHECK(passes("pset(t()%2,1)", "pset(t()&1,1)"));
  CHECK_FALSE(passes("pset(t()%2,1)", "pset(t()%2+t()/30000,1)"));
  CHECK_FALSE(passes("pset(t()%2,1)", "pset(t()%2,1,t()>999 and 7 or 6)"));
  CHECK_FALSE(passes("spr(1,9,9)pset(1,1)", "pset(1,1)"));
  // The first overflows after three hours, and jumps there.
  CHECK_FALSE(passes("pset(t()*3%12,1)", "pset(t()%4*3,1)"));
  CHECK_FALSE(passes("pset(1,1)", "for i=1,30000 do pset(1,1,6) pset(1,1) end"));
}

// A guess must turn `before` into `after` and pass the whole test. For `refused`, it must make
// guesses, of which none passes.
struct GuessCase {
  std::string_view rule, before, after, refused;
};

// clang-format off
constexpr GuessCase kGuessCases[] = {
    {"drop-statement", "pset(9,9,7)circfill(9,9,4,8)", "circfill(9,9,4,8)", "pset(1,1,7)circfill(9,9,4,8)"},
    {"drop-test", "if(t()%2>0)pset(200,1)", "pset(200,1)", "if(t()%2>1)pset(2,1)"},
    {"drop-operand", "pset(t()%1+9,1)", "pset(9,1)", "pset(t()%2+9,1)"},
    {"drop-operation", "pset(mid(t()%3,9),1)", "pset(t()%3,1)", "pset(abs(sin(t())-.5),1)"},
    {"drop-argument", "circ(200,9,9)", "circ(200,9)", "circ(20,9,9)"},
    {"thinner-shape", "circfill(9,9,1)pset(9,9,7)", "circ(9,9,1)pset(9,9,7)", "circfill(9,9,1)"},
    {"rounder", "pset(t()%1*3.001,1)", "pset(t()%1*3.1,1)", "pset(t()%1*9.44^3%9,1)"},
    {"other-number", "line(-40,1,9,1)", "line(0,1,9,1)", "line(40,1,9,1)"},
    {"other-glyph", "for i=0,130,9 do pset(i,1) end", "for i=0,▤,9 do pset(i,1) end", "for i=0,110,9 do pset(i,1) end"},
    {"other-value", "a=129 line(a,2,1,2)line(1,1,127,1)", "a=129 line(a,2,1,2)line(1,1,a,1)", "a=120 line(a,2,1,2)line(1,1,126,1)"},
    {"other-comparison", "if(t()%1>=.01)pset(1,1)", "if(t()%1>.01)pset(1,1)", "if(t()%1>=.5)pset(1,1)"},
    {"rough-product", "pset(t()%1*.02*400+.5,1)", "pset(t()%1*8+.5,1)", "pset(t()%1/3*9000%9,1)"},
    {"rough-factor", "pset(sin(t())/.3+cos(t())/.3+9,1)", "pset((sin(t())+cos(t()))/.3+9,1)", "a=t()%1 pset((a/7+a*a/7)*30000%128,1)"},
    {"rough-distribute", "for w=1,9 do pset((9/w+1)*2+.5,1) end", "for w=1,9 do pset(18/w+2+.5,1) end", "for w=1,9 do pset((1/w+w)*3,w) end"},
    {"tabulate-period", "a=t()*4+.1 pset(abs(a%4-2)+48.5,a%9)", "a=t()*4+.1 pset(ord('21100112',a%4*2+1),a%9)", "a=t()*4 pset(a%4*9+48,1)"},
    {"clock", "⬅️+=.0625 pset(sin(⬅️)*9+9.5,1)", "pset(sin(t()*1.875)*9+9.5,1)", "⬅️+=1 pset(⬅️%16,1)"},
    {"rough-scale", "for i=0,5 do pset(cos(i/10)*9+9.5,1) end", "for i=0,.5,.1 do pset(cos(i)*9+9.5,1) end", "for i=0,9 do pset(i/10*90,1) end"},
    {"fuse-any-loops", "for i=1,3 do pset(i,1,7) end for i=1,3 do pset(i,2,8) end", "for i=1,3 do pset(i,1,7) pset(i,2,8) end", "for i=1,3 do pset(i,1,7) end for i=1,3 do pset(i+1,1,8) end"},
    {"move-call", "?'a',9,9\nfor i=1,3 do pset(i,1) end", "for i=1,3 do ?'a',9,9\npset(i,1) end", "for i=9,11 do pset(i,t()%2,i) end"},
};
// clang-format on

std::vector<std::string> passing_shapes(std::string_view rule, std::string_view body) {
  LoopBench bench(looping(body));
  auto test = bench.test();
  const std::vector<Tree> guesses = bench.results(rule_named(rule, all_guesses()));
  CHECK(test);
  CHECK_FALSE(guesses.empty());
  std::vector<std::string> shapes;
  for (const Tree& guess : guesses) {
    Facts facts(bench.facts().symbols);
    facts.analyse(guess.root());
    if (test && test->passes(facts, bench.work)) shapes.push_back(bench.shape(guess));
  }
  return shapes;
}

TEST_CASE("each guess passes where it changes nothing, and fails where it does") {
  for (const GuessCase& test : kGuessCases) {
    const std::vector<std::string> shapes = passing_shapes(test.rule, test.before);
    INFO(test.rule << " gave " << Catch::Detail::stringify(shapes));
    CHECK(std::count(shapes.begin(), shapes.end(), LoopBench(looping(test.after)).shape()) > 0);
    CHECK(passing_shapes(test.rule, test.refused).empty());
  }
}

TEST_CASE("every guess has a case") {
  for (const Rule* rule : all_guesses()) {
    INFO(rule->name);
    CHECK(std::any_of(std::begin(kGuessCases), std::end(kGuessCases),
                      [&](const GuessCase& test) { return test.rule == rule->name; }));
  }
}

}  // namespace
}  // namespace tcart::minify::testing
