#pragma once

#include <array>
#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "minify/batch.h"
#include "minify/load.h"
#include "minify/names.h"
#include "minify/printer/ruler.h"
#include "minify/rules/rule.h"

namespace tcart::minify {

// Search is metered in nodes visited, never in time, so that every machine finds the same result.
using Visits = int64_t;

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
  // If there is one, it has a say in each edit too.
  std::function<bool(const Rule&, const Edit&, const Facts&)> admits = {};
  // How much the estimated load may grow, and shrink.
  double spare_setup_cycles = std::numeric_limits<double>::infinity();
  double spare_frame_cycles = std::numeric_limits<double>::infinity();
  double needless_frame_cycles = std::numeric_limits<double>::infinity();
  Frequencies frequencies = {};
};

// Holds a program and applies rules to shorten it. Two searches share nothing that changes, and so
// can run on two threads.
class Search {
 public:
  Search(Symbols symbols, Tree program, Policy policy);
  // Goes on from where another has got to, with other random choices and no visits yet.
  Search(const Search& parent, uint64_t seed);
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  ~Search() = default;

  const Facts& facts() const { return *facts_; }
  int length() const { return ruler_.length(); }
  const std::vector<Step>& steps() const { return steps_; }
  bool has_used(Assurance assurance) const;
  Visits visits() const { return visits_; }

  // Each of these stops once visits() passes `limit`.

  // Applies the tidy rules for as long as any applies.
  void tidy(Visits limit);
  // As descend(), after the rules that go first.
  void descend_first(Visits limit);
  // Applies whatever shortens, until nothing does.
  void descend(Visits limit);
  // Likewise, and then with the rules that search as well.
  void descend_fully(Visits limit);
  // Tries each bold rule, keeping it if descending from there ends shorter. Gives whether any did.
  // By chance it also keeps some that end up to `slack` longer.
  bool try_bold_rules(Visits limit, int slack = 0);
  // Wanders among equal and slightly longer programs, less boldly as it goes, and keeps the best.
  void anneal(Visits limit, int heat_percent);
  // Likewise, but for the size of the compressed code, and among names too.
  void anneal_compressed(Visits limit, int first_heat_percent, int last_heat_percent);
  // The names that it found.
  const NameWishes& wishes() const { return wishes_; }

  // Does without one rule in four or so, picked by chance, until use_all_rules(). A descent then
  // takes another way.
  void withhold_rules();
  void use_all_rules() { select_rules(); }
  // Gives the builtins their short names, and turns to the late rules.
  void enter_late_stage();
  // As minify::release_keys().
  void release_keys(const std::vector<std::string>& kept_names);
  void apply(Step step, const Edit& edit);

 private:
  class Compressing;
  struct Snapshot {
    Tree program;
    size_t steps;
    int length;
    double frame_load;
  };
  struct Choice {
    Edit* edit = nullptr;
    int saving = 0;
  };
  struct Finding {
    const Rule* rule = nullptr;
    Choice choice;
  };
  // Which rules a sweep tries. Changes has it look mostly at the statements that have changed since
  // the last descent.
  enum class Reach : uint8_t { First, Changes, Everywhere, Searches };
  using RulesByKind = std::array<std::vector<const Rule*>, kKindCount>;

  void select_rules(uint32_t withheld_percent = 0);
  std::vector<Edit>& propose(const Rule& rule, Ref node);
  int saving_of(const Edit& edit);
  Choice best_of(std::vector<Edit>& edits);
  bool is_slower_than_allowed(double frame_load, double earlier) const;
  bool commit(const Edit& edit, std::span<const Step> steps);
  bool commit(const Rule& rule, Ref node, const Choice& choice);
  bool add_to_batch(const Rule& rule, Ref node, const Choice& choice);
  bool commit_batch();
  void analyse();
  void adopt();
  Snapshot snapshot() const { return {program_, steps_.size(), length(), frame_load_}; }
  void restore(const Snapshot& earlier);
  void sum_up(size_t first_step, size_t credited_step);

  bool tidy_with(const Rule& rule, Visits limit);
  Finding best_at(Ref node, Reach reach, const Rule* banned);
  bool sweep(Reach reach, const Rule* banned, Visits limit);
  void wander(const RulesByKind& moves, int tries, uint32_t uphill_odds);
  uint32_t random(uint32_t bound);

  Symbols symbols_;
  Policy policy_;
  Tree program_, candidate_;
  std::unique_ptr<Facts> facts_ = std::make_unique<Facts>(symbols_);
  std::unique_ptr<Facts> spare_facts_ = std::make_unique<Facts>(symbols_);
  Ruler ruler_{symbols_};
  Load most_load_;
  double least_frame_load_ = 0;
  double frame_load_ = 0;
  bool on_credit_ = false;  // An edit may add any cycles, for those that follow it to win back.
  bool late_ = false;
  std::vector<const Rule*> rules_;
  RulesByKind by_kind_, local_moves_, contained_moves_, lone_moves_;
  Proposals proposals_;

  std::vector<const Rule*> refused_;  // At the node that a sweep has come to.
  Batch batch_;
  std::vector<Step> batch_steps_;
  bool batching_failed_ = false;

  NameWishes wishes_;
  std::vector<Step> steps_;
  Visits visits_ = 0;
  uint64_t random_state_ = 0;
};

}  // namespace tcart::minify
