#include "minify/study.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "machine/clock.h"
#include "minify/rules/callbacks.h"

namespace tcart::minify {
namespace {

constexpr size_t kParts = 6;
constexpr runtime::Ticks kShortestPart = 60;

// The mean load in each part of a run, if it is long enough to show a trend.
std::optional<std::array<double, kParts>> load_by_part(const trace::Trace& trace) {
  const size_t part = trace.samples.size() / kParts;
  if (part < kShortestPart) return {};
  std::array<double, kParts> means{};
  for (size_t tick = 0; tick < part * kParts; ++tick)
    means[tick / part] += trace.samples[tick].load / static_cast<double>(part);
  return means;
}

bool load_rises(const Examiner::Run& run) {
  const auto means = load_by_part(run.trace);
  return means && means->back() > (*means)[2] * 1.1 + 0.001;
}

// Steadily, and fast enough to fill a frame in sixty times the run's length.
bool load_will_overrun(const Examiner::Run& run) {
  constexpr double kPartsAhead = 360;
  const auto means = load_by_part(run.trace);
  if (!means) return false;
  std::array<double, kParts> rises{};
  std::adjacent_difference(means->begin(), means->end(), rises.begin());
  const auto [least, most] = std::minmax_element(rises.begin() + 2, rises.end());
  return *least > *most / 2 && means->back() + *least * kPartsAhead > 1;
}

// Whether these statements may change how long a loop takes, directly or through other variables.
bool is_fed_by(Ref loop, const std::vector<Ref>& statements, const Facts& facts) {
  const bool counted = loop.is(Kind::For) || loop.is(Kind::ForIn);
  const Effects bounds =
      counted ? facts.effects(loop.children(0, loop.count() - 1)) : facts.effects(loop.children());
  Effects needed{.reads = bounds.reads, .table_reads = bounds.table_reads};
  for (Effects known; std::exchange(known, needed) != needed;) {
    for (const Ref part : facts.root().nodes()) {
      if (!part.is_statement() || has_kind(part, Kind::Block) ||
          !facts.effects(part).disturbs(needed))
        continue;
      needed |=
          {.reads = facts.effects(part).reads, .table_reads = facts.effects(part).table_reads};
    }
  }
  return std::any_of(statements.begin(), statements.end(), [&](Ref statement) {
    return (!counted && loop.contains(statement)) || facts.effects(statement).disturbs(needed);
  });
}

// Whether PICO-8 shows only whole frames of it, however long they take.
bool holds_its_frames(const Facts& facts) {
  if (!find_callback("_draw", facts).named || facts.symbols.opaque()) return false;
  for (const Ref function : facts.functions()) {
    if (may_pass_time(function, facts)) return false;
  }
  return true;
}

}  // namespace

Study::Study(std::string_view code, const Facts& source, Examiner& examiner, const Options& options)
    : source_(source),
      examiner_(examiner),
      options_(options),
      unbounded_(unbounded_work(source)),
      frame_cycles_(static_cast<double>(machine::kCyclesPerSecond) /
                    examiner.runs().back().trace.fps),
      coverage_(source),
      forced_coverage_(source) {
  constexpr runtime::Ticks kProfiledTicks = 30;
  constexpr runtime::Work kMostProfiling = std::chrono::milliseconds(20);
  std::vector<ForcedTrials::Opening> openings;
  for (const Examiner::Run& run : examiner.runs()) {
    runtime::Work budget = 2 * kMostProfiling;
    openings.push_back({run.trial.settings, watch(run.trial, kProfiledTicks, budget)});
  }
  watch_until_complete(0);
  const bool has_buttons = source.names(Builtin::Btn) || source.names(Builtin::Btnp);
  // A held button may also make shapes grow, whose pixels no estimate counts.
  if (has_buttons && !examiner.fails()) {
    const size_t first = examiner.runs().size();
    examiner.try_each_button(kShortestPart * static_cast<int>(kParts));
    watch_until_complete(first);
  }
  forced_coverage_ = coverage_;
  const std::optional<Pace> bound = pace_of_overruns();
  if (!bound || !bound->is_exact())
    forced_.emplace(code, source, examiner, openings, forced_coverage_);
  pace_ = bound ? *bound : pace_of_frames();
  frequencies_.typical = std::isfinite(pace_.needless_cycles);
  for (const Ref loop : unbounded_) {
    if (pace_.restraint == Restraint::GrowingLoad) frequencies_.growing.insert(loop->origin);
  }
}

// Where some things move by the clock and others by turns, another speed is soon seen.
double Study::most_speed_change() const {
  const bool reads_clock = source_.names(Builtin::T) || source_.names(Builtin::Time);
  return options_.most_speed_change / (reads_clock ? 2 : 1);
}

std::optional<uint32_t> Study::busiest_origin() const {
  const auto& seen = frequencies_.measured;
  const auto most = std::max_element(
      seen.begin(), seen.end(), [](const auto& a, const auto& b) { return a.second < b.second; });
  return most == seen.end() ? std::nullopt : std::optional(most->first);
}

// It spends up to half of the budget.
Coverage::Hits Study::watch(const trace::Trial& trial, runtime::Ticks length,
                            runtime::Work& budget) {
  runtime::Settings settings = trial.settings;
  settings.cpu = runtime::Cpu::Pico8;
  const runtime::Profile profile =
      runtime::profile(examiner_.original(), settings,
                       examiner_.is_driven() ? length : std::min(trial.length, length),
                       {.sees_pictures = false, .most_work = budget / 2});
  const double frames = std::max(examiner_.is_driven() ? profile.outcome.ticks / 2.0
                                                       : static_cast<double>(profile.frames.size()),
                                 1.0);
  Coverage::Hits hits = coverage_.hits_in(profile);
  coverage_.add(hits);
  for (const auto& [origin, count] : hits) {
    double& seen = frequencies_.measured[origin];
    seen = std::max(seen, static_cast<double>(count) / frames);
  }
  budget -= profile.outcome.work;
  return hits;
}

void Study::watch_until_complete(size_t first_run) {
  constexpr runtime::Work kMostProbing = std::chrono::milliseconds(30);
  const std::vector<Examiner::Run>& runs = examiner_.runs();
  constexpr runtime::Work kProbingForEachNode = std::chrono::microseconds(20);
  runtime::Work left = kMostProbing + kProbingForEachNode * source_.size();
  for (size_t i = runs.size(); i-- > first_run && !coverage_.is_complete() && left.count() > 0;)
    watch(runs[i].trial, runs[i].trial.length, left);
}

// The trials speak for a loop with no bound only if they have seen all that can happen to it.
bool Study::load_may_grow() const {
  if (unbounded_.empty() || source_.symbols.opaque()) return false;
  for (const Ref call : source_.root().nodes()) {
    if (source_.builtin_called(call) && !source_.calls_unknown(call) &&
        overlap(source_.own_effects(call).senses, State::Input))
      return true;
  }
  const auto may_be_fed = [&](Ref loop) { return is_fed_by(loop, coverage_.untested(), source_); };
  const std::vector<Examiner::Run>& runs = examiner_.runs();
  return std::any_of(unbounded_.begin(), unbounded_.end(), may_be_fed) ||
         std::any_of(runs.begin(), runs.end(), load_rises);
}

// There is no answer if every trial kept within its frames.
std::optional<Pace> Study::pace_of_overruns() const {
  const std::vector<Examiner::Run>& runs = examiner_.runs();
  if (examiner_.fails()) return Pace{Restraint::Fails};
  if (const Ref reader = source_.hardware().cycle_reader)
    return Pace{Restraint::ReadsCycles, reader->origin};
  // The search aims inside the limits, as it only estimates.
  constexpr double kAim = 0.9;
  if (examiner_.is_driven()) {
    const double change = most_speed_change();
    const double spare =
        change < 1 ? change / (1 - change) : std::numeric_limits<double>::infinity();
    return Pace{Restraint::Flipless,
                {},
                kAim * spare * frame_cycles_,
                kAim * change / (1 + change) * frame_cycles_};
  }
  if (std::any_of(runs.begin(), runs.end(), load_will_overrun) || examiner_.some_seed_may_overrun())
    return Pace{Restraint::MayOverrun,
                unbounded_.empty() ? busiest_origin() : unbounded_[0]->origin};
  const auto overruns = [](const Examiner::Run& run) { return run.trace.overruns; };
  if (std::none_of(runs.begin(), runs.end(), overruns)) return {};

  // A frame takes as many ticks for as long as its load stays between the same whole numbers.
  double below = 1;
  double above = 1;
  for (const Examiner::Run& run : runs) {
    for (const trace::Sample& sample : run.trace.samples) {
      if (sample.load > 1) below = std::min<double>(below, sample.load - std::floor(sample.load));
      above = std::min<double>(above, std::floor(sample.load) + 1 - sample.load);
    }
  }
  constexpr double kLeastMargin = 0.05;
  if (options_.proved_only || !holds_its_frames(source_) || std::min(below, above) < kLeastMargin ||
      load_may_grow())
    return Pace{Restraint::Overruns};
  return Pace{Restraint::FrameRate,
              {},
              (above - kLeastMargin) * kAim * frame_cycles_,
              (below - kLeastMargin) * kAim * frame_cycles_};
}

Pace Study::pace_of_frames() const {
  // Lower than keeps_pace() allows, likewise.
  constexpr double kAimedLoad = 0.93;
  // Estimates leave out the pixels that builtins draw.
  constexpr double kUnseenMargin = 4;
  const std::vector<Examiner::Run>& runs = examiner_.runs();
  const Restraint if_heavy =
      holds_its_frames(source_) ? Restraint::GrowingLoad : Restraint::MayOverrun;
  double peak = 0;
  for (const Examiner::Run& run : runs) peak = std::max(peak, peak_load(run.trace));
  for (const ForcedTrials::Trial& trial : forced_->trials()) {
    if (trial.run.trace.overruns) return {if_heavy, trial.branch};
    peak = std::max(peak, peak_load(trial.run.trace));
  }
  double unseen = 0;
  for (const Ref statement : forced_coverage_.untested()) {
    const double cycles = most_cycles(statement, source_) / frame_cycles_;
    if (!std::isfinite(cycles)) return {Restraint::GrowingLoad, statement->origin};
    if (peak + cycles > 1) return {if_heavy, statement->origin};
    unseen = std::max(unseen, cycles);
  }
  if (load_may_grow()) return {Restraint::GrowingLoad, unbounded_[0]->origin};
  return {source_.symbols.opaque() ? Restraint::Opaque : Restraint::None,
          {},
          std::max(0.0, kAimedLoad - peak - kUnseenMargin * unseen) * frame_cycles_};
}

}  // namespace tcart::minify
