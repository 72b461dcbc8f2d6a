#include <string>

#include "analysis/facts.h"
#include "analysis/tree/build.h"
#include "analysis/tree/edit.h"
#include "analysis/tree/import.h"
#include "support/catch.h"
#include "syntax/parser.h"

namespace tcart::analysis {
namespace {

// The passes put together by hand, each on those before it. No variable is taken to be unset.
class Passes {
 public:
  explicit Passes(std::string text)
      : code_(std::move(text)), program_(import_program(syntax::parse(code_), {}, symbols_)) {
    outline.survey(program_.root());
    values.infer(std::vector<bool>(outline.variable_count(), false));
    effects.find_effects();
    flow.find_flow();
    bits.find();
  }

  // The largest expression, or else the statement, that starts with this text.
  Ref at(std::string_view text, bool statement = false) const {
    for (const Ref part : program_.root().nodes()) {
      if (part->origin == code_.find(text) &&
          (statement ? part.is_statement() : part.is_expression()))
        return part;
    }
    FAIL("nothing starts with " << text);
    return {};
  }
  Ref statement(std::string_view text) const { return at(text, true); }
  VariableId variable(std::string_view assignment) const { return statement(assignment)[0].id(); }

 private:
  std::string code_;
  Symbols symbols_{kUnitWeights};
  Tree program_;

 public:
  Outline outline{symbols_};
  ValueAnalysis values{outline};
  EffectAnalysis effects{outline, values};
  ControlFlow flow{outline, values, effects};
  DemandedBitsAnalysis bits{outline, values, effects};
};

TEST_CASE("the outline knows where each variable is used") {
  const Passes passes("local a=1 b=2 function f() a+=b end");
  const Usage& usage = passes.outline.usage(passes.variable("local a"));
  CHECK((usage.reads == 1 && usage.writes == 2 && usage.captured));
  CHECK_FALSE(passes.outline.is_local(passes.variable("b=2")));
  CHECK(passes.outline.function_of(passes.statement("a+=")).is(Kind::Function));
}

TEST_CASE("values flow through calls, tables and loops") {
  const Passes passes(
      "function f(n) return n*2 end p={x=f(3)} for i=1,4 do printh(p.x+i) end printh(p.y)");
  const Value& sum = passes.values.value(passes.at("p.x+i"));
  CHECK((sum.is_whole() && sum.least == (7_fx).bits && sum.most == (10_fx).bits));
  CHECK(passes.values.value(passes.at("p.y")).only(type::kNil));
}

TEST_CASE("effects say what may trade places") {
  const auto commute = [](const std::string& first, const std::string& second) {
    const Passes passes("p={} q={} for k in pairs(q) do end " + first + " " + second);
    return passes.effects.effects(passes.statement(first))
        .commutes_with(passes.effects.effects(passes.statement(second)));
  };
  CHECK(commute("a=rnd()", "pset(1,2)"));
  CHECK(commute("p.x=1", "p.y=2"));
  CHECK_FALSE(commute("a=rnd()", "b=rnd()"));
  CHECK_FALSE(commute("q.x=1", "q.y=2"));
  CHECK_FALSE(commute("p.__index=p", "a=p.x"));
  CHECK_FALSE(commute("repeat until t()>1", "cls()"));
}

TEST_CASE("effects say what may fail") {
  const Passes passes("l={1} k=rnd(3)\\1 a=l[k]+1 b=k*2 c=sin(l)");
  CHECK(passes.effects.may_fail(passes.at("l[k]+1")));
  CHECK(passes.effects.cannot_fail(passes.at("k*2")));
  CHECK(passes.effects.cannot_fail(passes.at("sin(l)")));
}

TEST_CASE("liveness follows calls and jumps") {
  const Passes passes(
      "function f() printh(a) end a=1 b=2 ::top:: f() b=3 printh(b+c) c=4 goto top");
  CHECK(passes.flow.live_after(passes.statement("a=1"), passes.variable("a=1")));
  CHECK_FALSE(passes.flow.live_after(passes.statement("b=2"), passes.variable("b=2")));
  CHECK(passes.flow.is_read_unset(passes.variable("c=4")));
  CHECK_FALSE(passes.flow.is_read_unset(passes.variable("a=1")));
}

TEST_CASE("demanded bits work back from what is drawn") {
  const Passes passes("a=rnd(99) b=rnd(98) c=rnd(97) cls(a) pset(b,0) printh(c)");
  CHECK(passes.bits.of(passes.at("rnd(99)")).bits == 0x000f0000);
  CHECK(passes.bits.of(passes.at("rnd(98)")).bits == kWhole);
  CHECK(passes.bits.of(passes.at("rnd(97)")).bits == kAllBits);
}

TEST_CASE("a field's presence is demanded once __index could stand in for it") {
  const auto demands_presence = [](const std::string& maker) {
    const Passes passes("p=" + maker + " p.on=false if(p.on)cls()");
    return !passes.bits.of(passes.at("false")).only(DemandedBits::kTruth);
  };
  CHECK_FALSE(demands_presence("{}"));
  CHECK(demands_presence("setmetatable({},{__index={on=1}})"));
}

TEST_CASE("an edit knows when its changes overlap") {
  const Passes passes("a=f(g(1),2)");
  const Ref outer = passes.at("f(");
  CHECK(Edit(outer, number(0)).replace(outer[1], number(0)).overlaps_itself());
  CHECK(Edit(outer, number(0)).insert(outer, outer.end(), number(0)).overlaps_itself());
  CHECK_FALSE(Edit(outer[1], number(0)).replace(outer[2], number(0)).overlaps_itself());
}

}  // namespace
}  // namespace tcart::analysis
