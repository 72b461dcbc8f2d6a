#include "minify/examiner.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/profile.h"

namespace tcart::minify {
namespace {

constexpr double kCyclesPerSecond = 1 << 23;
// The search aims lower than keeps_pace() allows, as it only estimates.
constexpr double kAimedLoad = 0.93;
// Estimates leave out the pixels that builtins draw.
constexpr double kUnseenMargin = 4;
constexpr runtime::Ticks kBoundTicks = 60;
// A trial is cut short when it has taken this much. Hardly any published cart does.
constexpr runtime::Work kWorkToStart = std::chrono::milliseconds(80);
constexpr runtime::Work kWorkPerSecond = std::chrono::milliseconds(12);

// Whether the load rises steadily, fast enough to fill a frame in sixty times the run's length.
bool load_keeps_rising(const trace::Trace& recording) {
  constexpr size_t kParts = 6;
  constexpr double kPartsAhead = 360;
  const size_t part = recording.samples.size() / kParts;
  if (part < 60) return false;
  std::array<double, kParts> means{};
  for (size_t i = 0; i < kParts; ++i) {
    for (size_t tick = i * part; tick < (i + 1) * part; ++tick)
      means[i] += recording.samples[tick].load / static_cast<double>(part);
  }
  std::array<double, kParts> rises{};
  std::adjacent_difference(means.begin(), means.end(), rises.begin());
  const auto [least, most] = std::minmax_element(rises.begin() + 2, rises.end());
  return *least > *most / 2 && means.back() + *least * kPartsAhead > 1;
}

// The cycles of the heaviest loop that can be reached and that no trial did reach.
double heaviest_unseen_loop(const Facts& facts, const Frequencies& frequencies) {
  Sites called = facts.effects(facts.root()).calls;
  for (VariableId id = 0; id < facts.symbols.variable_count(); ++id) {
    if (!facts.symbols.variable(id).callback) continue;
    facts.for_each_callable(facts.held_by(id).functions, [&](Ref callback) {
      if (callback.is(Kind::Function))
        called |= facts.site_of(callback) | facts.summary(callback).calls;
    });
  }
  double heaviest = 0;
  for (const Ref loop : facts.root().nodes()) {
    if (!loop.is_loop() || frequencies.measured.at(loop->origin) > 0) continue;
    const Ref function = facts.function_of(loop);
    if (function == facts.root() || (facts.site_of(function) & called) != 0)
      heaviest = std::max(heaviest,
                          std::isfinite(most_cycles(loop, facts)) ? most_cycles(loop, facts) : 0);
  }
  return heaviest;
}

}  // namespace

Examiner::Examiner(std::string_view code, const Rom& rom, runtime::Ticks length)
    : original_(code, rom) {
  // The shortest first, so that a difference shows soon.
  std::vector<trace::Trial> trials = trace::standard_trials(length);
  for (auto trial = trials.rbegin(); trial != trials.rend() && !is_costly_; ++trial) {
    // Where cycle costs decide the pictures from the start, any change in them soon shows.
    if (!recordings_.empty() && recordings_.front().overruns)
      trial->length = std::min(trial->length, kBoundTicks);
    add_trial(*trial);
    // It has failed before the trials could differ much.
    if (recordings_.back().error && recordings_.back().samples.empty()) return;
  }
  if (length >= kBoundTicks && !is_cycle_bound()) try_more_seeds();
}

void Examiner::add_trial(trace::Trial trial) {
  trial.most_work = kWorkToStart + kWorkPerSecond * trial.length / runtime::kTicksPerSecond;
  const trace::Trace& recording = recordings_.emplace_back(record(original_, trial));
  if (recording.work > trial.most_work) {
    const auto reached = recording.length();
    is_costly_ |= reached < std::min(trial.length, kBoundTicks);
    if (!recording.error) trial.length = reached;
  }
  trial.most_work *= 2;
  trials_.push_back(std::move(trial));
}

// A cart that does much more from one seed than from another may overrun from a third.
void Examiner::try_more_seeds() {
  constexpr int kMoreSeeds = 24;
  constexpr runtime::Ticks kSeedTicks = 16;
  constexpr double kSteadyRatio = 1.25;
  constexpr double kHarmlessLoad = 1.0 / 16;
  std::vector<double> peaks;
  for (const trace::Trace& recording : recordings_) peaks.push_back(peak_load(recording));
  const auto [least, most] = std::minmax_element(peaks.begin(), peaks.end());
  if (*most < kHarmlessLoad || *most < *least * kSteadyRatio) return;
  runtime::Work work = {};
  for (int i = 0;
       i < kMoreSeeds && !some_seed_may_overrun_ && !is_costly_ && work < 4 * kWorkToStart; ++i) {
    const Fix seed = Fix::from_int(100 + i);
    add_trial({fmt::format("from seed {}", seed.floor()), {.seed = seed}, kSeedTicks});
    work += recordings_.back().work;
    const double peak = std::max(*most, peak_load(recordings_.back()));
    some_seed_may_overrun_ = recordings_.back().overruns || peak + (peak - *least) / 2 > 1;
  }
}

bool Examiner::fails() const {
  return std::any_of(recordings_.begin(), recordings_.end(),
                     [](const trace::Trace& run) { return run.error.has_value(); });
}

bool Examiner::is_cycle_bound() const {
  return some_seed_may_overrun_ ||
         std::any_of(recordings_.begin(), recordings_.end(), [](const trace::Trace& run) {
           return run.overruns || load_keeps_rising(run);
         });
}

void Examiner::watch(const trace::Trial& trial, runtime::Ticks length,
                     Frequencies& frequencies) const {
  const runtime::Profile profile =
      runtime::profile(original_, trial.settings, std::min(trial.length, length),
                       {.most_work = trial.most_work / 4});
  const auto frames = static_cast<double>(std::max<size_t>(profile.frames.size(), 1));
  for (const runtime::Profile::Operation& operation : profile.operations) {
    auto statement = frequencies.measured.upper_bound(operation.span.begin);
    if (statement == frequencies.measured.begin()) continue;
    --statement;
    statement->second = std::max(statement->second, static_cast<double>(operation.hits) / frames);
  }
}

Examiner::Headroom Examiner::headroom(const Facts& facts) const {
  constexpr runtime::Ticks kProfiledTicks = 30;
  Headroom room;
  for (const Ref part : facts.root().nodes()) {
    if (part.is_statement()) room.frequencies.measured[part->origin] = 0;
  }
  for (const trace::Trial& trial : trials_) watch(trial, kProfiledTicks, room.frequencies);
  double peak = 0;
  for (const trace::Trace& recording : recordings_) peak = std::max(peak, peak_load(recording));
  const double budget = kCyclesPerSecond / recordings_.back().fps;
  const auto may_overrun = [&] {
    return peak + heaviest_unseen_loop(facts, room.frequencies) / budget > 1;
  };
  for (const trace::Trial& trial : trials_) {
    if (may_overrun()) watch(trial, trial.length, room.frequencies);
  }
  room.may_overrun = may_overrun();
  room.cycles = std::max(0.0, (kAimedLoad - peak) * budget -
                                  kUnseenMargin * heaviest_unseen_loop(facts, room.frequencies));
  return room;
}

Examiner::Verdict Examiner::judge(std::string_view code, trace::Tolerance tolerance) const {
  std::optional<runtime::Program> program;
  try {
    program.emplace(code, original_.rom());
  } catch (const CartError&) {
    // A rewrite has passed one of PICO-8's limits, such as that on tokens.
    return Verdict::Different;
  }
  for (size_t i = 0; i < trials_.size(); ++i) {
    const trace::Trace& wanted = recordings_[i];
    const trace::Comparison comparison = compare(wanted, *program, trials_[i], tolerance);
    if (!keeps_pace(wanted, comparison.second)) return Verdict::Slow;
    if (comparison.difference) return Verdict::Different;
  }
  return Verdict::Same;
}

}  // namespace tcart::minify
