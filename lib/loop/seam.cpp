#include "loop/seam.h"

#include <algorithm>
#include <array>
#include <optional>

namespace tcart::loop {
namespace {

constexpr int kWidestSpacing = 15;
// A seam that jumps a quarter of a step too far is as visible as one that is a whole step out.
constexpr double kOvershootWeight = 4;
// With fewer changes than this, slow motion in a straight line would pass for a loop.
constexpr int kFewestChanges = 8;
// For each length, this many starts are measured in full.
constexpr size_t kStartsPerLength = 8;
constexpr int kShortestSeconds = 1;
constexpr int kShortestRoughSeconds = 4;
constexpr int kLongestRoughSeconds = 10;

class SeamMeter {
 public:
  explicit SeamMeter(const Reel& reel) : reel_(reel), count_(static_cast<int>(reel.hashes.size())) {
    totals_.resize(count_ + 1);
    for (int frame = 1; frame < count_; ++frame) {
      Totals& totals = totals_[frame + 1] = totals_[frame];
      totals.changes += reel.hashes[frame] != reel.hashes[frame - 1];
      for (const Detail detail : {kFine, kMedium, kCoarse}) {
        totals.distance[detail] += between(frame - 1, frame, detail);
      }
    }
  }

  int between(int a, int b, Detail detail) const {
    return distance(*reel_.signatures[a], *reel_.signatures[b], detail);
  }

  // How far the pictures around the seam are from those that would have been there, in steps.
  // The nearest on each side test position, and the others motion.
  double seam(int start, int end) const {
    // Slow motion moves a pixel only every few frames.
    const int spacing =
        std::clamp((end - start) / std::max(1, changes(start + 1, end)), 1, kWidestSpacing);
    const int first_reach = -std::min(kSeamReach, start / spacing);
    double worst = 0;
    for (const Detail detail : {kFine, kMedium, kCoarse}) {
      double error = 0;
      int pairs = 0;
      for (int reach = first_reach; reach < first_reach + 2 * kSeamReach; ++reach) {
        const int offset = reach * spacing;
        if (end + offset >= count_) break;
        error += between(start + offset, end + offset, detail);
        ++pairs;
      }
      const double overshoot = between(end - 1, start, detail) - step_into(end, detail);
      error = std::max(error / pairs, overshoot * kOvershootWeight);
      worst = std::max(worst, error / ordinary_step(start, end, spacing, detail));
    }
    return worst;
  }

  // Of the steps into frames `from` to `to - 1` that change anything.
  double mean_step(int from, int to, Detail detail) const {
    return (totals_[to].distance[detail] - totals_[from].distance[detail]) /
           std::max(1, changes(from, to));
  }

  // A pause has no seam, but it is not the animation.
  bool is_lively(int start, int end) const {
    const auto activity = [&](int from, int to) {
      return (totals_[to].distance[kMedium] - totals_[from].distance[kMedium]) / (to - from);
    };
    return changes(start + 1, end) >= kFewestChanges &&
           activity(start + 1, end) * 2 >= activity(count_ / 2, count_);
  }

  // Nor is a passage that repeats for a while, if the cart then moves on to something else.
  bool is_passing_repeat(int start, int end) const {
    if (changes(start + 1, start + kNeighbourhood) == 0) return false;
    const auto first = reel_.hashes.begin() + start;
    const int length = end - start;
    bool repeats = false;
    for (int period = 1; period <= length + 1 && !repeats; ++period) {
      const int overlap = std::max(length - period, kSeamReach);
      repeats =
          start + period + overlap <= count_ && std::equal(first, first + overlap, first + period);
    }
    if (!repeats) return false;
    constexpr double kDriftAllowed = 3;
    const int last = count_ - kSeamReach;
    return seam(last - (end - start), last) > kDriftAllowed;
  }

 private:
  struct Totals {
    int changes = 0;
    std::array<double, kDetails> distance{};
  };

  int changes(int from, int to) const {
    return totals_[std::min(to, count_)].changes - totals_[from].changes;
  }
  double step_into(int frame, Detail detail) const { return mean_step(frame, frame + 1, detail); }

