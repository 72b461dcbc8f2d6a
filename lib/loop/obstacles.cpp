#include "loop/obstacles.h"

#include <fmt/core.h>

#include "loop/plans.h"
#include "loop/survey.h"

namespace tcart::loop {
namespace {

using analysis::Obstacle;

Diagnostic describe(Obstacle obstacle, Span span) {
  switch (obstacle) {
    case Obstacle::Random:
      return {span, "this gives new random numbers in every frame",
              "call srand() at the start of each frame"};
    case Obstacle::Outside: return {span, "this reads the date or the time of day"};
    case Obstacle::UnknownPace:
      return {span, "this moves at a speed that is neither a constant nor a whole multiple of one",
              "round the factor with flr(), and divide by a constant"};
    case Obstacle::UnknownPeriod: return {span, "this wraps at a number that is not a constant"};
    case Obstacle::Uneven: return {span, "this does not move at a steady pace"};
    case Obstacle::Carried:
      return {span, "this builds on its last value, which need never come round",
              "work it out from t()"};
    case Obstacle::Endless: break;
  }
  return {span, "this grows with time and never comes round", "wrap it with % or sin()"};
}

}  // namespace

Diagnostic name_obstacle(const SourceTiming& source, const runtime::Program& program,
                         const runtime::Settings& settings, const Search& search) {
  const Search glance = {.earliest = search.earliest, .longest = 2, .exact_only = true};
  const bool is_random = survey(program, settings, glance).draws_random_numbers;
  const std::optional<SlowCycle> slow = cycle_too_slow(source.timing(), search.longest);
  for (const analysis::Finding& finding : source.timing().obstacles) {
    if (finding.obstacle == Obstacle::Random && !is_random) continue;
    if (slow && finding.obstacle >= Obstacle::Carried) break;
    return describe(finding.obstacle, source.span_of(finding.place));
  }
  if (slow) {
    return {source.span_of(slow->place),
            fmt::format("this takes {:.3g} s to come round", slow->seconds)};
  }
  return {{},
          "the pictures still differ when all that tcart can follow has come round; they may "
          "depend on earlier ones, or on the cycles that each frame takes"};
}

}  // namespace tcart::loop
