#include "minify/examiner.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "io/parallel.h"
#include "trace/trials.h"

namespace tcart::minify {
namespace {

constexpr runtime::Ticks kBoundTicks = 60;
// Such a cart fills every frame, and nothing in it waits for a certain frame.
constexpr runtime::Ticks kDrivenTicks = 8 * runtime::kTicksPerSecond;
// A trial is cut short when it has taken this much. Hardly any published cart does.
constexpr runtime::Work kWorkToStart = std::chrono::milliseconds(80);
constexpr runtime::Work kWorkPerSecond = std::chrono::milliseconds(12);

runtime::Work affordable(const trace::Trial& trial) {
  return kWorkToStart + kWorkPerSecond * trial.length / runtime::kTicksPerSecond;
}

}  // namespace

Examiner::Examiner(std::string_view code, const Rom& rom, runtime::Ticks length,
                   std::optional<trace::TurnClock> clock, int jobs)
    : original_(code, rom),
      clock_(clock),
      subject_(clock ? clock->drive(code, rom) : original_),
      jobs_(jobs) {
  std::vector<trace::Trial> trials =
      trace::standard_trials(clock ? std::min(length, kDrivenTicks) : length);
  add_trials({trials.back()});
  trials.pop_back();
  const trace::Trace& glimpse = runs_.front().trace;
  // It has failed before the trials could differ much.
  if (is_costly_ || (glimpse.error && glimpse.samples.empty())) return;
  // Where cycle costs decide the pictures from the start, a change in them soon shows.
  for (trace::Trial& trial : trials) {
    if (glimpse.overruns)
      trial.length = std::max(trial.length / 6, std::min(trial.length, kBoundTicks));
  }
  add_trials(std::move(trials));
  const auto overruns = [](const Run& each) { return each.trace.overruns; };
  if (length >= kBoundTicks && !clock && std::none_of(runs_.begin(), runs_.end(), overruns))
    try_more_seeds();
}

Examiner::Run Examiner::run(const runtime::Program& program, trace::Trial trial) const {
  trial = suited(std::move(trial));
  trial.most_work = affordable(trial);
  trace::Trace trace = record(program, trial);
  if (trace.work > trial.most_work && !trace.error) trial.length = trace.length();
  trial.most_work = 2 * std::max(trial.most_work, trace.work);
  return {std::move(trial), std::move(trace)};
}

void Examiner::add_trials(std::vector<trace::Trial> trials) {
  const size_t first = runs_.size();
  runs_.resize(first + trials.size());
  io::parallel_for(trials.size(), jobs_,
                   [&](size_t i) { runs_[first + i] = run(subject_, trials[i]); });
  // A driven cart can take many frames for each tick.
  const runtime::Ticks enough = clock_ ? 4 : kBoundTicks;
  for (size_t i = 0; i < trials.size(); ++i) {
    const trace::Trace& trace = runs_[first + i].trace;
    is_costly_ |=
        trace.work > affordable(trials[i]) && trace.length() < std::min(trials[i].length, enough);
  }
}

// A cart that does much more from one seed than from another may overrun from a third.
void Examiner::try_more_seeds() {
  constexpr int kMoreSeeds = 24;
  constexpr runtime::Ticks kSeedTicks = 16;
  constexpr double kSteadyRatio = 1.25;
  constexpr double kHarmlessLoad = 1.0 / 16;
  std::vector<double> peaks;
  peaks.reserve(runs_.size());
  for (const Run& each : runs_) peaks.push_back(peak_load(each.trace));
  const auto [least, most] = std::minmax_element(peaks.begin(), peaks.end());
  if (*most < kHarmlessLoad || *most < *least * kSteadyRatio) return;
  runtime::Work work = {};
  for (int i = 0;
       i < kMoreSeeds && !some_seed_may_overrun_ && !is_costly_ && work < 4 * kWorkToStart; ++i) {
    const Fix seed = Fix::from_int(100 + i);
    add_trials({{fmt::format("from seed {}", seed.floor()), {.seed = seed}, kSeedTicks}});
    const trace::Trace& trace = runs_.back().trace;
    work += trace.work;
    const double peak = std::max(*most, peak_load(trace));
    some_seed_may_overrun_ = trace.overruns || peak + (peak - *least) / 2 > 1;
  }
}

void Examiner::try_each_button(runtime::Ticks length) {
  constexpr int kButtons = 6;
  std::vector<trace::Trial> trials;
  trials.reserve(kButtons);
  for (int button = 0; button < kButtons; ++button) {
    const runtime::Controls held{.buttons = static_cast<uint16_t>(1 << button)};
    trials.push_back({fmt::format("with button {} held", button), {.input = {{8, held}}}, length});
  }
  add_trials(std::move(trials));
}

bool Examiner::fails() const {
  return std::any_of(runs_.begin(), runs_.end(),
                     [](const Run& each) { return each.trace.error.has_value(); });
}

std::optional<runtime::Program> Examiner::compile(std::string_view code) const {
  try {
    return clock_ ? clock_->drive(code, original_.rom()) : runtime::Program(code, original_.rom());
  } catch (const CartError&) {
    // A rewrite has passed one of PICO-8's limits, such as that on tokens.
    return {};
  }
}

Examiner::Judgement Examiner::judge(const Run& wanted, const runtime::Program& program,
                                    const Demands& demands) const {
  const runtime::Ticks slow_start = wanted.trace.slow_start;
  trace::Tolerance tolerance = demands.tolerance;
  // How far such a start has got at each tick goes by its cycles.
  if (!demands.same_start && !wanted.trace.overruns && (slow_start > 0 || clock_))
    tolerance = clock_ ? trace::kDrivenStart : trace::kMovedStart;
  const auto [difference, shift, got] = compare(wanted.trace, program, wanted.trial, tolerance);
  const Verdict unlike = slow_start > 0 ? Verdict::Start : Verdict::Different;
  if (clock_) {
    if (difference) return {wanted.trace.overruns ? Verdict::Start : unlike};
    const double change = clock_->speed_change(wanted.trace, got);
    return {std::abs(change) > demands.most_speed_change ? Verdict::Pace : Verdict::Same, change};
  }
  if (!keeps_pace(wanted.trace, got)) return {Verdict::Pace};
  if (difference) {
    // A frame that is late shows as another picture before it shows as an overrun.
    constexpr runtime::Ticks kLateTicks = 12;
    trace::Trial longer = wanted.trial;
    longer.length = difference->tick + kLateTicks;
    const trace::Trace more = record(program, longer);
    if (wanted.trace.overruns || !keeps_pace(wanted.trace, more)) return {Verdict::Pace};
    return {more.slow_start > 0 ? Verdict::Start : unlike};
  }
  const bool heavier = peak_load(got) > peak_load(wanted.trace) * 1.02 + 0.005;
  return {demands.no_more_load && heavier ? Verdict::Pace : Verdict::Same};
}

Examiner::Judgement Examiner::judge(std::string_view code, const Demands& demands) const {
  const auto program = compile(code);
  if (!program) return {Verdict::Different};
  std::vector<Judgement> all(runs_.size());
  io::parallel_for(runs_.size(), jobs_,
                   [&](size_t i) { all[i] = judge(runs_[i], *program, demands); });
  return *std::max_element(all.begin(), all.end(), [](Judgement a, Judgement b) {
    return std::pair(a.verdict, std::abs(a.speed_change)) <
           std::pair(b.verdict, std::abs(b.speed_change));
  });
}

}  // namespace tcart::minify
