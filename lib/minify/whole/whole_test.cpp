#include "minify/whole/whole_test.h"

#include <xxhash.h>

#include <algorithm>
#include <numeric>

#include "base/number_text.h"
#include "minify/draft.h"

namespace tcart::minify {
namespace {

using runtime::Ticks;

constexpr Ticks kLongestPeriod = 32 * runtime::kTicksPerSecond;
// t() is rounded down, and takes equal steps only over multiples of this.
constexpr Ticks kClockGrain = 15;
// The first frames can still show the set-up.
constexpr Ticks kSettledTick = 6;
constexpr std::array<uint8_t, 2> kOppositeFills = {0x5a, 0xa5};
constexpr Visits kCompilingWork = 60'000;

// For one run of a period.
constexpr runtime::Work kMostRunning = std::chrono::milliseconds(400);

Visits work_of(runtime::Work running) { return running / std::chrono::nanoseconds(10); }

std::optional<runtime::Program> compile(const Facts& facts, const Rom& rom, Visits& work) {
  work += kCompilingWork + 100 * Visits{facts.size()};
  return minify::compile(facts, rom);
}

// Code is pasted into carts with sprites of their own, and even a new cart has one.
Rom with_other_data(Rom rom) {
  for (size_t i = 0; i < rom.size(); ++i) rom[i] ^= static_cast<uint8_t>(0x11 + i % 0xdf);
  return rom;
}

// What a cart hands on from the frame that it shows at a tick.
struct Handover {
  uint64_t memory = 0;
  std::vector<std::string> variables;
};
using Handovers = std::vector<std::optional<Handover>>;  // By tick.

// Runs a cart that has been made to print its carried variables.
class Probe {
 public:
  Probe(const Facts& facts, const FrameLoop& loop, const Rom& rom, Visits& work)
      : facts_(facts), loop_(loop), work_(work) {
    Tree prints;
    for (const VariableId id : loop.carried)
      prints += perform(call(Builtin::Printh, call(Builtin::Tostr, variable(id) + number(1))));
    Tree program;
    Edit()
        .insert(loop.boundary.holder, loop.boundary.at, prints)
        .apply(facts.root(), facts.parents(), program);
    Facts probed(facts.symbols);
    probed.analyse(program.root());
    if (facts.can_name(Builtin::Printh) && facts.can_name(Builtin::Tostr))
      program_ = compile(probed, rom, work);
  }

  // It stops early if the cart overruns, or once `is_enough`.
  Handovers watch(uint8_t fill, Ticks length,
                  const std::function<bool(const Handovers&)>& is_enough = {}) const {
    Handovers seen;
    std::vector<std::string> printed;
    const auto on_tick = [&](const runtime::Tick& tick) {
      if (tick.overruns > 0) return runtime::Flow::Stop;
      seen.emplace_back();
      if (tick.fresh && printed.size() == loop_.carried.size())
        seen.back() = {XXH3_64bits(tick.memory.data(), tick.memory.size()), printed};
      printed.clear();
      return is_enough && is_enough(seen) ? runtime::Flow::Stop : runtime::Flow::Continue;
    };
    const auto on_print = [&](std::string_view line) { printed.emplace_back(line); };
    const runtime::Observer observer{.on_tick = on_tick,
                                     .on_print = on_print,
                                     .sees_pictures = false,
                                     .most_work = kMostRunning};
    if (program_)
      work_ += work_of(runtime::run(*program_, {.screen_fill = fill}, length, observer).work);
    return seen;
  }

  Repeats repeats(const Handovers& seen, Ticks start, Ticks period) const {
    if (start + period >= std::ssize(seen)) return Repeats::Unknown;
    const std::optional<Handover>& before = seen[start];
    const std::optional<Handover>& after = seen[start + period];
    if (!before || !after || before->memory != after->memory) return Repeats::Unknown;
    std::vector<Fix> steps;
    for (size_t i = 0; i < loop_.carried.size(); ++i) {
      const auto first = parse_number(before->variables[i]);
      const auto second = parse_number(after->variables[i]);
      if ((!first || !second) && before->variables[i] != after->variables[i])
        return Repeats::Unknown;
      steps.push_back(first && second ? *second - *first : 0_fx);
    }
    work_ += 20 * Visits{facts_.size()};
    return prove_period(loop_.statements, loop_.carried, clock_step(period), steps, facts_);
  }

  // Whether the screen that it started on has left no trace by then.
  bool is_clean(const Handovers& seen, Ticks tick) const {
    const Handovers other = watch(kOppositeFills[1], tick + 1);
    const auto memory = [tick](const Handovers& run) {
      return tick < std::ssize(run) ? run[tick].value_or(Handover{}).memory : 0;
    };
    return memory(seen) == memory(other);
  }

  static Fix clock_step(Ticks period) {
    return {period % kClockGrain == 0 ? period * 0x10000 / runtime::kTicksPerSecond : 1};
  }

