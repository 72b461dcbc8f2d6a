#include "minify/pixel_meter.h"

#include <algorithm>
#include <array>

#include "trace/trials.h"

namespace tcart::minify {
namespace {

using runtime::Ticks;

constexpr Ticks kGlanceTicks = 100;
constexpr Ticks kWatchedTicks = 60 * runtime::kTicksPerSecond;
constexpr Ticks kFirstCompared = trace::kMovedStart.lead_in + trace::kMovedStart.shift;
constexpr int kMostCompared = 100;
// A change is run for as long as the original can be for this.
constexpr runtime::Work kMostWork = std::chrono::milliseconds(80);

size_t times_affordable(runtime::Work work) {
  return 1 + 8 * kMostWork / (work + runtime::Work{1});
}

// Of the pixels that are drawn, and of those that move, how many there are and how many changed.
struct Tally {
  std::array<int64_t, 2> pixels = {};
  std::array<int64_t, 2> changed = {};

  double share() const {
    double most = 0;
    for (const size_t i : {0, 1})
      most = std::max(most, static_cast<double>(changed[i]) /
                                static_cast<double>(std::max<int64_t>(pixels[i], 1)));
    return most;
  }

  void add(const Frame& wanted, const Frame& got, const Frame& still, uint8_t background) {
    std::array<int, 4> counts = {};
    for (int i = 0; i < kScreenPixels; ++i) {
      const int differs = static_cast<int>(wanted.pixels[i] != got.pixels[i]);
      const int moves = static_cast<int>(wanted.pixels[i] != still.pixels[i]);
      counts[0] += differs | static_cast<int>(wanted.pixels[i] != background);
      counts[1] += moves;
      counts[2] += differs;
      counts[3] += differs & moves;
    }
    for (const size_t i : {0, 1}) {
      pixels[i] += counts[i];
      changed[i] += counts[2 + i];
    }
  }
};

// The one that more than half are, if there is one (Boyer and Moore), and otherwise a common one.
struct Majority {
  uint8_t colour = 0;
  int lead = 0;

  void add(uint8_t other) {
    if (lead == 0) colour = other;
    lead += other == colour ? 1 : -1;
  }
};

}  // namespace

PixelMeter::PixelMeter(const Examiner& examiner)
    : glance_(film(examiner.subject(), examiner.suited({{}, {}, kGlanceTicks}))) {
  for (const trace::Trial& trial : trace::standard_trials(kWatchedTicks))
    films_.push_back(film(examiner.subject(), examiner.suited(trial)));
}

double PixelMeter::share_at_a_glance(const runtime::Program& second) const {
  return share_in(glance_, second);
}

double PixelMeter::changed_share(const runtime::Program& second) const {
  double most = 0;
  for (const Film& each : films_) most = std::max(most, share_in(each, second));
  return most;
}

size_t PixelMeter::affordable_glances() const { return times_affordable(glance_.work); }

size_t PixelMeter::affordable_shares() const {
  runtime::Work all = {};
  for (const Film& each : films_) all += each.work;
  return times_affordable(all);
}

PixelMeter::Film PixelMeter::film(const runtime::Program& program, trace::Trial trial) {
  // An odd stride meets both ticks of a frame, and few loops keep in step with it.
  Film film{std::move(trial)};
  film.stride = film.trial.length / kMostCompared | 1;
  const auto keep = [&](const runtime::Tick& tick) {
    if ((tick.index + trace::kMovedStart.shift) % film.stride <= 2 * trace::kMovedStart.shift)
      film.frames[tick.index] = tick.frame;
    if (tick.sound != 0) film.sounds.push_back(tick.sound);
    return runtime::Flow::Continue;
  };
  film.work = runtime::run(program, film.trial.settings, film.trial.length,
                           {.on_tick = keep, .most_work = kMostWork})
                  .work;
  std::vector<Majority> pixels(kScreenPixels);
  for (const auto& [tick, frame] : film.frames) {
    for (int i = 0; tick % film.stride == 0 && i < kScreenPixels; ++i)
      pixels[i].add(frame.pixels[i]);
  }
  std::array<int, UINT8_MAX + 1> counts = {};
  for (int i = 0; i < kScreenPixels; ++i) ++counts[film.still.pixels[i] = pixels[i].colour];
  film.background =
      static_cast<uint8_t>(std::max_element(counts.begin(), counts.end()) - counts.begin());
  return film;
}

// At the best shift.
double PixelMeter::share_in(const Film& film, const runtime::Program& second) {
  const std::vector<Ticks> shifts = shifts_within(trace::kMovedStart);
  const Ticks end =
      film.frames.empty() ? 0 : film.frames.rbegin()->first + 1 - trace::kMovedStart.shift;
  std::vector<Tally> tallies(shifts.size());
  bool compared = false;
  size_t heard = 0;
  const auto measure = [&](const runtime::Tick& tick) {
    if (tick.sound != 0 && (heard == film.sounds.size() || film.sounds[heard++] != tick.sound))
      return runtime::Flow::Stop;
    if (tick.index < kFirstCompared || tick.index % film.stride != 0)
      return runtime::Flow::Continue;
    for (size_t i = 0; i < shifts.size(); ++i)
      tallies[i].add(film.frames.at(tick.index - shifts[i]), tick.frame, film.still,
                     film.background);
    compared = true;
    return runtime::Flow::Continue;
  };
  const runtime::Outcome outcome = runtime::run(second, film.trial.settings, std::max(end, 0),
                                                {.on_tick = measure, .most_work = 3 * kMostWork});
  const bool falls_silent = heard + film.stride + 2 * trace::kMovedStart.shift < film.sounds.size();
  if (outcome.error || outcome.ticks < end || !compared || falls_silent) return 1;
  double least = 1;
  for (const Tally& tally : tallies) least = std::min(least, tally.share());
  return least;
}

}  // namespace tcart::minify
