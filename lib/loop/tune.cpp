#include "loop/tune.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "loop/clip.h"
#include "sound/step.h"

namespace tcart::loop {
namespace {

using Steps = std::span<const uint64_t>;

constexpr double kTicksPerStep = double{sound::kStepSamples} * kTicksPerSecond / sound::kSampleRate;
// A cart that is silent for this long after its loop is taken to have no sound.
constexpr Ticks kSilentTicks = 8 * kTicksPerSecond;
// Anything quicker is a drone or a buzz, and is repeated to this length.
constexpr int kShortestTuneSteps = 60;
constexpr Ticks kEchoTicks = kTicksPerSecond / 2;
constexpr Ticks kShortestDissolve = 4 * kTicksPerSecond;

struct Tune {
  Ticks start = 0;    // From here on it repeats,
  double period = 0;  // with this many ticks.
};

int steps_in(Ticks ticks) { return static_cast<int>(std::ceil(ticks / kTicksPerStep)); }
Ticks ticks_of_steps(ptrdiff_t steps) {
  return static_cast<Ticks>(std::ceil(static_cast<double>(steps) * kTicksPerStep));
}
bool is_audible(uint64_t digest) { return digest != 0; }

std::vector<uint64_t> step_digests(const runtime::Program& program,
                                   const runtime::Settings& settings, const Search& search,
                                   const Loop& loop) {
  std::vector<uint64_t> steps;
  bool heard = false;
  const auto on_tick = [&](const runtime::Tick& tick) {
    steps.insert(steps.end(), tick.sound_steps.begin(), tick.sound_steps.end());
    heard |= tick.sound != 0;
    const bool silent = !heard && tick.index >= loop.start + std::max(loop.length, kSilentTicks);
    return silent ? runtime::Flow::Stop : runtime::Flow::Continue;
  };
  run(program, with_least_work(settings), search.earliest + search.window() + search.longest,
      {.on_tick = on_tick, .sees_pictures = false, .most_work = search.most_work()});
  return steps;
}

// From which step on each one comes again `lag` later, give or take `slack`.
int repeats_from(Steps steps, int lag, int slack) {
  int at = static_cast<int>(steps.size()) - lag - slack;
  const auto returns = [&](int step) {
    const Steps later = steps.subspan(step + lag - slack, 2 * slack + 1);
    return std::ranges::find(later, steps[step]) != later.end();
  };
  while (at > 0 && returns(at - 1)) --at;
  return at;
}

// Music repeats step for step. What the cart starts on a frame falls on one step or the next.
std::optional<Tune> find_tune(Steps steps, int longest) {
  const int size = static_cast<int>(steps.size());
  const auto holds = [&](int lag, int slack) {
    const int repeated = size - repeats_from(steps, lag, slack);
    return repeated >= std::max(2 * lag, size / 2);
  };
  for (const int slack : {0, 1}) {
    for (int lag = kShortestTuneSteps; lag <= std::min(longest, size / 2); ++lag) {
      if (!holds(lag, slack)) continue;
      const Ticks start = ticks_of_steps(repeats_from(steps, lag, slack));
      if (slack == 0) return Tune{start, lag * kTicksPerStep};
      return Tune{start, std::round((lag + 0.5) * kTicksPerStep)};
    }
  }
  return std::nullopt;
}

// The first length that is within a tick of whole rounds of the tune, or else the nearest.
Ticks length_for(const Tune& tune, Ticks least, Ticks unit, Ticks longest) {
  const auto error = [&](Ticks length) {
    return std::abs(length - tune.period * std::max(1.0, std::round(length / tune.period)));
  };
  Ticks best = least;
  for (Ticks length = least; length <= longest && error(best) > 1; length += unit) {
    if (error(length) < error(best)) best = length;
  }
  return best;
}

Ticks rounded_up(Ticks ticks, Ticks unit) { return (std::max(ticks, 0) + unit - 1) / unit * unit; }

// A loop that only nearly closes is shown again, while the sound goes on.
Footage repeated_footage(const runtime::Program& program, const runtime::Settings& settings,
                         const Loop& loop, int rounds) {
  std::vector<Frame> frames;
  frames.reserve(static_cast<size_t>(loop.frames()) * rounds);
  play(program, settings, clip_of(loop, loop.fps),
       [&](const Frame& frame) { frames.push_back(frame); });
  for (size_t at = 0, end = frames.size() * (rounds - 1); at < end; ++at) {
    frames.push_back(frames[at]);
  }
  return std::make_shared<const std::vector<Frame>>(std::move(frames));
}

}  // namespace

Loop fit_to_tune(const runtime::Program& program, const runtime::Settings& settings,
                 const Search& search, Loop loop) {
  const Method method = loop.method;
  if (method == Method::Marked || method == Method::PingPong || method == Method::Cut) return loop;
  const std::vector<uint64_t> steps = step_digests(program, settings, search, loop);
  const auto last_heard = std::find_if(steps.rbegin(), steps.rend(), is_audible);
  if (last_heard == steps.rend()) return loop;

  const bool has_rounds = method != Method::Dissolve && method != Method::Once;
  const Ticks unit = has_rounds ? loop.length : kTicksPerSecond / loop.fps;
  const Ticks longest = std::max(loop.length, search.longest / unit * unit);
  const bool falls_silent = last_heard - steps.rbegin() > std::ssize(steps) / 2;
  const std::optional<Tune> tune =
      falls_silent ? std::nullopt : find_tune(steps, steps_in(search.longest));
  Loop fitted = loop;
  if (tune) {
    if (method != Method::Once) fitted.start += rounded_up(tune->start - loop.start, unit);
    const Ticks least =
        method == Method::Dissolve ? std::min(loop.length, kShortestDissolve) : loop.length;
    fitted.length = length_for(*tune, least, unit, longest);
  } else {
    const Ticks end = ticks_of_steps(steps.rend() - last_heard) + kEchoTicks;
    fitted.length = std::clamp(rounded_up(end - loop.start, unit), loop.length, longest);
  }
  const bool changed = fitted.start != loop.start || fitted.length != loop.length;
  if (changed && has_rounds && method != Method::Exact) {
    fitted.footage = repeated_footage(program, settings, loop, fitted.length / loop.length);
  }
  return fitted;
}

}  // namespace tcart::loop
