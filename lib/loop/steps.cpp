#include "loop/steps.h"

#include <algorithm>
#include <span>
#include <vector>

namespace tcart::loop {
namespace {

constexpr double kLargeStepMargin = 1.22;
// A change of scene is this many times the steps between two of them.
constexpr double kSceneChange = 2.5;
constexpr double kSceneChangeInDetail = 1.75;
constexpr int kShortestScenesSeconds = 4;

double step_into(const Reel& reel, int frame, Detail detail) {
  return distance(*reel.signatures[frame - 1], *reel.signatures[frame], detail);
}

double jump(const Reel& reel, const Cut& cut, Detail detail) {
  return distance(*reel.signatures[cut.start + cut.length - 1], *reel.signatures[cut.start],
                  detail);
}

// Into frames `from` to `to - 1`.
std::vector<double> steps_into(const Reel& reel, int from, int to, Detail detail) {
  std::vector<double> steps;
  for (int frame = from; frame < to; ++frame) steps.push_back(step_into(reel, frame, detail));
  return steps;
}

double percentile(std::vector<double> values, size_t percent) {
  if (values.empty()) return 0;
  const auto place = values.begin() + static_cast<ptrdiff_t>(values.size() * percent / 100);
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

// Thin shapes that move and take another colour change the blurred picture as a new scene does.
bool changes_detail(const Reel& reel, int frame) {
  const double beside =
      std::max(step_into(reel, frame - 1, kMedium), step_into(reel, frame + 1, kMedium));
  return step_into(reel, frame, kMedium) > kSceneChangeInDetail * beside;
}

// What only changes colour at the cart's own cuts must not move at the seam.
bool keeps_places(const Reel& reel, const Cut& cut) {
  const auto change_into = [&](int frame) {
    return change_map(*reel.signatures[frame - 1], *reel.signatures[frame]);
  };
  const int end = cut.start + cut.length;
  const ChangeMap before = change_into(end - 1);
  return distance(before, change_into(cut.start + 1)) <=
         kLargeStepMargin * distance(before, change_into(end + 1)) + kWholeChange / 16.0;
}

}  // namespace

bool is_like_a_step(const Reel& reel, const Cut& cut) {
  const std::span frames = std::span(reel.signatures).subspan(cut.start, cut.length);
  const auto holds = [&](auto measure) {
    std::vector<double> steps;
    for (size_t at = 1; at < frames.size(); ++at)
      steps.push_back(measure(*frames[at - 1], *frames[at]));
    return measure(*frames.back(), *frames.front()) <=
           kLargeStepMargin * percentile(steps, 98) + kNegligible[kMedium];
  };
  return holds([](const Signature& a, const Signature& b) { return distance(a, b, kMedium); }) &&
         holds(block_distance);
}

double spike(const Reel& reel, const Cut& cut) {
  const int end = cut.start + cut.length;
  const int reach = std::min(kNeighbourhood, cut.length / 2);
  double worst = 0;
  for (const Detail detail : {kFine, kMedium, kCoarse}) {
    const double beside =
        std::max(percentile(steps_into(reel, cut.start + 1, cut.start + reach, detail), 80),
                 percentile(steps_into(reel, end - reach + 1, end, detail), 80));
    worst = std::max(worst, jump(reel, cut, detail) / (beside + kNegligible[detail]));
  }
  return worst;
}

double in_steps(const Reel& reel, const Signature& a, const Signature& b) {
  const int count = static_cast<int>(reel.signatures.size());
  double worst = 0;
  for (const Detail detail : {kFine, kMedium, kCoarse}) {
    double total = 0;
    for (const double step : steps_into(reel, 1, count, detail)) total += step;
    const double mean = total / std::max(1, count - 1);
    worst = std::max(worst, distance(a, b, detail) / (mean + kNegligible[detail]));
  }
  return worst;
}

double movement(const Reel& reel, const Cut& cut, int lag) {
  double total = 0;
  for (int frame = cut.start + lag; frame < cut.start + cut.length; ++frame)
    total += distance(*reel.signatures[frame - lag], *reel.signatures[frame], kMedium);
  return total / std::max(1, cut.length - lag);
}

std::optional<Cut> cut_between_scenes(const Reel& reel, int longest) {
  const int count = static_cast<int>(reel.signatures.size());
  const std::vector<double> steps = steps_into(reel, 1, count, kCoarse);
  const double least = kSceneChange * (percentile(steps, 50) + kNegligible[kCoarse]);
  std::vector<int> changes;
  for (int frame = 2; frame + 1 < count; ++frame) {
    const double beside = std::max(steps[frame - 2], steps[frame]);
    if (steps[frame - 1] > std::max(least, kSceneChange * beside) && changes_detail(reel, frame))
      changes.push_back(frame);
  }
  const int shortest = std::min(longest / 2, kShortestScenesSeconds * reel.fps);
  for (size_t first = 0; first < changes.size(); ++first) {
    for (size_t last = first + 1; last < changes.size(); ++last) {
      Cut cut = {changes[first], changes[last] - changes[first], 0, true};
      if (cut.length > std::min(longest, 3 * shortest)) break;
      if (cut.length < shortest || cut.length % (reel.fps / 30) != 0) continue;
      for (const Detail detail : {kFine, kMedium, kCoarse}) {
        const double own = std::max(step_into(reel, changes[first], detail),
                                    step_into(reel, changes[last], detail));
        cut.seam = std::max(cut.seam, jump(reel, cut, detail) / (own + kNegligible[detail]));
      }
      // A flash hides what else jumps, so the seam needs one too.
      const bool flashes = 2 * jump(reel, cut, kCoarse) >= steps[cut.start - 1];
      if (flashes && cut.seam <= kLargeStepMargin && keeps_places(reel, cut) &&
          is_like_a_step(reel, cut))
        return cut;
    }
  }
  return std::nullopt;
}

}  // namespace tcart::loop
