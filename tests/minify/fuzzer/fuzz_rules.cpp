// Usage: fuzz_rules FIRST_SEED LAST_SEED [MOST_EDITS_FOR_EACH_RULE_AND_PROGRAM [RULE...]]
// Prints the smallest faults of each rule, and how often each rule was applied.

#include <cstdio>
#include <span>

#include <fmt/core.h>

#include "../edit_check.h"

namespace tcart::minify::testing {
namespace {

// Drops statements for as long as the rule still goes wrong.
Fault reduced(Fault fault, uint32_t seed) {
  for (int index = 0; fault.rule != nullptr; ++index) {
    Workbench bench(fault.before);
    if (index >= bench.facts().size()) break;
    if (!bench.facts().node(index).is_statement()) continue;
    Tree less;
    Edit()
        .remove(bench.facts().node(index))
        .apply(bench.facts().root(), bench.facts().parents(), less);
    if (has_kind(bench.facts().node(index), Kind::Label)) continue;
    EditCheck check;
    check.rules = {fault.rule};
    check.check_program(bench.text(less), seed, 1);
    if (check.faults.empty() || check.faults[0].before.size() >= fault.before.size()) continue;
    fault = check.faults[0];
    --index;
  }
  return fault;
}

int fuzz(std::span<char*> arguments) {
  constexpr int kShownForEachRule = 3;
  EditCheck check;
  if (arguments.size() > 2) check.most_for_each_rule = std::stoul(arguments[2]);
  if (arguments.size() > 3) check.rules.clear();
  for (size_t i = 3; i < arguments.size(); ++i) check.rules.push_back(&rule_named(arguments[i]));

  std::map<const Rule*, int> faulty_programs;
  for (auto seed = static_cast<uint32_t>(std::stoul(arguments[0]));
       seed <= std::stoul(arguments[1]); ++seed) {
    check.check_seed(seed);
    std::map<const Rule*, Fault> firsts;
    for (const Fault& fault : std::exchange(check.faults, {})) firsts.emplace(fault.rule, fault);
    for (const auto& [rule, fault] : firsts) {
      if (++faulty_programs[rule] <= kShownForEachRule)
        fmt::print("seed {}, {}\n", seed, reduced(fault, seed).text());
      std::fflush(stdout);
    }
  }

  int64_t total = 0;
  for (const Rule* rule : check.rules) {
    total += check.edits[rule->name];
    const auto faulty = faulty_programs.find(rule);
    fmt::print("{:>9} {}{}\n", check.edits[rule->name], rule->name,
               faulty == faulty_programs.end() ? "" : fmt::format(", wrong in {}", faulty->second));
  }
  fmt::print("{:>9} edits in {} programs, {} rules wrong\n", total, check.programs,
             faulty_programs.size());
  return faulty_programs.empty() ? 0 : 1;
}

}  // namespace
}  // namespace tcart::minify::testing

int main(int count, char** arguments) try {
  if (count < 3) throw std::invalid_argument("give a first and a last seed");
  return tcart::minify::testing::fuzz({arguments + 1, arguments + count});
} catch (const std::exception& error) {
  std::fprintf(stderr, "fuzz_rules: %s\n", error.what());
  return 2;
}
