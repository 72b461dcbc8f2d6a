#pragma once

#include <array>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "minify/load.h"
#include "minify/rules/rule.h"

namespace tcart::minify {

// Search is metered in nodes visited, never in time, so that every machine finds the same result.
using Work = int64_t;

struct Step {
  const Rule* rule;
  uint32_t origin;
  int saving;
  bool visible = false;

  Assurance assurance() const { return visible ? Assurance::Visible : rule->assurance; }
};

// What a search may do.
struct Policy {
  std::function<bool(const Rule&)> allows;
  // A rule that changes cycle costs may touch only the set-up code.
  bool frames_keep_cycles = false;
  // How much the estimated load may grow.
  double spare_setup_cycles = std::numeric_limits<double>::infinity();
  double spare_frame_cycles = std::numeric_limits<double>::infinity();
  Frequencies frequencies = {};
};

// Holds a program and applies rules to shorten it.
class Search {
 public:
  Search(Symbols& symbols, Tree program, Policy policy, uint64_t seed);

  const Facts& facts() const { return *facts_; }
  int length() const { return length_; }
  const std::vector<Step>& steps() const { return steps_; }
  bool has_used(Assurance assurance) const;
  Work work() const { return work_; }

  // Each of these stops once work() passes `limit`.

  // Applies the tidy rules for as long as any applies.
  void tidy(Work limit);
  // Applies whatever shortens, until nothing does.
  void descend(Work limit);
  // Tries each bold rule, keeping it if descending from there ends shorter. Gives whether any did.
  bool try_bold_rules(Work limit);
  // Wanders among equal and slightly longer programs, less boldly as it goes, and keeps the best.
  void anneal(Work limit, int heat_percent);

  // Gives the builtins their short names, and turns to the late rules.
  void enter_late_stage();
  void apply(Step step, const Edit& edit);

 private:
  struct Snapshot {
    Tree program;
    size_t steps;
    int length;
  };
  struct Choice {
    Edit* edit = nullptr;
    int saving = 0;
  };

  void select_rules();
  std::vector<Edit>& propose(const Rule& rule, Ref node);
  bool spares_frames(const Edit& edit) const;
  int saving_of(const Edit& edit);
  Choice best_of(std::vector<Edit>& edits);
  bool commit(const Edit& edit, std::span<const Step> steps);
  bool commit(const Rule& rule, Ref node, const Choice& choice);
  bool gather(const Rule& rule, Ref node, const Choice& choice);
  bool commit_gathered();
  void adopt();
  Snapshot snapshot() const { return {program_, steps_.size(), length_}; }
  void restore(const Snapshot& earlier);
  void sum_up(size_t first_step, size_t credited_step);

  bool tidy_with(const Rule& rule, Work limit);
  bool sweep(bool everywhere, const Rule* banned, Work limit);
  void wander(bool local, uint32_t uphill_odds);
  uint32_t random(uint32_t bound);

  Symbols& symbols_;
  Policy policy_;
  Tree program_, candidate_;
  std::unique_ptr<Facts> facts_, spare_facts_;
  Load most_load_;
  int length_ = 0;
  bool late_ = false;
  std::vector<const Rule*> rules_;
  std::array<std::vector<const Rule*>, kKindCount> by_kind_, local_moves_, other_moves_;
  Proposals proposals_;

  // Edits that wait to be applied together.
  Edit gathered_;
  std::vector<Step> gathered_steps_;
  std::vector<bool> claimed_;
  bool gathering_failed_ = false;

  std::vector<Step> steps_;
  Work work_ = 0;
  uint64_t random_state_;
};

}  // namespace tcart::minify
