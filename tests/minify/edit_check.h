#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/diagnostic.h"
#include "machine/clock.h"
#include "minify/frame_cycles.h"
#include "mutator.h"
#include "program_writer.h"
#include "rule_cases.h"
#include "trace/turns.h"
#include "workbench.h"

// Tests the rules with the trials off: every edit is applied alone, and compared by trace.
namespace tcart::minify::testing {

// After up to four changes. It still parses.
inline std::string mutated(std::string code, ProgramWriter& writer) {
  constexpr std::array kCounts = {0, 1, 1, 1, 1, 2, 2, 2, 3, 4};
  for (int changes = kCounts[writer.below(kCounts.size())]; changes > 0; --changes) {
    try {
      std::string changed = Mutator(code, writer).mutated();
      syntax::parse(changed);
      code = std::move(changed);
    } catch (const CartError&) {
      continue;
    }
  }
  return code;
}

// A rule's case with other values, other statements in its way and other code around it. Near
// misses are where a precondition is most likely to be wrong.
inline std::string varied_case(const Rule& rule, ProgramWriter& writer) {
  std::vector<RuleCase> cases;
  std::copy_if(std::begin(kRuleCases), std::end(kRuleCases), std::back_inserter(cases),
               [&](const RuleCase& each) { return each.rule == rule.name; });
  const RuleCase& test = cases.at(writer.below(cases.size()));
  const std::array sources = {test.before, test.before, test.refused, test.after};
  std::string code = case_code(sources[writer.below(sources.size())]);
  code = mutated(std::move(code), writer);
  constexpr std::array<std::string_view, 9> kSurroundings = {
      "{}",
      "{}",
      "{}",
      "{}",
      "for r=1,2 do {}\nend",
      "function o() {}\nend o() o()",
      "function _draw() {}\nend",
      "d=0 function sway() d+=1 if(d>2)return\n{}\nend sway()",
      "o=cocreate(function() {}\nend) coresume(o) sway() printh(costatus(o)) coresume(o) "
      "printh(x)"};
  const std::string_view around = kSurroundings[writer.below(kSurroundings.size())];
  const bool sways = (code + std::string(around)).find("sway") != std::string::npos;
  return writer.write("x=INPUT y=INPUT k=rnd(10)\\1\n") +
         (sways ? writer.write("function sway() x+=1 pset(9,9,J) line(5,5) end\n") : "") +
         fmt::format(fmt::runtime(around), code);
}

struct Fault {
  const Rule* rule = nullptr;  // Null if renaming alone is at fault.
  std::string before, after, what;

  std::string text() const {
    return fmt::format("{}: {}\n{}\n  became\n{}\n", rule != nullptr ? rule->name : "rename", what,
                       to_utf8(before), to_utf8(after));
  }
};

// A program's run in one trial, for others to be held to.
class Baseline {
 public:
  Baseline(std::string code, uint32_t seed) : code_(std::move(code)) {
    constexpr runtime::Ticks kTicks = 16;
    constexpr int kTurns = 2;
    trial_ = {.name = {},
              .settings = {.engine = runtime::Engine::Bytecode,
                           .seed = Fix::from_bits(seed),
                           .input = trace::random_input(kTicks, seed),
                           .screen_fill = 0x21},
              .length = kTicks,
              .most_work = std::chrono::milliseconds(20)};
    try {
      if (!waits()) clock_ = trace::TurnClock::of(code_, noisy_rom(), kTurns);
      program_ = compile(code_);
    } catch (const CartError&) {
      return;
    }
    const auto until_done = [](const trace::Trace&, const runtime::Tick& tick) {
      return !tick.finished;
    };
    wanted_ = record(*program_, trial_, {.carry_on = until_done});
    if (wanted_.finished) trial_.length = wanted_.length();
  }

  bool is_flipless() const { return clock_.has_value(); }

  // Rules assume that a cart does not fail, and the search sees to it that it keeps its pace.
  bool is_usable() const {
    const auto is_busy = [](const trace::Sample& sample) { return sample.load > 0.5; };
    const bool busy = wanted_.overruns || wanted_.cycles > machine::kCyclesPerSecond / 8 ||
                      (wanted_.finished && wanted_.length() > 2) ||
                      std::any_of(wanted_.samples.begin(), wanted_.samples.end(), is_busy);
    if (!program_ || wanted_.error || wanted_.length() != trial_.length) return false;
    return !busy || (waits() && (wanted_.finished || wanted_.samples.back().load > 0));
  }

