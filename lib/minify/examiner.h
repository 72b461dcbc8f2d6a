#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "trace/compare.h"
#include "trace/turns.h"

namespace tcart::minify {

// Records the original cart in a set of trials, and judges rewritten ones against it.
class Examiner {
 public:
  struct Run {
    trace::Trial trial;
    trace::Trace trace = {};
  };

  // With a clock, every cart is driven by its turns.
  Examiner(std::string_view code, const Rom& rom, runtime::Ticks length,
           std::optional<trace::TurnClock> clock, int jobs);

  // Holds down each button in turn, in a trial of its own.
  void try_each_button(runtime::Ticks length);

  const runtime::Program& original() const { return original_; }
  // The original and a trial, as they are run here.
  const runtime::Program& subject() const { return subject_; }
  trace::Trial suited(trace::Trial trial) const {
    return clock_ ? trace::TurnClock::suited(std::move(trial)) : trial;
  }
  const std::vector<Run>& runs() const { return runs_; }
  bool is_driven() const { return clock_.has_value(); }
  bool fails() const;
  // Whether it takes so long to run that the trials got nowhere.
  bool is_costly() const { return is_costly_; }
  bool some_seed_may_overrun() const { return some_seed_may_overrun_; }

  // There is no program if PICO-8 would reject it.
  std::optional<runtime::Program> compile(std::string_view code) const;
  // The trial is cut to what the program can afford.
  Run run(const runtime::Program& program, trace::Trial trial) const;

  // What a rewritten cart must keep to.
  struct Demands {
    trace::Tolerance tolerance = {};
    bool same_start = true;  // Even where it depends on cycle costs.
    bool no_more_load = false;
    double most_speed_change = 0;  // Of a driven cart.
  };
  // Pace: it does the same as far as can be told, but too slowly or too fast.
  // Start: it differs, where a long set-up makes that depend on cycle costs.
  enum class Verdict { Same, Pace, Start, Different };
  struct Judgement {
    Verdict verdict = Verdict::Same;
    double speed_change = 0;
  };
  Judgement judge(std::string_view code, const Demands& demands) const;
  Judgement judge(const Run& wanted, const runtime::Program& program, const Demands& demands) const;

 private:
  void add_trials(std::vector<trace::Trial> trials);
  void try_more_seeds();

  runtime::Program original_;
  std::optional<trace::TurnClock> clock_;
  runtime::Program subject_;
  int jobs_;
  std::vector<Run> runs_;
  bool is_costly_ = false;
  bool some_seed_may_overrun_ = false;
};

}  // namespace tcart::minify
