#include "archive/contrast.h"

#include <algorithm>

#include "archive/recording.h"

namespace tcart::archive {
namespace {

using Kind = minify::Difference::Kind;

std::optional<std::string> printed_line(const minify::Recording& recording, size_t index) {
  if (index >= recording.printed.size()) return std::nullopt;
  return recording.printed[index];
}

// How much later the second cart showed the first one's pictures until `parting`, so that a moved
// start is not taken for the difference. Zero if no shift held for long enough to tell.
Ticks shift_before(Ticks parting, const minify::Recording& first, const minify::Recording& second) {
  constexpr minify::Tolerance kTolerance = minify::kMovedStart;
  constexpr Ticks kSettled = kTolerance.lead_in + kTolerance.shift;
  if (parting <= 2 * kSettled) return 0;
  for (Ticks distance = 0; distance <= kTolerance.shift; ++distance) {
    for (const Ticks shift : {distance, -distance}) {
      if (parting - shift < std::ssize(first.pictures) &&
          std::equal(&second.pictures[kSettled], &second.pictures[parting],
                     &first.pictures[kSettled - shift]) &&
          first.pictures[parting - shift] != second.pictures[parting]) {
        return shift;
      }
    }
  }
  return 0;
}

minify::Trial affordable_part(minify::Trial trial, const runtime::Program& first,
                              const runtime::Program& second, runtime::Work work_per_second) {
  const runtime::Work work = work_per_second * trial.length / runtime::kTicksPerSecond;
  for (const runtime::Program* program : {&first, &second}) {
    trial.length = affordable_ticks(*program, trial.settings, trial.length, work);
  }
  return trial;
}

}  // namespace

Contrast contrast(const runtime::Program& first, const runtime::Program& second,
                  const std::vector<minify::Trial>& trials, bool start_may_move,
                  std::optional<runtime::Work> work_per_second) {
  Contrast result;
  for (const minify::Trial& whole : trials) {
    const bool is_first = &whole == &trials.front();
    const minify::Trial trial =
        work_per_second ? affordable_part(whole, first, second, *work_per_second) : whole;
    result.shortened |= trial.length < whole.length;
    if (is_first) result.length = trial.length;
    const minify::Recording recording = minify::record(first, trial);
    const minify::Comparison exact = minify::compare(recording, second, trial);
    const bool loosen =
        start_may_move && exact.difference && exact.difference->kind == Kind::Picture;
    const minify::Comparison found =
        loosen ? minify::compare(recording, second, trial, minify::kMovedStart) : exact;
    if (!found.difference && (!recording.error || !is_first)) {
      if (loosen && !result.moved_start) result.moved_start = found.shift;
      continue;
    }
    result.trial = trial.name;
    result.moved_start.reset();
    if (!found.difference || found.difference->kind == Kind::Error) {
      result.first_error = recording.error;
      result.second_error = found.second.error;
    } else if (found.difference->kind == Kind::Printed) {
      const size_t line = found.difference->line;
      result.print = {line + 1, printed_line(recording, line), printed_line(found.second, line)};
    } else {
      const Ticks shift = shift_before(found.difference->tick, recording, found.second);
      const Ticks late = (shift == 0 ? exact : found).difference->tick;
      const Ticks early = late - shift;
      result.picture = {{late, found.second.fps},
                        pictures_at(first, trial.settings, {early}).at(early),
                        pictures_at(second, trial.settings, {late}).at(late)};
    }
    break;
  }
  return result;
}

}  // namespace tcart::archive