  std::optional<Fault> check(const Rule* rule, const std::string& after) const {
    const auto fault = [&](std::string what) { return Fault{rule, code_, after, std::move(what)}; };
    try {
      const runtime::Program changed = compile(after);
      const bool tested = rule != nullptr && rule->assurance != Assurance::Proved;
      const auto found =
          compare(wanted_, changed, trial_, tested ? trace::kMovedStart : trace::Tolerance{});
      if (const auto& difference = found.difference; difference && !shows_its_cycles()) {
        constexpr std::array kKinds = {"picture", "sound", "saved data", "output", "ending"};
        return fault(fmt::format("another {} at tick {}",
                                 kKinds[static_cast<size_t>(difference->kind)], difference->tick));
      }
      // Past 256 constants a literal is loaded first, which the minifier's own check then sees.
      constexpr size_t kFewConstants = 400;
      if (rule != nullptr && rule->has(trait::kSameCycles) && code_.size() < kFewConstants &&
          !same_cycle_costs(*program_, changed))
        return fault("other cycle costs");
    } catch (const CartError& error) {
      return fault(error.diagnostic().message);
    }
    return {};
  }

 private:
  bool waits() const {
    return code_.find("t()==") != std::string::npos || code_.find("until t()") != std::string::npos;
  }

  // It counts its turns while it waits, or a frame that began within the trial ends late.
  bool shows_its_cycles() const {
    if (waits())
      return compare(wanted_, compile("for i=1,99 do end " + code_), trial_).difference.has_value();
    trace::Trial longer = trial_;
    longer.length += trace::kMovedStart.shift;
    return record(compile(code_), longer).overruns;
  }

  runtime::Program compile(const std::string& code) const {
    return clock_ ? clock_->drive(code, noisy_rom()) : runtime::Program(code, noisy_rom());
  }

  // So that sprites, the map and sounds all show.
  static const Rom& noisy_rom() {
    static const Rom rom = [] {
      Rom bytes{};
      std::generate(bytes.begin(), bytes.end(), std::mt19937(1));
      return bytes;
    }();
    return rom;
  }

  std::string code_;
  trace::Trial trial_;
  std::optional<trace::TurnClock> clock_;
  std::optional<runtime::Program> program_;
  trace::Trace wanted_;
};

class EditCheck {
 public:
  std::vector<const Rule*> rules = all_rules();
  size_t most_for_each_rule = SIZE_MAX;  // In one program.
  int near_misses = 40;                  // For each seed.

  std::map<std::string_view, int64_t> edits;  // By rule.
  int64_t programs = 0;
  std::vector<Fault> faults;

  // Then goes on from a few random rewrites, as many rules have a chance only after others.
  void check_program(const std::string& code, uint32_t seed, int rounds = 2) {
    const Baseline source(code, seed);
    if (!source.is_usable()) return;
    std::mt19937 random(seed);
    Workbench bench(code, source.is_flipless());
    if (auto fault = source.check(nullptr, bench.text()))
      return faults.push_back(std::move(*fault));
    for (int round = 0; round < rounds; ++round) {
      const Baseline baseline(bench.text(), seed);
      if (!baseline.is_usable() || baseline.is_flipless() != source.is_flipless()) return;
      ++programs;
      for (const Rule* rule : rules) {
        std::vector<Tree> results = bench.results(*rule);
        std::shuffle(results.begin(), results.end(), random);
        results.resize(std::min(results.size(), most_for_each_rule));
        for (const Tree& result : results) {
          ++edits[rule->name];
          auto fault = baseline.check(rule, bench.text(result));
          if (fault && !bench.adds_scope_fault(result)) faults.push_back(std::move(*fault));
        }
      }
      if (round + 1 == rounds) return;
      for (size_t steps = 1 + random() % 12; steps > 0; --steps) bench.take_random_step(random);
    }
  }

  void check_seed(uint32_t seed) {
    ProgramWriter writer(seed);
    const Rule& rule = *rules[writer.below(rules.size())];
    check_program(
        seed % 4 == 0 ? mutated(writer.write("PROGRAM"), writer) : varied_case(rule, writer), seed);
    // Checking one rule alone is quick, and most faults show only in a narrow kind of near miss.
    const std::vector<const Rule*> all = std::exchange(rules, {&rule});
    for (int i = 0; i < near_misses; ++i) {
      const std::string code = varied_case(rule, writer);
      if (proposes(rule, code)) check_program(code, seed + i, 1);
    }
    rules = all;
  }

 private:
  static bool proposes(const Rule& rule, const std::string& code) try {
    return !Workbench(code).results(rule).empty();
  } catch (const CartError&) {
    return false;
  }
};

}  // namespace tcart::minify::testing
