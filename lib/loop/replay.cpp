#include "loop/replay.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "loop/rounds.h"
#include "loop/steps.h"
#include "loop/stretches.h"
#include "lower/program.h"

namespace tcart::loop {
namespace {

constexpr int kMostRounds = 12;
// Particles can live for many rounds, and show no sign of closing until they have all been reborn.
constexpr Ticks kLongestLife = 45 * kTicksPerSecond;
constexpr int kRoundsWithoutTables = 3;
constexpr size_t kStretchesWithVariables = 2;
// In ordinary steps: how far from the last a round may end, if it never ends just the same.
constexpr double kMostGap = 0.5;
// A seam is at most this many times the steps beside it. Past the second, no round will mend it.
constexpr double kMostSpike = 1.5;
constexpr double kHopelessSpike = 3;
constexpr double kLeastLiveliness = 0.5;

bool has_tables_to_fill(const runtime::Program& program) {
  const lower::Program& lowered = program.lowered();
  return std::ranges::count(lowered.constants, lower::Constant(Builtin::Add)) > 0 ||
         std::ranges::count(lowered.code, lower::Opcode::SetIndex, &lower::Instruction::opcode) > 0;
}

// One round's pictures, measured.
class Ring {
 public:
  Ring(const std::vector<Frame>& frames, int fps) {
    reel_.fps = fps;
    for (const Frame& frame : frames) reel_.signatures.push_back(&signatures_.emplace_back(frame));
  }

  const Reel& reel() const { return reel_; }
  Cut whole() const { return {0, static_cast<int>(signatures_.size())}; }

 private:
  std::deque<Signature> signatures_;
  Reel reel_;
};

class Replayer {
 public:
  Replayer(const runtime::Program& program, const runtime::Settings& settings,
           const Request& request, const Survey& seen)
      : request_(request),
        seen_(seen),
        longest_life_(has_tables_to_fill(program) ? kLongestLife : 0),
        rounds_(program, settings, seen.reel.fps, 2 * request.search.most_work()) {}

  bool has_work_left() const { return rounds_.has_work_left(); }

  bool is_too_short(const Cut& cut) const { return 2 * cut.length < 3 * longest_to_settle_; }

  // Each round starts with the variables that the first did.
  std::optional<Loop> keeping_memory(const Cut& cut) {
    if (forgets_at_once_) return std::nullopt;
    const Stretch stretch = stretch_of(cut);
    std::optional<Round> last = rounds_.over(stretch, nullptr);
    if (!last) return std::nullopt;
    double gap = kMostGap + 1;
    for (int count = 1; count < kMostRounds && gap > 0; ++count) {
      std::optional<Round> round = rounds_.over(stretch, &last->memory);
      if (!round) break;
      forgets_at_once_ = count == 1 && round->frames == last->frames;
      if (forgets_at_once_) return std::nullopt;
      if (count == 1 && opening_spike(*last, *round) > kHopelessSpike) return std::nullopt;
      const double earlier = std::exchange(gap, gap_between(last->frames.back(), round->frames));
      last = std::move(round);
      if (count > 2 && gap > earlier * 0.9) break;
    }
    return gap <= kMostGap ? judged(cut, std::move(last->frames)) : std::nullopt;
  }

  // The variables run on, so particles cross the seam.
  std::optional<Loop> keeping_variables(const Cut& cut) {
    const Stretch stretch = stretch_of(cut);
    std::vector<Frame> best;
    double least_gap = kMostGap;
    std::optional<Frame> last_end;
    rounds_.in_a_row(stretch, std::max(kRoundsWithoutTables, longest_life_ / stretch.length),
                     [&](const std::vector<Frame>& frames) {
                       if (const double gap = last_end ? gap_between(*last_end, frames) : 1;
                           gap < least_gap) {
                         least_gap = gap;
                         best = frames;
                       }
                       last_end = frames.back();
                       return least_gap > 0;
                     });
    return best.empty() ? std::nullopt : judged(cut, std::move(best));
  }

 private:
  int step() const { return kTicksPerSecond / seen_.reel.fps; }
  Stretch stretch_of(const Cut& cut) const {
    return {request_.search.earliest + cut.start * step(), cut.length * step()};
  }

