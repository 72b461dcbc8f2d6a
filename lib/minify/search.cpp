// Applying and measuring edits. The strategies are in search_strategies.cpp.

#include "minify/search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lower/costs.h"
#include "minify/estimate.h"

namespace tcart::minify {
namespace {

// In units of measuring one node.
constexpr int kAnalysisWork = 24;
constexpr int kProposalWork = 8;
constexpr int kEditWork = 40;

// In a larger program, an edit within one expression is measured on its own.
constexpr int kLargeProgram = 1500;

}  // namespace

Search::Search(Symbols& symbols, Tree program, Policy policy, uint64_t seed)
    : symbols_(symbols),
      policy_(std::move(policy)),
      program_(std::move(program)),
      facts_(std::make_unique<Facts>(symbols)),
      spare_facts_(std::make_unique<Facts>(symbols)),
      random_state_(seed) {
  select_rules();
  facts_->analyse(program_.root());
  adopt();
  const Load load = estimate_load(*facts_, policy_.frequencies);
  most_load_ = {load.setup + policy_.spare_setup_cycles, load.frame + policy_.spare_frame_cycles};
}

void Search::select_rules() {
  rules_ = all_rules();
  std::erase_if(rules_, [&](const Rule* rule) {
    return rule->has(late_ ? trait::kEarly : trait::kLate) || !policy_.allows(*rule);
  });
  by_kind_ = local_moves_ = other_moves_ = {};
  for (int kind = 0; kind < kKindCount; ++kind) {
    for (const Rule* rule : rules_) {
      if (!rule->anchors.has(static_cast<Kind>(kind))) continue;
      by_kind_[kind].push_back(rule);
      if (rule->has(trait::kOneWay)) continue;
      (rule->has(trait::kLocal) ? local_moves_ : other_moves_)[kind].push_back(rule);
    }
  }
}

void Search::enter_late_stage() {
  late_ = true;
  select_rules();
  const int assumed = length_;
  adopt();
  // The steps so far were credited with what the aliases will now save.
  steps_.push_back({nullptr, 0, assumed - length_});
}

// Takes up the program that `facts_` describes.
void Search::adopt() {
  length_ = estimate_length(program_.root(), symbols_, !late_);
  proposals_.start(*facts_);
  claimed_.assign(facts_->size() + 1, false);
  gathered_ = {};
  gathered_steps_.clear();
}

void Search::restore(const Snapshot& earlier) {
  program_ = earlier.program;
  steps_.resize(earlier.steps);
  facts_->analyse(program_.root());
  work_ += Work{kAnalysisWork} * facts_->size();
  adopt();
}

std::vector<Edit>& Search::propose(const Rule& rule, Ref node) {
  proposals_.clear();
  proposals_.release_ids();
  work_ += kProposalWork + (node.is_expression() ? node->size / 4 : 0);
  if (!node->kept) rule.propose(node, *facts_, proposals_);
  work_ += proposals_.take_spent();
  if (policy_.frames_keep_cycles && !rule.has(trait::kSameCycles)) {
    std::erase_if(proposals_.edits(), [&](const Edit& edit) { return !spares_frames(edit); });
  }
  for (const Edit& edit : proposals_.edits()) work_ += kEditWork * std::ssize(edit.changes());
  return proposals_.edits();
}

bool Search::spares_frames(const Edit& edit) const {
  const Facts& facts = *facts_;
  // One global costs what another does, and most builtins are globals.
  const auto is_global = [&](Ref name) {
    if (name.is(Kind::Builtin)) return !lower::is_local_builtin(signature_of(name.builtin()).name);
    return name.is(Kind::Variable) && (name.id() >= facts.variable_count() ||
                                       (!facts.is_local(name.id()) && !facts.is_pinned(name.id())));
  };
  return std::all_of(edit.changes().begin(), edit.changes().end(), [&](const Edit::Change& change) {
    if (change.head_only) return true;
    if (change.parent)
      return change.begin == facts.root().begin() + 1 ||
             (facts.is_setup(change.begin - 1) &&
              (change.parent == facts.root() || facts.is_setup(change.parent.begin())));
    const Ref old(change.begin);
    if (change.nodes.nodes().size() == 1 && is_global(old) && is_global(change.nodes.root()))
      return true;
    return facts.is_setup(change.begin) && !old.is(Kind::Local) && !has_kind(old, Kind::Function);
  });
}

int Search::saving_of(const Edit& edit) {
  const Edit::Change& first = edit.changes().front();
  if (facts_->size() > kLargeProgram && edit.changes().size() == 1 && !first.parent &&
      !first.head_only && !first.nodes.empty()) {
    const Ref old(first.begin);
    const Ref outer = facts_->parent(old);
    if (old.is_expression() && outer.is_expression()) {
      const Tree changed = rewritten(
          outer, [&](Ref node) { return node == old ? std::optional(first.nodes) : std::nullopt; });
      work_ += 4 * Work{outer->size};
      const int saving = estimate_length(outer, symbols_, false) -
                         estimate_length(changed.root(), symbols_, false);
      if (saving <= 0) return saving;
    }
  }
  edit.apply(program_.root(), facts_->parents(), candidate_);
  work_ += facts_->size();
  return length_ - estimate_length(candidate_.root(), symbols_, !late_);
}

Search::Choice Search::best_of(std::vector<Edit>& edits) {
  Choice best;
  for (Edit& edit : edits) {
    const int saving = saving_of(edit);
    if (best.edit == nullptr || saving > best.saving) best = {&edit, saving};
  }
  return best;
}

// Fails, changing nothing, if the cart would need too many cycles.
bool Search::commit(const Edit& edit, std::span<const Step> steps) {
  edit.apply(program_.root(), facts_->parents(), candidate_);
  spare_facts_->analyse(candidate_.root());
  work_ += Work{kAnalysisWork} * spare_facts_->size();
  if (std::isfinite(most_load_.frame) || std::isfinite(most_load_.setup)) {
    const Load load = estimate_load(*spare_facts_, policy_.frequencies);
    if (load.frame > most_load_.frame || load.setup > most_load_.setup) return false;
  }
  std::swap(program_, candidate_);
  std::swap(facts_, spare_facts_);
  int unexplained = length_;
  for (const Step& step : steps) unexplained -= steps_.emplace_back(step).saving;
  adopt();
  steps_.back().saving += unexplained - length_;
  return true;
}

bool Search::commit(const Rule& rule, Ref node, const Choice& choice) {
  const Step step{&rule, node->origin, choice.saving};
  return commit(*choice.edit, {&step, 1});
}

void Search::apply(Step step, const Edit& edit) { commit(edit, {&step, 1}); }

// Fails if the edit overlaps one that is already waiting.
bool Search::gather(const Rule& rule, Ref node, const Choice& choice) {
  const auto range_of = [&](const Edit::Change& change) {
    const auto begin = claimed_.begin() + (change.begin - program_.nodes().data());
    return std::pair(begin, begin + std::max<ptrdiff_t>(change.end - change.begin, 1));
  };
  for (const Edit::Change& change : choice.edit->changes()) {
    const auto [begin, end] = range_of(change);
    const bool at_end_of_claim = change.parent && claimed_[facts_->at(change.parent)];
    if (at_end_of_claim || std::find(begin, end, true) != end) return false;
  }
  for (const Edit::Change& change : choice.edit->changes()) {
    const auto [begin, end] = range_of(change);
    std::fill(begin, end, true);
  }
  gathered_steps_.push_back({&rule, node->origin, choice.saving});
  gathered_.merge(std::move(*choice.edit));
  proposals_.reserve_ids();
  return true;
}

bool Search::commit_gathered() {
  if (gathered_.empty()) return false;
  const Edit edit = std::move(gathered_);
  const std::vector<Step> steps = std::move(gathered_steps_);
  if (commit(edit, steps)) return true;
  gathering_failed_ = true;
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
