#pragma once

#include <limits>
#include <optional>

#include "minify/forced_trials.h"
#include "minify/load.h"
#include "minify/minify.h"

namespace tcart::minify {

// What a cart's timing leaves open to the search.
struct Pace {
  Restraint restraint = Restraint::None;
  std::optional<uint32_t> origin = {};  // Of the code that is the cause.
  // How many cycles a frame can safely gain, and lose.
  double spare_cycles = 0;
  double needless_cycles = std::numeric_limits<double>::infinity();

  bool is_exact() const { return restraint >= Restraint::Overruns; }
  // Whether every frame is sure to end in time.
  bool is_steady() const { return restraint == Restraint::None || restraint == Restraint::Opaque; }
};

// What running a cart shows: how often its statements run, which never did, and how much of each
// frame is left. It adds trials until every statement has run, as far as a budget allows.
class Study {
 public:
  // The arguments must outlive it.
  Study(std::string_view code, const Facts& source, Examiner& examiner, const Options& options);

  const Pace& pace() const { return pace_; }
  const Frequencies& frequencies() const { return frequencies_; }
  double frame_cycles() const { return frame_cycles_; }
  // Of a cart that never flips.
  double most_speed_change() const;
  // Of the statement that runs most often.
  std::optional<uint32_t> busiest_origin() const;
  // Forced trials count only if the draft is to be put through them.
  const Coverage& coverage(bool forced) const { return forced ? forced_coverage_ : coverage_; }
  const ForcedTrials* forced_trials() const { return forced_ ? &*forced_ : nullptr; }

 private:
  Coverage::Hits watch(const trace::Trial& trial, runtime::Ticks length, runtime::Work& budget);
  void watch_until_complete(size_t first_run);
  bool load_may_grow() const;
  std::optional<Pace> pace_of_overruns() const;
  Pace pace_of_frames() const;

  const Facts& source_;
  Examiner& examiner_;
  const Options& options_;
  std::vector<Ref> unbounded_;
  double frame_cycles_ = 0;
  Frequencies frequencies_;
  Coverage coverage_, forced_coverage_;
  std::optional<ForcedTrials> forced_;
  Pace pace_;
};

}  // namespace tcart::minify
