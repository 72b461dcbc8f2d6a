#include "minify/printer/ruler.h"
#include "support/catch.h"
#include "support/random_program.h"
#include "support/same_program.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

std::string laid_out(std::string_view p8scii) {
  return lay_out(syntax::parse(p8scii), kUnitWeights);
}

void expect_shortest(std::string_view code, std::string_view expected) {
  const std::string text = laid_out(from_utf8(code));
  CHECK(to_utf8(text) == expected);
  CHECK(tcart::testing::is_same_program(text, from_utf8(code)));
}

void expect_unchanged(std::string_view code) { expect_shortest(code, code); }

TEST_CASE("separators appear only where tokens would merge") {
  expect_shortest("x = 1 -- go\ny = 2", "x=1y=2");
  expect_shortest("a=0 b=0 c=10 x=1 e=.5 x=0", "a=0 b=0c=10x=1e=.5x=0");
  expect_shortest("a=b and .5 or 1", "a=b and.5or 1");
  expect_shortest("a=1 ..b.. .5 ..c..2", "a=1 ..b.. .5 ..c..2");
  expect_unchanged("a=b- -c");
  expect_unchanged("a=0x.01 b=0x.01g=♥ ★=1");
  expect_unchanged("a=b;(-c)()");
  expect_unchanged("a=1(-c)()");
  expect_unchanged("local a(-b)()");
}

TEST_CASE("parentheses stay only where they change the meaning") {
  expect_shortest("x=((a*b))+(c)-(d-e)", "x=a*b+c-(d-e)");
  expect_shortest("x=(a..b)..(c..d)", "x=(a..b)..c..d");
  expect_shortest("x=(-a)^(-b)-(-(c^d))", "x=(-a)^-b- -c^d");
  expect_shortest("x=(f()) x,y=(f()) g((f()),(...))", "x=f()x,y=(f())g(f(),(...))");
  expect_shortest("(a).b=('s'):c({1})(('t'))", "a.b=(\"s\"):c{1}\"t\"");
}

TEST_CASE("conditionals take the shorthand wherever it is legal") {
  expect_shortest("if a then f() else g() end h()", "if(a)f()else g()\nh()");
  expect_shortest("if a then f() elseif b then g() end", "if(a)f()elseif b do g()");
  expect_shortest("for i=1,2 do if a then f() end end", "for i=1,2do if(a)f()end");
  expect_shortest("while a do if b then print(c) end end f()", "while(a)if(b)?c\nf()");
  expect_shortest("while a do end f()", "while(a);\nf()");
  expect_shortest("if a then do f() end end", "if(a);do f()end");
  expect_shortest("if a then (-f)() end", "if(a);(-f)()");
  expect_shortest("if (a+b)*c>0 then f() end", "if(a+b)*c>0f()");
  expect_shortest("if a and b>0 then f() end", "if(a)and b>0f()");
  expect_shortest("if a and g(b) then f() end", "if(a and g(b))f()");
  expect_shortest("if a then while b do f() end else g() end", "if(a)while(b)f()else g()");
}

TEST_CASE("an outer shorthand gives way when the inner ones save more") {
  expect_shortest("if a then print(b) print(c) print(d) end", "if a do?b\n?c\n?d\nend");
  expect_shortest("do if a then print(b) end end", "do if(a)?b\nend");
  expect_unchanged("if function()if(a)end do f()end");
  expect_unchanged("repeat if(a)goto _ local c::_::\nuntil d");
}

TEST_CASE("? stands for print wherever one result is enough") {
  expect_shortest("x=print(a)+1", "x=?a\n+1");
  expect_shortest("f(print(a),print(b))", "f(?a\n,print(b))");
}

TEST_CASE("literals take their shortest spelling") {
  expect_shortest("f(0.50,.333333,0xa5a5,0xffff,-0x8000,- -1,0x.01)",
                  "f(.5,.33333,42405,-1,32768,1,0x.01)");
  expect_shortest("x=(-1)^a+(-999)^a", "x=(-1)^a+64537^a");
  expect_unchanged(R"(x=a[ [[\\\]]])");
}

TEST_CASE("a local function hides an outer name only if it did before") {
  expect_unchanged("local f=function()f()end");
  expect_unchanged("local function f()f()end");
}

TEST_CASE("the shortest text of a random program means the same") {
  for (uint32_t seed = 0; seed < 150; ++seed) {
    const std::string code = tcart::testing::random_program(seed, {.depth = 3});
    INFO(to_utf8(code));
    REQUIRE(tcart::testing::is_same_program(laid_out(code), code));
  }
}

TEST_CASE("a program and each edit of it measure what is printed") {
  for (uint32_t seed = 0; seed < 12; ++seed) {
    const Workbench bench(tcart::testing::random_program(seed, {.statements = 3}));
    const Facts& facts = bench.facts();
    Names names = choose_names(facts);
    for (VariableId id = 0; id < facts.variable_count(); ++id) {
      const VariableInfo& info = facts.symbols.variable(id);
      names.variables[id] = info.pinned || info.constant ? info.name : "z";
    }
    const std::string text = print_shortest(facts.root(), facts.symbols, names);
    INFO(to_utf8(text));
    Ruler ruler(facts.symbols);
    ruler.take(facts.root(), facts.parents(), false);
    REQUIRE(ruler.length() == std::ssize(text));

    // In a long program, only the neighbours are weighed.
    const int leeway = facts.size() > 400 ? 8 : 0;
    for (const Rule* rule : all_rules()) {
      for (const Ref node : facts.root().nodes()) {
        for (const Edit& edit : bench.edits(*rule, node)) {
          Tree changed;
          edit.apply(facts.root(), facts.parents(), changed);
          const int saving = ruler.length() - measure(changed.root(), facts.symbols);
          if (std::abs(ruler.saving_of(edit) - saving) > leeway) FAIL(rule->name);
        }
      }
    }
  }
}

}  // namespace
}  // namespace tcart::minify::testing
