#include <algorithm>

#include "rule_cases.h"
#include "support/catch.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

constexpr std::string_view kSetup = "x=rnd(-1) y=rnd(-1) k=rnd(10)\\1\n";

std::string program_for(std::string_view body) {
  std::string code = from_utf8(body);
  for (size_t at = code.find("w("); at != std::string::npos; at = code.find("w(", at + 1)) {
    if (at == 0 || code[at - 1] < 'a' || code[at - 1] > 'z') code.replace(at, 1, "printh");
  }
  return std::string(kSetup) + code;
}

// What the rule proposes for the case itself, rather than for the line ahead of it.
std::vector<Tree> proposals_for(const Rule& rule, Workbench& bench) {
  if (rule.name != "one-result") bench.drop_spare_parentheses();
  std::vector<Tree> all;
  for (const Ref node : bench.facts().root().nodes()) {
    if (node->origin < kSetup.size() && node != bench.facts().root()) continue;
    for (Tree& result : bench.results(rule, node)) all.push_back(std::move(result));
  }
  return all;
}

// With the line that sets x, y and k first, since a rule may put a definition ahead of it.
std::string shape_of(const Workbench& bench, const Tree& program) {
  Tree setup;
  Tree rest;
  for (const Ref statement : program.root().children()) {
    const bool sets_up = statement.is(Kind::Assign) &&
                         (statement[1].is_call() || statement[1].is(Op::FloorDivide)) &&
                         statement->origin < kSetup.size();
    (sets_up ? setup : rest) += statement;
  }
  return bench.shape(block(setup + rest));
}

TEST_CASE("each rule makes its rewrite, and the cart still does the same") {
  for (const RuleCase& test : kRuleCases) {
    const std::string before = program_for(test.before);
    Workbench bench(before);
    const Workbench expected(program_for(test.after));
    std::vector<std::string> shapes;
    for (const Tree& result : proposals_for(rule_named(test.rule), bench)) {
      shapes.push_back(shape_of(bench, result));
      INFO(test.rule << ": " << shapes.back());
      CHECK(behave_alike(before, bench.text(result)));
    }
    INFO(test.rule << " should give " << expected.shape() << " and gave "
                   << Catch::Detail::stringify(shapes));
    CHECK(std::count(shapes.begin(), shapes.end(), expected.shape()) > 0);
  }
}

TEST_CASE("each rule holds back where its precondition fails") {
  for (const RuleCase& test : kRuleCases) {
    Workbench bench(program_for(test.refused));
    const std::vector<Tree> results = proposals_for(rule_named(test.rule), bench);
    INFO(test.rule << " gave " << (results.empty() ? "" : bench.shape(results.front())));
    CHECK(results.empty());
  }
}

TEST_CASE("every rule has a case") {
  for (const Rule* rule : all_rules()) {
    INFO(rule->name);
    CHECK(std::any_of(std::begin(kRuleCases), std::end(kRuleCases),
                      [&](const RuleCase& test) { return test.rule == rule->name; }));
  }
}

}  // namespace
}  // namespace tcart::minify::testing