  // The step that a seam is held against. A jump in a calm moment stands out, however lively the
  // rest of the loop is, and one flash nearby does not excuse it.
  double ordinary_step(int start, int end, int spacing, Detail detail) const {
    std::vector<double> nearby;
    for (int away = 1; away <= std::min(kNeighbourhood * spacing, end - start); ++away) {
      for (const int frame : {start + away, end - away + 1}) {
        if (changes(frame, frame + 1) > 0) nearby.push_back(step_into(frame, detail));
      }
    }
    std::sort(nearby.begin(), nearby.end());
    const double typical = nearby.empty() ? 0 : nearby[nearby.size() * 2 / 3];
    const double whole = mean_step(start + 1, end, detail);
    return std::clamp(typical, whole / 4, whole) + kNegligible[detail];
  }

  const Reel& reel_;
  int count_;
  std::vector<Totals> totals_;  // Of the steps into all earlier frames.
};

// A quick look at every start, by the coarse level alone.
std::vector<int> promising_starts(const SeamMeter& meter, int length, int last_start, int stride) {
  std::vector<std::pair<double, int>> ranked;
  int error_before = meter.between(0, length, kCoarse);
  for (int start = 0; start <= last_start; start += stride) {
    const int end = start + length;
    if (!meter.is_lively(start, end)) continue;
    const int error = meter.between(start + 1, end + 1, kCoarse);
    const double step = std::min(meter.mean_step(start + 1, end, kCoarse),
                                 meter.mean_step(end - kNeighbourhood, end + 1, kCoarse) * 2);
    ranked.emplace_back((error + error_before) / (step + kNegligible[kCoarse]), start);
    error_before = error;
  }
  const auto kept = ranked.begin() + std::min(ranked.size(), kStartsPerLength);
  std::partial_sort(ranked.begin(), kept, ranked.end());
  std::vector<int> starts;
  std::for_each(ranked.begin(), kept, [&](const auto& entry) { starts.push_back(entry.second); });
  return starts;
}

// Among good seams, a short and early loop is better. But where only noise hides the seam, a very
// short loop gives itself away by repeating.
double near_cost(const Cut& cut, int fps) {
  const double seconds = static_cast<double>(cut.length) / fps;
  return cut.seam * (1 + 0.1 * std::max(0.0, 3 - seconds)) + 0.03 * seconds +
         0.002 * cut.start / fps;
}

// A late cut has to be clearly better than the opening, which is what the author has been watching.
double rough_cost(const Cut& cut, int fps) { return cut.seam * (1 + 0.01 * cut.start / fps); }

}  // namespace

Cut best_cut(const Reel& reel, int longest) {
  const SeamMeter meter(reel);
  // At 60 fps only even lengths are tried: they are the ones that a GIF can hold.
  const int stride = reel.fps / 30;
  const int last_end = static_cast<int>(reel.hashes.size()) - kSeamReach;
  const int shortest_rough = std::min(longest, kShortestRoughSeconds * reel.fps);
  Cut rough = {0, shortest_rough, meter.seam(0, shortest_rough)};
  bool rough_is_lively = false;
  std::optional<Cut> near;
  for (int length = kShortestSeconds * reel.fps; length <= longest; length += stride) {
    // Longer loops cost more than this one, whatever their seams.
    if (near && near_cost({0, length, 0}, reel.fps) > near_cost(*near, reel.fps)) break;
    for (const int start : promising_starts(meter, length, last_end - length, stride)) {
      if (meter.is_passing_repeat(start, start + length)) continue;
      const double seam = meter.seam(start, start + length);
      const Cut cut = {start, length, seam, seam <= 1};
      if (cut.near) {
        if (!near || near_cost(cut, reel.fps) < near_cost(*near, reel.fps)) near = cut;
      } else if (length >= shortest_rough && length <= kLongestRoughSeconds * reel.fps &&
                 (!rough_is_lively || rough_cost(cut, reel.fps) < rough_cost(rough, reel.fps))) {
        rough = cut;
        rough_is_lively = true;
      }
    }
  }
  return near.value_or(rough);
}

}  // namespace tcart::loop
