#include <algorithm>

#include "edit_check.h"
#include "rule_cases.h"
#include "support/catch.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

constexpr std::string_view kSetup = "x=rnd(-1) y=rnd(-1) k=rnd(10)\\1\n";

// The first puts x and y on the screen, and the others far off it.
constexpr std::array<uint32_t, 3> kSeeds = {0x0d509f00, 5, 6};

std::string program_for(std::string_view body) { return std::string(kSetup) + case_code(body); }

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
    std::vector<Baseline> baselines;
    baselines.reserve(std::size(kSeeds));
    for (const uint32_t seed : kSeeds) baselines.emplace_back(before, seed);
    std::vector<std::string> shapes;
    for (const Tree& result : proposals_for(rule_named(test.rule), bench)) {
      shapes.push_back(shape_of(bench, result));
      INFO(test.rule << ": " << shapes.back());
      for (const Baseline& baseline : baselines) {
        if (const auto fault = baseline.check(&rule_named(test.rule), bench.text(result)))
          FAIL_CHECK(fault->text());
      }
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
