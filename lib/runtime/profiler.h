#pragma once

#include <vector>

#include "lower/program.h"
#include "machine/clock.h"
#include "runtime/profile.h"

namespace tcart::runtime {

// Counts where a run's cycles go.
class Profiler {
 public:
  explicit Profiler(const lower::Program& program);

  // A segment starts at `pc`, with `spent` cycles gone before it.
  void enter(int pc, machine::Cycles spent);
  void end_frame(double cpu_share) { frames_.push_back(cpu_share); }
  void report(Profile& profile) const;

 private:
  const lower::Program* program_;
  std::vector<int64_t> entries_;
  std::vector<machine::Cycles> extra_;  // What a segment's last instruction cost beyond its steps.
  std::vector<double> frames_;
  int current_ = -1;
  machine::Cycles expected_ = 0;
};

}  // namespace tcart::runtime
