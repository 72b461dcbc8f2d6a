// Applying and measuring edits. The strategies are in search_strategies.cpp.

#include "minify/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "minify/environments.h"
#include "minify/names.h"
#include "minify/scope_faults.h"

namespace tcart::minify {
namespace {

constexpr int kAnalysisVisits = 24;  // For each node.
constexpr int kProposalVisits = 8;
constexpr int kChangeVisits = 40;
constexpr int kMeasuringVisits = 30;
constexpr int kCopiedNodesForAVisit = 8;

constexpr uint32_t kWithheldPercent = 25;

// Liveness keeps a word for every 64 variables at each point, and goes over them several times.
Visits analysis_visits(const Facts& facts) {
  return Visits{facts.size()} * (kAnalysisVisits + facts.variable_count() / 128 * 3);
}

}  // namespace

Search::Search(Symbols symbols, Tree program, Policy policy)
    : symbols_(std::move(symbols)), policy_(std::move(policy)), program_(std::move(program)) {
  select_rules();
  analyse();
  const Load load = estimate_load(*facts_, policy_.frequencies);
  most_load_ = {load.setup + policy_.spare_setup_cycles, load.frame + policy_.spare_frame_cycles};
  frame_load_ = load.frame;
  least_frame_load_ = load.frame - policy_.needless_frame_cycles;
}

Search::Search(const Search& parent, uint64_t seed)
    : symbols_(parent.symbols_),
      policy_(parent.policy_),
      program_(parent.program_),
      most_load_(parent.most_load_),
      least_frame_load_(parent.least_frame_load_),
      frame_load_(parent.frame_load_),
      late_(parent.late_),
      proposals_(parent.proposals_),
      wishes_(parent.wishes_),
      steps_(parent.steps_),
      random_state_(seed) {
  select_rules();
  analyse();
}

void Search::withhold_rules() { select_rules(kWithheldPercent); }

void Search::select_rules(uint32_t withheld_percent) {
  rules_ = all_rules();
  std::erase_if(rules_, [&](const Rule* rule) {
    return rule->has(late_ ? trait::kEarly : trait::kLate) || !policy_.allows(*rule);
  });
  for (auto rule = rules_.begin(); withheld_percent > 0 && rule != rules_.end();)
    rule = random(100) < withheld_percent ? rules_.erase(rule) : rule + 1;
  by_kind_ = local_moves_ = contained_moves_ = lone_moves_ = {};
  for (int kind = 0; kind < kKindCount; ++kind) {
    for (const Rule* rule : rules_) {
      if (!rule->anchors.has(static_cast<Kind>(kind))) continue;
      by_kind_[kind].push_back(rule);
      if (rule->has(trait::kOneWay)) continue;
      RulesByKind& moves = rule->has(trait::kLocal)       ? local_moves_
                           : rule->has(trait::kContained) ? contained_moves_
                                                          : lone_moves_;
      moves[kind].push_back(rule);
    }
  }
}

void Search::enter_late_stage() {
  late_ = true;
  select_rules();
  const int assumed = length();
  adopt();
  // The steps so far were credited with what the aliases will now save.
  steps_.push_back({nullptr, 0, assumed - length()});
}

void Search::release_keys(const std::vector<std::string>& kept_names) {
  minify::release_keys(*facts_, kept_names);
  adopt();
}

void Search::analyse() {
  facts_->analyse(program_.root());
  visits_ += analysis_visits(*facts_);
  adopt();
}

// Takes up the program that `facts_` describes.
void Search::adopt() {
  ruler_.take(program_.root(), facts_->parents(), !late_);
  proposals_.start(*facts_);
  batch_.start(*facts_);
  batch_steps_.clear();
}

void Search::restore(const Snapshot& earlier) {
  program_ = earlier.program;
  frame_load_ = earlier.frame_load;
  steps_.resize(earlier.steps);
  analyse();
}

std::vector<Edit>& Search::propose(const Rule& rule, Ref node) {
  proposals_.clear();
  proposals_.release_ids();
  visits_ += kProposalVisits + (node.is_expression() ? node->size / 4 : 0);
  if (!node->kept) rule.propose(node, *facts_, proposals_);
  visits_ += proposals_.take_spent();
  std::vector<Edit>& edits = proposals_.edits();
  if (edits.empty()) return edits;
  for (const Edit& edit : edits) visits_ += kChangeVisits * std::ssize(edit.changes());
  if (policy_.admits)
    std::erase_if(edits, [&](const Edit& edit) { return !policy_.admits(rule, edit, *facts_); });
  return edits;
}

int Search::saving_of(const Edit& edit) {
  const int saving = ruler_.saving_of(edit);
  visits_ +=
      kMeasuringVisits * std::ssize(edit.changes()) + ruler_.copied() / kCopiedNodesForAVisit;
  return saving;
}

Search::Choice Search::best_of(std::vector<Edit>& edits) {
  Choice best;
  for (Edit& edit : edits) {
    const int saving = saving_of(edit);
    if (best.edit == nullptr || saving > best.saving) best = {&edit, saving};
  }
  return best;
}

// A cart that has too few cycles to spare may still save some.
bool Search::is_slower_than_allowed(double frame_load, double earlier) const {
  return frame_load > std::max(most_load_.frame, earlier);
}

// Fails, changing nothing, if the cart would need too many cycles or too few, if PICO-8 might not
// compile it, or if _ENV would hide a name.
bool Search::commit(const Edit& edit, std::span<const Step> steps) {
  edit.apply(program_.root(), facts_->parents(), candidate_);
  spare_facts_->analyse(candidate_.root());
  visits_ += analysis_visits(*spare_facts_);
  if (const int faults = scope_faults(*spare_facts_); faults > 0 && faults > scope_faults(*facts_))
    return false;
  if (late_ && !environments_hold(*spare_facts_)) return false;
  if (std::isfinite(most_load_.frame) || std::isfinite(most_load_.setup) ||
      std::isfinite(least_frame_load_)) {
    const Load load = estimate_load(*spare_facts_, policy_.frequencies);
    if ((!on_credit_ && is_slower_than_allowed(load.frame, frame_load_)) ||
        load.setup > most_load_.setup || load.frame < least_frame_load_)
      return false;
    frame_load_ = load.frame;
  }
  std::swap(program_, candidate_);
  std::swap(facts_, spare_facts_);
  int unexplained = length();
  for (const Step& step : steps) unexplained -= steps_.emplace_back(step).saving;
  adopt();
  steps_.back().saving += unexplained - length();
  return true;
}

bool Search::commit(const Rule& rule, Ref node, const Choice& choice) {
  const Step step{&rule, node->origin, choice.saving};
  return commit(*choice.edit, {&step, 1});
}

void Search::apply(Step step, const Edit& edit) { commit(edit, {&step, 1}); }

bool Search::add_to_batch(const Rule& rule, Ref node, const Choice& choice) {
  if (!batch_.add(rule, node, *choice.edit)) return false;
  batch_steps_.push_back({&rule, node->origin, choice.saving});
  proposals_.reserve_ids();
  return true;
}

bool Search::commit_batch() {
  if (batch_.empty()) return false;
  const std::vector<Step> steps = std::move(batch_steps_);
  if (commit(batch_.edit(), steps)) return true;
  batching_failed_ = true;
  adopt();
  return false;
}

// Replaces the steps from `first_step` on by one, which is credited with what they saved in all.
// Those that are not proved stay on record.
void Search::sum_up(size_t first_step, size_t credited_step) {
  Step total = steps_[credited_step];
  total.saving = 0;
  size_t kept = first_step;
  for (size_t i = first_step; i < steps_.size(); ++i) {
    total.saving += std::exchange(steps_[i].saving, 0);
    if (steps_[i].rule->assurance != Assurance::Proved) steps_[kept++] = steps_[i];
  }
  steps_.resize(kept);
  if (total.saving != 0) steps_.push_back(total);
}

bool Search::has_used(Assurance assurance) const {
  return std::any_of(steps_.begin(), steps_.end(), [&](const Step& step) {
    return step.rule != nullptr && step.assurance() == assurance;
  });
}

uint32_t Search::random(uint32_t bound) {
  random_state_ = random_state_ * 6364136223846793005ULL + 1442695040888963407ULL;
  return static_cast<uint32_t>((random_state_ >> 32) * bound >> 32);
}

}  // namespace tcart::minify