  // How far a round ends from where the last did, in the steps that it ends with.
  double gap_between(const Frame& last_end, const std::vector<Frame>& frames) const {
    if (last_end == frames.back()) return 0;
    const auto tail = frames.end() - std::min<ptrdiff_t>(std::ssize(frames), kNeighbourhood);
    const Ring ring({tail, frames.end()}, seen_.reel.fps);
    return in_steps(ring.reel(), Signature(last_end), *ring.reel().signatures.back());
  }

  double opening_spike(const Round& last, const Round& round) const {
    const auto reach = std::min<ptrdiff_t>(std::ssize(round.frames), kNeighbourhood);
    std::vector<Frame> ends(round.frames.begin(), round.frames.begin() + reach);
    ends.insert(ends.end(), last.frames.end() - reach, last.frames.end());
    const Ring ring(ends, seen_.reel.fps);
    return spike(ring.reel(), ring.whole());
  }

  // A cart that starts on a blank screen is livelier then than later, and one that dies down less.
  bool is_lively(const Ring& ring, const Cut& cut) const {
    const int count = static_cast<int>(seen_.reel.signatures.size());
    const Cut late = {count / 2, count - count / 2};
    const Cut first = {cut.start, std::min(cut.length, count - cut.start)};
    // From frame to frame, which a still fails, and over half a second, which a flicker does.
    for (const int lag : {1, std::min(seen_.reel.fps / 5 * 2, cut.length / 2)}) {
      const double own = movement(seen_.reel, first, lag);
      const double usual = std::clamp(movement(seen_.reel, late, lag), own / 4, own);
      if (movement(ring.reel(), ring.whole(), lag) <= kLeastLiveliness * usual) return false;
    }
    return true;
  }

  std::optional<Loop> judged(const Cut& cut, std::vector<Frame> frames) {
    const Ring ring(frames, seen_.reel.fps);
    const double seam = spike(ring.reel(), ring.whole());
    if (seam > kMostSpike || !is_like_a_step(ring.reel(), ring.whole())) return std::nullopt;
    if (!is_lively(ring, cut)) {
      longest_to_settle_ = cut.length;
      return std::nullopt;
    }
    const Stretch stretch = stretch_of(cut);
    return Loop{.start = stretch.start,
                .length = stretch.length,
                .fps = seen_.reel.fps,
                .seam = seam,
                .footage = std::make_shared<const std::vector<Frame>>(std::move(frames))};
  }

  const Request& request_;
  const Survey& seen_;
  Ticks longest_life_;
  Rounds rounds_;
  int longest_to_settle_ = 0;     // A round that never draws over itself leaves a still.
  bool forgets_at_once_ = false;  // It clears the screen, so keeping that changes nothing.
};

}  // namespace

std::optional<Loop> replay_loop(const runtime::Program& program, const runtime::Settings& settings,
                                const Request& request, const Survey& seen) {
  const int step = kTicksPerSecond / seen.reel.fps;
  const Ticks longest = request.length.value_or(request.search.longest);
  const double affordable = static_cast<double>(request.search.most_work().count()) /
                            static_cast<double>(seen.loop.work.count() + 1) * seen.loop.watched;
  const std::vector<Cut> cuts = promising_stretches(seen.reel, request.length.value_or(0) / step,
                                                    longest / step, affordable / step);
  // Without a flip, a round starts in mid-statement, and the random numbers fall differently.
  const bool has_particles = seen.draws_random_numbers && seen.flips && settings.input.empty();
  Replayer replayer(program, settings, request, seen);
  for (size_t at = 0; at < cuts.size() && replayer.has_work_left(); ++at) {
    if (replayer.is_too_short(cuts[at])) continue;
    std::optional<Loop> loop;
    if (has_particles && at < kStretchesWithVariables) loop = replayer.keeping_variables(cuts[at]);
    if (!loop) loop = replayer.keeping_memory(cuts[at]);
    if (loop) return loop;
  }
  return std::nullopt;
}

}  // namespace tcart::loop
