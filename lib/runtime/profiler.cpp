#include "runtime/profiler.h"

#include <numeric>

#include "lower/system_code.h"

namespace tcart::runtime {

Profiler::Profiler(const lower::Program& program)
    : program_(&program), entries_(program.code.size()), extra_(program.code.size()) {}

void Profiler::enter(int pc, machine::Cycles spent) {
  if (current_ >= 0) extra_[current_] += spent - expected_;
  ++entries_[pc];
  current_ = pc;
  expected_ = spent + program_->code[pc].segment_cycles;
}

void Profiler::report(Profile& profile) const {
  profile.frames = frames_;
  int64_t hits = 0;
  machine::Cycles extra = 0;
  for (size_t pc = 0; pc < entries_.size(); ++pc) {
    const lower::Instruction& at = program_->code[pc];
    hits += entries_[pc];
    extra += extra_[pc];
    const bool is_last = lower::ends_segment(at);
    const machine::Cycles cycles =
        hits * std::accumulate(at.steps.begin(), at.steps.end(), 0) + (is_last ? extra : 0);
    if (lower::is_system_code(at.span)) {
      profile.console_cycles += cycles;
    } else {
      profile.operations.push_back({at.span, hits, cycles});
    }
    if (is_last) hits = extra = 0;
  }
}

}  // namespace tcart::runtime
