#include "loop/stretches.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <set>

namespace tcart::loop {
namespace {

constexpr size_t kMostStretches = 12;
constexpr int kShortestStretchSeconds = 2;
// Noise that repeats sooner than this is seen to.
constexpr int kUnnoticedSeconds = 4;
constexpr int kStartsPerSecond = 5;
// Against 1 for a stretch whose ends are as unlike as usual.
constexpr double kCostOfSecond = 0.008;
constexpr double kCostOfLateSecond = 0.004;
constexpr double kCostOfAllWork = 2;  // In one round, each of which runs from power-on.
constexpr double kWeightOfPeriod = 0.5;
constexpr double kCostOfMissingSecond = 0.15;

// How unlike two moments are: in the blurred picture, and in where it changes.
using Unlikeness = std::array<double, 2>;

class Moments {
 public:
  explicit Moments(const Reel& reel) : reel_(reel), changes_(reel.signatures.size()) {
    // Over two frames, as a slow cart shows each picture twice.
    for (size_t frame = 0; frame + kReach < changes_.size(); ++frame) {
      const Signature& before = *reel.signatures[frame];
      const Signature& after = *reel.signatures[frame + kReach];
      changes_[frame] = change_map(before, after);
      activity_.push_back(activity_.back() + distance(before, after, kMedium));
    }
  }

  int count() const { return static_cast<int>(changes_.size()) - kReach; }

  // A pause matches itself, but it is not the animation.
  bool is_lively(int start, int length) const {
    const auto mean = [&](int from, int to) {
      return (activity_[to] - activity_[from]) / (to - from);
    };
    return 2 * mean(start, start + length) > mean(count() / 2, count());
  }

  Unlikeness between(int a, int b) const {
    return {1.0 * distance(*reel_.signatures[a], *reel_.signatures[b], kCoarse),
            1.0 * distance(changes_[a], changes_[b])};
  }

 private:
  static constexpr int kReach = 2;

  const Reel& reel_;
  std::vector<ChangeMap> changes_;
  std::vector<double> activity_ = {0};  // Of all earlier frames.
};

// For each length, how unlike its ends are at each lively start.
struct Length {
  int frames = 0;
  std::vector<std::pair<int, Unlikeness>> starts = {};
  Unlikeness mean = {};
};

Length measure_length(const Moments& moments, int frames, int spacing) {
  Length length = {frames};
  for (int start = 0; start + frames < moments.count(); start += spacing) {
    if (moments.is_lively(start, frames))
      length.starts.emplace_back(start, moments.between(start, start + frames));
  }
  for (const auto& [start, unlikeness] : length.starts) {
    for (size_t at = 0; at < unlikeness.size(); ++at)
      length.mean[at] += unlikeness[at] / static_cast<double>(length.starts.size());
  }
  return length;
}

// The best of each octave comes before any second best, as they fail for different reasons.
std::vector<Cut> varied(const std::vector<Cut>& ranked, int fps) {
  std::set<int> octaves;
  std::vector<Cut> cuts;
  for (const Cut& cut : ranked) {
    if (octaves.insert(std::ilogb(static_cast<double>(cut.length) / fps)).second)
      cuts.push_back(cut);
  }
  for (const Cut& cut : ranked) {
    const auto is_alike = [&](const Cut& other) {
      return std::abs(other.length - cut.length) < fps / 2;
    };
    if (cuts.size() < kMostStretches && std::none_of(cuts.begin(), cuts.end(), is_alike))
      cuts.push_back(cut);
  }
  return cuts;
}

}  // namespace

std::vector<Cut> promising_stretches(const Reel& reel, int shortest, int longest,
                                     double affordable) {
  const Moments moments(reel);
  const int fps = reel.fps;
  if (shortest == 0) shortest = std::min(longest, kShortestStretchSeconds * fps);
  std::vector<Length> lengths;
  for (int frames = std::max(shortest, 2); frames <= longest; frames += fps / 30) {
    Length length = measure_length(moments, frames, fps / kStartsPerSecond + 1);
    if (!length.starts.empty()) lengths.push_back(std::move(length));
  }
  Unlikeness usual = {1, 1};
  for (const Length& length : lengths) {
    for (size_t at = 0; at < usual.size(); ++at)
      usual[at] += length.mean[at] / static_cast<double>(lengths.size());
  }
  const auto relative = [&](const Unlikeness& parts) {
    return (parts[0] / usual[0] + parts[1] / usual[1]) / 2;
  };

  std::vector<Cut> ranked;
  for (const Length& length : lengths) {
    Cut best = {0, length.frames, HUGE_VAL};
    for (const auto& [start, unlikeness] : length.starts) {
      const double cost =
          relative(unlikeness) + start * (kCostOfLateSecond / fps + kCostOfAllWork / affordable);
      if (cost < best.seam) best = {start, length.frames, cost};
    }
    // A period shows at every start, and chance at only a few.
    const double seconds = static_cast<double>(length.frames) / fps;
    best.seam += kWeightOfPeriod * relative(length.mean) + kCostOfSecond * seconds +
                 kCostOfAllWork * length.frames / affordable +
                 kCostOfMissingSecond * std::max(0.0, kUnnoticedSeconds - seconds);
    ranked.push_back(best);
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const Cut& a, const Cut& b) { return a.seam < b.seam; });
  return varied(ranked, fps);
}

}  // namespace tcart::loop
