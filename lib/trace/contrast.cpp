#include "trace/contrast.h"

#include <algorithm>
#include <cmath>

namespace tcart::trace {
namespace {

EventContrast contrast_events(const Trace& first, const Trace& second, size_t index) {
  const auto event = [index](const Trace& trace) {
    return index < trace.events.size() ? std::optional(trace.events[index]) : std::nullopt;
  };
  EventContrast result{1, event(first), event(second)};
  for (size_t i = 0; i < index; ++i) result.number += first.events[i].kind == result.kind() ? 1 : 0;
  return result;
}

Trial affordable_part(Trial trial, const runtime::Program& first, const runtime::Program& second,
                      runtime::Work work_per_second) {
  const runtime::Work work = work_per_second * trial.length / runtime::kTicksPerSecond;
  for (const runtime::Program* program : {&first, &second}) {
    trial.length = affordable_ticks(*program, trial.settings, trial.length, work);
  }
  return trial;
}

// Whether a moved start explains more than the first few ticks, which any shift gets through.
bool explains_more(const Comparison& moved, const Difference& exact) {
  constexpr Ticks kFree = kMovedStart.lead_in + kMovedStart.shift;
  return !moved.difference ||
         moved.difference->tick > std::max(kFree, exact.tick) + kMovedStart.shift;
}

}  // namespace

Contrast contrast(const runtime::Program& first, const runtime::Program& second,
                  const std::vector<Trial>& trials, bool start_may_move,
                  std::optional<runtime::Work> work_per_second, const TurnClock* clock) {
  using Kind = Difference::Kind;
  Contrast result;
  for (const Trial& whole : trials) {
    const bool is_first = &whole == &trials.front();
    Trial trial = clock != nullptr ? TurnClock::suited(whole) : whole;
    if (work_per_second) trial = affordable_part(trial, first, second, *work_per_second);
    result.shortened |= trial.length < whole.length;
    if (is_first) result.length = trial.length;
    const Trace wanted = record(first, trial);
    Comparison found = compare(wanted, second, trial);
    if (start_may_move && found.difference) {
      Comparison moved =
          compare(wanted, second, trial, clock != nullptr ? kDrivenStart : kMovedStart);
      if (!moved.difference && !result.moved_start) result.moved_start = moved.shift;
      if (explains_more(moved, *found.difference)) found = std::move(moved);
    }
    if (clock != nullptr && !found.difference) {
      const double change = clock->speed_change(wanted, found.second);
      if (std::abs(change) >= std::abs(result.speed_change.value_or(0)))
        result.speed_change = change;
    }
    if (!found.difference && (!wanted.error || !is_first)) continue;

    const auto difference = found.difference.value_or(Difference{Kind::Error, wanted.length()});
    result.difference = difference.kind;
    result.trial = trial.name;
    result.moment = {difference.tick, found.second.fps};
    result.moved_start.reset();
    if (difference.kind == Kind::Error) {
      result.first_error = wanted.error;
      result.second_error = found.second.error;
    } else if (difference.kind == Kind::Event) {
      result.events = contrast_events(wanted, found.second, difference.event);
    } else if (difference.kind == Kind::Picture) {
      const Ticks late = difference.tick;
      const Ticks early = late - found.shift;
      result.pictures = {pictures_at(first, trial.settings, {early}).at(early),
                         pictures_at(second, trial.settings, {late}).at(late)};
    }
    break;
  }
  return result;
}

}  // namespace tcart::trace
