#include "minify/pixel_meter.h"

#include <algorithm>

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

int changed_pixels(const Frame& a, const Frame& b) {
  int changed = 0;
  for (int i = 0; i < kScreenPixels; ++i) changed += a.pixels[i] != b.pixels[i] ? 1 : 0;
  return changed;
}

}  // namespace

PixelMeter::PixelMeter(const runtime::Program& first)
    : glance_(film(first, {.name = {}, .settings = {}, .length = kGlanceTicks})) {
  for (const trace::Trial& trial : trace::standard_trials(kWatchedTicks))
    films_.push_back(film(first, trial));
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
  Film film{std::move(trial), 0, {}};
  film.stride = film.trial.length / kMostCompared | 1;
  const auto keep = [&](const runtime::Tick& tick) {
    if ((tick.index + trace::kMovedStart.shift) % film.stride <= 2 * trace::kMovedStart.shift)
      film.frames[tick.index] = tick.frame;
    return runtime::Flow::Continue;
  };
  film.work = runtime::run(program, film.trial.settings, film.trial.length,
                           {.on_tick = keep, .most_work = kMostWork})
                  .work;
  return film;
}

// At the best shift.
double PixelMeter::share_in(const Film& film, const runtime::Program& second) {
  const std::vector<Ticks> shifts = shifts_within(trace::kMovedStart);
  const Ticks end =
      film.frames.empty() ? 0 : film.frames.rbegin()->first + 1 - trace::kMovedStart.shift;
  std::vector<int64_t> changed(shifts.size());
  int64_t compared = 0;
  const auto measure = [&](const runtime::Tick& tick) {
    if (tick.index < kFirstCompared || tick.index % film.stride != 0)
      return runtime::Flow::Continue;
    for (size_t i = 0; i < shifts.size(); ++i)
      changed[i] += changed_pixels(film.frames.at(tick.index - shifts[i]), tick.frame);
    compared += kScreenPixels;
    return runtime::Flow::Continue;
  };
  const runtime::Outcome outcome = runtime::run(second, film.trial.settings, std::max(end, 0),
                                                {.on_tick = measure, .most_work = 3 * kMostWork});
  if (outcome.error || outcome.ticks < end || compared == 0) return 1;
  return static_cast<double>(*std::min_element(changed.begin(), changed.end())) /
         static_cast<double>(compared);
}

}  // namespace tcart::minify