 private:
  const Facts& facts_;
  const FrameLoop& loop_;
  Visits& work_;
  std::optional<runtime::Program> program_;
};

// At best, that is if the variables come back too.
bool may_repeat(const FrameLoop& loop, Ticks period, const Facts& facts) {
  return prove_period(loop.statements, loop.carried, Probe::clock_step(period),
                      std::vector<Fix>(loop.carried.size()), facts) != Repeats::Unknown;
}

std::optional<Ticks> shortest_period(const FrameLoop& loop, Ticks unit, const Facts& facts) {
  for (Ticks period = unit; period <= kLongestPeriod; period += unit) {
    if (may_repeat(loop, period, facts)) return period;
  }
  return {};
}

}  // namespace

std::optional<WholeTest> WholeTest::of(const Facts& facts, const Rom& rom, Visits& work) {
  const auto loop = find_frame_loop(facts);
  if (!loop) return {};
  const auto shortest =
      may_repeat(*loop, 1, facts) ? 1 : shortest_period(*loop, kClockGrain, facts);
  auto program = shortest ? compile(facts, rom, work) : std::nullopt;
  if (!shortest || !program) return {};

  // The loop may start at once, or only when a first period has drawn over what was there.
  const Probe probe(facts, *loop, rom, work);
  Span span;
  Repeats repeats = Repeats::Unknown;
  const auto closes = [&](const Handovers& seen) {
    const Ticks now = static_cast<Ticks>(seen.size()) - 1;
    for (const Ticks start :
         {kSettledTick, kSettledTick + 1, now / 2, now / 2 + kSettledTick / 2}) {
      span = {start, now - start};
      if (start < kSettledTick || span.period <= 0 || span.period % *shortest != 0) continue;
      repeats = probe.repeats(seen, start, span.period);
      if (repeats != Repeats::Unknown) return true;
    }
    return false;
  };
  const Handovers seen = probe.watch(kOppositeFills[0], kLongestPeriod + 2 * kSettledTick, closes);
  if (repeats == Repeats::Unknown || !probe.is_clean(seen, span.start)) return {};
  auto elsewhere = compile(facts, with_other_data(rom), work);
  if (!elsewhere) return {};
  return WholeTest({std::move(*program), std::move(*elsewhere)}, span, repeats);
}

WholeTest::WholeTest(Programs programs, Span span, Repeats repeats)
    : programs_(std::move(programs)), span_(span), repeats_(repeats) {
  const Ticks length = span.start + span.period + 2;
  early_.push_back(
      {{.name = {}, .settings = {.screen_fill = kOppositeFills[0]}, .length = length}});
  early_.push_back(
      {{.name = {}, .settings = {.screen_fill = kOppositeFills[1]}, .length = span.start + 2}});
  with_other_data_ = early_.front();
  // Overflows are two hours apart or more, so one of these falls after each.
  for (const int minutes : {110, 220, 330, 440, 540}) {
    const Ticks offset = minutes * 60 * runtime::kTicksPerSecond / span.period * span.period;
    late_.push_back({{.name = {}, .settings = {.clock_offset = offset}, .length = length}});
  }
}

bool WholeTest::agrees(Run& run, const runtime::Program& first, const runtime::Program& second,
                       Visits& work) {
  if (!run.wanted) {
    run.wanted = record(first, run.trial);
    work += work_of(run.wanted->work);
    run.trial.most_work = 2 * kMostRunning;
  }
  const trace::Comparison comparison = compare(*run.wanted, second, run.trial);
  work += work_of(comparison.second.work);
  return !comparison.difference && keeps_pace(*run.wanted, comparison.second);
}

bool WholeTest::passes(const Facts& other, Visits& work) {
  work += 40 * Visits{other.size()};
  const auto loop = find_frame_loop(other);
  if (!loop) return false;
  if (may_repeat(*loop, span_.period, other)) return shows_the_same(other, *loop, work);
  // One that goes by the clock in place of a counter may come round only after several periods.
  const auto longer = span_.period % kClockGrain == 0
                          ? std::nullopt
                          : shortest_period(*loop, std::lcm(span_.period, kClockGrain), other);
  return longer &&
         WholeTest(programs_, {span_.start, *longer}, repeats_).shows_the_same(other, *loop, work);
}

bool WholeTest::shows_the_same(const Facts& other, const FrameLoop& loop, Visits& work) {
  const auto program = compile(other, programs_[0].rom(), work);
  if (!program) return false;
  const auto all_agree = [&](std::vector<Run>& runs) {
    return std::all_of(runs.begin(), runs.end(),
                       [&](Run& run) { return agrees(run, programs_[0], *program, work); });
  };
  if (!all_agree(early_)) return false;
  const auto elsewhere = compile(other, programs_[1].rom(), work);
  if (!elsewhere || !agrees(with_other_data_, programs_[1], *elsewhere, work)) return false;
  const Probe probe(other, loop, programs_[0].rom(), work);
  const Handovers seen = probe.watch(kOppositeFills[0], span_.start + span_.period + 1);
  const Repeats repeats = probe.repeats(seen, span_.start, span_.period);
  if (repeats == Repeats::Unknown || !probe.is_clean(seen, span_.start)) return false;
  return std::min(repeats, repeats_) == Repeats::Always || all_agree(late_);
}

}  // namespace tcart::minify
