#include "trace/compare.h"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace tcart::trace {
namespace {

// The shifts under which one part of the samples has matched so far. Each part has its own, as a
// tune that the set-up starts does not move with the frames.
struct Alignment {
  Difference::Kind kind;
  Digest Sample::*part;
  Ticks lead_in;
  std::vector<Ticks> shifts;

  // If no shift fits the second trace's latest sample, they stay as they were.
  bool follow(const Trace& first, const Trace& second) {
    const Ticks tick = second.length() - 1;
    const auto breaks = [&](Ticks shift) {
      const Ticks at = tick - shift;
      return std::min(at, tick) >= lead_in && at < first.length() &&
             first.samples[at].*part != second.samples[tick].*part;
    };
    if (std::all_of(shifts.begin(), shifts.end(), breaks)) return false;
    std::erase_if(shifts, breaks);
    return true;
  }
};

// A cart that starts later has done less when time is up, but only by the last few ticks' worth.
std::optional<Difference> first_different_event(const Trace& first, const Trace& second,
                                                Tolerance tolerance, Ticks compared) {
  const auto match = [&](const Event& a, const Event& b) {
    return a.kind == b.kind && a.text == b.text &&
           (a.kind == Event::Kind::Printed || std::abs(a.tick - b.tick) <= tolerance.shift);
  };
  const auto [left, right] = std::mismatch(first.events.begin(), first.events.end(),
                                           second.events.begin(), second.events.end(), match);
  const bool left_over = left != first.events.end();
  const bool right_over = right != second.events.end();
  if (!left_over && !right_over) return std::nullopt;
  const Ticks tick = right_over ? right->tick : left->tick;
  const bool has_ended = first.error && second.error;
  if (left_over != right_over && tick + tolerance.shift >= compared && !has_ended) return {};
  return Difference{Difference::Kind::Event, tick,
                    static_cast<size_t>(left - first.events.begin())};
}

}  // namespace

std::vector<Ticks> shifts_within(Tolerance tolerance) {
  std::vector<Ticks> shifts = {0};
  for (Ticks shift = 1; shift <= tolerance.shift; ++shift) {
    shifts.insert(shifts.end(), {shift, -shift});
  }
  return shifts;
}

Comparison compare(const Trace& first, const runtime::Program& second, const Trial& trial,
                   Tolerance tolerance) {
  using Kind = Difference::Kind;
  const std::vector<Ticks> shifts = shifts_within(tolerance);
  const Ticks lead_in =
      tolerance.lead_in + (first.overruns ? 0 : std::min(first.slow_start, tolerance.slow_start));
  std::array parts = {Alignment{Kind::Picture, &Sample::picture, lead_in, shifts},
                      Alignment{Kind::Sound, &Sample::sound, 0, shifts},
                      Alignment{Kind::Saved, &Sample::saved, lead_in, shifts}};
  Comparison result;
  const auto matches = [&](const Trace& so_far, const runtime::Tick& tick) {
    for (Alignment& part : parts) {
      if (!result.difference && !part.follow(first, so_far))
        result.difference = {part.kind, tick.index};
    }
    return !result.difference;
  };
  result.second = record(second, trial, {.carry_on = matches});
  result.shift = parts.front().shifts.front();
  const Ticks compared = std::min(first.length(), result.second.length());
  if (!result.difference && (first.error.has_value() != result.second.error.has_value() ||
                             std::abs(first.length() - result.second.length()) > tolerance.shift)) {
    result.difference = {Kind::Error, compared};
  }
  const auto event = first_different_event(first, result.second, tolerance, compared);
  if (event && (!result.difference || event->tick < result.difference->tick))
    result.difference = event;
  return result;
}

double peak_load(const Trace& trace) {
  constexpr Ticks kSetupTicks = 4;
  float peak = 0;
  for (Ticks tick = kSetupTicks; tick < trace.length(); ++tick) {
    // A long set-up shows as one frame that is far over its budget.
    const float load = trace.samples[tick].load;
    if (peak > 0 || load <= 1) peak = std::max(peak, load);
  }
  return peak;
}

bool keeps_pace(const Trace& first, const Trace& second) {
  constexpr double kMostLoad = 0.97;
  return first.overruns ||
         (!second.overruns && peak_load(second) <= std::max(kMostLoad, peak_load(first)));
}

}  // namespace tcart::trace
