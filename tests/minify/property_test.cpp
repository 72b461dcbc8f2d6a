#include "edit_check.h"
#include "minify/minify.h"
#include "minify/printer/printer.h"
#include "support/catch.h"
#include "support/random_program.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

std::string some_program(uint32_t seed) {
  if (seed % 3 == 1) return random_cart(seed);
  if (seed % 3 == 2) return random_sketch(seed);
  return tcart::testing::random_program(
      seed, {.statements = 4, .main_loop = static_cast<tcart::testing::MainLoop>(seed / 3 % 3)});
}

TEST_CASE("each edit that a rule proposes keeps what a program does") {
  EditCheck check;
  check.most_for_each_rule = 1;
  check.near_misses = 2;
  for (uint32_t seed = 0; seed < 200; ++seed) check.check_seed(seed);
  for (const Fault& fault : check.faults) FAIL_CHECK(fault.text());
  CHECK(check.programs > 280);
  CHECK(check.edits.size() > all_rules().size() * 3 / 4);
}

TEST_CASE("any run of rewrites, shorter or not, keeps what a program does") {
  int tested = 0;
  for (uint32_t seed = 0; seed < 90; ++seed) {
    const std::string code = some_program(seed);
    const Baseline baseline(code, seed);
    if (!baseline.is_usable()) continue;
    ++tested;
    Workbench bench(code, baseline.is_flipless());
    std::mt19937 random(seed);
    const Rule* least_sure = nullptr;
    for (int step = 0; step < 40; ++step) {
      const Rule* rule = bench.take_random_step(random);
      if (rule != nullptr && rule->assurance != Assurance::Proved) least_sure = rule;
    }
    if (const auto fault = baseline.check(least_sure, bench.text())) FAIL_CHECK(fault->text());
  }
  CHECK(tested > 60);
}

TEST_CASE("a minified program agrees with the original, and a second pass never lengthens it") {
  for (uint32_t seed = 100; seed < 103; ++seed) {
    const std::string code = some_program(seed);
    const Result first = minify(code, {}, {.target = "pico8", .effort = 1});
    INFO("seed " << seed << ": " << to_utf8(first.code));
    CHECK(first.rejected_drafts == 0);
    CHECK(first.length < first.original_length);
    if (!first.speed_change) CHECK(behave_alike(code, first.code));
    CHECK(minify(first.code, {}, {.target = "pico8", .effort = 1}).length <= first.length);
  }
}

TEST_CASE("the result is the same on any number of threads") {
  const std::string code = some_program(101);
  CHECK(minify(code, {}, {.effort = 2, .jobs = 1}).code ==
        minify(code, {}, {.effort = 2, .jobs = 3}).code);
}

}  // namespace
}  // namespace tcart::minify::testing
