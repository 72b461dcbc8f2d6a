#pragma once

#include <string_view>
#include <vector>

#include "minify/load.h"
#include "trace/compare.h"
#include "trace/trials.h"

namespace tcart::minify {

// Watches the original cart, and judges rewritten ones against it.
class Examiner {
 public:
  Examiner(std::string_view code, const Rom& rom, runtime::Ticks length);

  const runtime::Program& original() const { return original_; }
  bool fails() const;
  // Whether it takes so long to run that the trials got nowhere.
  bool is_costly() const { return is_costly_; }
  // Whether it overruns its frames, or is on course to.
  bool is_cycle_bound() const;

  struct Headroom {
    double cycles = 0;         // That a frame can safely gain.
    bool may_overrun = false;  // A loop that was never reached is too heavy for a frame.
    Frequencies frequencies;
  };
  Headroom headroom(const Facts& facts) const;

  enum class Verdict { Same, Slow, Different };
  Verdict judge(std::string_view code, trace::Tolerance tolerance) const;

 private:
  void add_trial(trace::Trial trial);
  void try_more_seeds();
  void watch(const trace::Trial& trial, runtime::Ticks length, Frequencies& frequencies) const;

  runtime::Program original_;
  std::vector<trace::Trial> trials_;
  std::vector<trace::Trace> recordings_;
  bool is_costly_ = false;
  bool some_seed_may_overrun_ = false;
};

}  // namespace tcart::minify
