#include "minify/compare.h"

#include <xxhash.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace tcart::minify {
namespace {

using runtime::Flow;
using runtime::Ticks;

// Presses every button and sweeps the mouse, at uneven intervals.
runtime::InputScript restless_hands(Ticks length, uint32_t state) {
  const auto next = [&state](uint32_t bound) {
    state = state * 1664525U + 1013904223U;
    return static_cast<int>((state >> 12) % bound);
  };
  runtime::InputScript script;
  for (Ticks tick = 0; tick < length; tick += 1 + next(24)) {
    const int held = next(3) == 0 ? next(0x4000) & 0x3f3f : 1 << next(7) & 0x3f;
    script.push_back({tick,
                      {.buttons = static_cast<uint16_t>(held),
                       .mouse_x = next(kScreenSize),
                       .mouse_y = next(kScreenSize),
                       .mouse_buttons = static_cast<uint8_t>(next(4))}});
  }
  return script;
}

Recording record_while(const runtime::Program& program, const Trial& trial,
                       const std::function<bool(const Recording&)>& carry_on) {
  Recording recording;
  int overruns = 0;
  bool paced = false;
  const auto on_tick = [&](const runtime::Tick& tick) {
    const bool changed = tick.fresh || recording.pictures.empty();
    recording.pictures.push_back(changed ? XXH3_64bits(tick.frame.pixels.data(), kScreenPixels)
                                         : recording.pictures.back());
    recording.load.push_back(static_cast<float>(tick.cpu_share));
    recording.fps = tick.fps;
    recording.finished = tick.finished;
    if (tick.fresh) {
      const bool late = tick.overruns > std::exchange(overruns, tick.overruns);
      recording.overruns |= late && paced;
      paced |= !late;
    }
    return carry_on(recording) ? Flow::Continue : Flow::Stop;
  };
  const auto on_print = [&](std::string_view line) { recording.printed.emplace_back(line); };
  runtime::Outcome outcome =
      runtime::run(program, trial.settings, trial.length,
                   {.on_tick = on_tick, .on_print = on_print, .most_work = trial.most_work});
  recording.error = std::move(outcome.error);
  recording.work = outcome.work;
  recording.overruns |= !paced && overruns > 0;
  return recording;
}

// A cart that starts later has printed less when time is up, but only by a few frames' worth.
std::optional<size_t> first_different_line(const Recording& first, const Recording& second,
                                           Ticks shift) {
  const auto [left, right] = std::mismatch(first.printed.begin(), first.printed.end(),
                                           second.printed.begin(), second.printed.end());
  const bool left_over = left != first.printed.end();
  const bool right_over = right != second.printed.end();
  if (!left_over && !right_over) return std::nullopt;
  const bool cut_short = shift != 0 && left_over != right_over && !first.finished;
  if (cut_short) return std::nullopt;
  return left - first.printed.begin();
}

}  // namespace

std::vector<Trial> standard_trials(Ticks length) {
  constexpr Ticks kMinute = 60 * runtime::kTicksPerSecond;
  const Ticks brief = std::max(length / 12, std::min(length, 30));
  const Ticks glimpse = std::max(length / 60, std::min(length, 20));
  return {
      {"from a plain start", {}, length},
      {"from seed 7, on a dirty screen, with buttons pressed",
       {.seed = 7_fx, .input = restless_hands(brief, 1), .screen_fill = 0xd6},
       brief},
      {"from seed 1234, on a dirty screen", {.seed = 1234_fx, .screen_fill = 0x3b}, brief},
      {"ten minutes in, from seed 42", {.seed = 42_fx, .clock_offset = 10 * kMinute}, glimpse},
      {"five hours in, from seed 99, with buttons pressed",
       {.seed = 99_fx, .input = restless_hands(glimpse, 2), .clock_offset = 300 * kMinute},
       glimpse},
  };
}

std::vector<Ticks> shifts_within(Tolerance tolerance) {
  std::vector<Ticks> shifts = {0};
  for (Ticks shift = 1; shift <= tolerance.shift; ++shift) {
    shifts.insert(shifts.end(), {shift, -shift});
  }
  return shifts;
}

Recording record(const runtime::Program& program, const Trial& trial) {
  return record_while(program, trial, [](const Recording&) { return true; });
}

double peak_load(const Recording& recording) {
  constexpr size_t kSetupTicks = 4;
  const auto& load = recording.load;
  // A long set-up shows as one frame that is far over its budget.
  const auto steady =
      std::find_if(load.begin() + static_cast<ptrdiff_t>(std::min(kSetupTicks, load.size())),
                   load.end(), [](float share) { return share > 0 && share <= 1; });
  return steady == load.end() ? 0 : *std::max_element(steady, load.end());
}

bool keeps_pace(const Recording& first, const Recording& second) {
  constexpr double kMostLoad = 0.97;
  return first.overruns ||
         (!second.overruns && peak_load(second) <= std::max(kMostLoad, peak_load(first)));
}

Comparison compare(const Recording& first, const runtime::Program& second, const Trial& trial,
                   Tolerance tolerance) {
  std::vector<Ticks> shifts = shifts_within(tolerance);
  const auto some_shift_fits = [&](const Recording& so_far) {
    const Ticks tick = std::ssize(so_far.pictures) - 1;
    std::erase_if(shifts, [&](Ticks shift) {
      const Ticks at = tick - shift;
      if (std::min(at, tick) < tolerance.lead_in || at >= std::ssize(first.pictures)) return false;
      return first.pictures[at] != so_far.pictures.back();
    });
    return !shifts.empty();
  };
  Comparison result;
  result.second = record_while(second, trial, some_shift_fits);
  const Ticks ticks = std::ssize(result.second.pictures);
  const Ticks last = std::max(ticks - 1, 0);
  if (shifts.empty()) {
    result.difference = {Difference::Kind::Picture, last};
    return result;
  }
  result.shift = shifts.front();
  const Ticks gap = std::abs(ticks - static_cast<Ticks>(first.pictures.size()));
  if (first.error.has_value() != result.second.error.has_value() || gap > tolerance.shift) {
    result.difference = {Difference::Kind::Error, std::min<Ticks>(ticks, first.pictures.size())};
  } else if (const auto line = first_different_line(first, result.second, result.shift)) {
    result.difference = {Difference::Kind::Printed, last, *line};
  }
  return result;
}

}  // namespace tcart::minify
