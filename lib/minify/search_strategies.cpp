#include <algorithm>

#include "minify/search.h"

namespace tcart::minify {
namespace {

constexpr trait::Set kBatchable = trait::kLocal | trait::kContained;
constexpr uint32_t kCertain = 1 << 16;
// A bold rule that lengthens by more than this, and this share of the program, is not followed up.
constexpr int kBoldestLoss = 60;

}  // namespace

bool Search::tidy_with(const Rule& rule, Visits limit) {
  bool changed = false;
  const bool together = rule.has(kBatchable | trait::kTogether) && !batching_failed_;
  for (int index = 0; index < facts_->size() && visits_ < limit; ++index) {
    const Ref node = facts_->node(index);
    if (!rule.anchors.has(node.kind()) || batch_.is_claimed(index)) continue;
    std::vector<Edit>& edits = propose(rule, node);
    if (edits.empty()) continue;
    const Choice choice{&edits.front(), saving_of(edits.front())};
    if (together) {
      add_to_batch(rule, node, choice);
    } else if (commit(rule, node, choice)) {
      changed = true;
      --index;
    }
  }
  if (!together || batch_.empty()) return changed;
  return commit_batch() || tidy_with(rule, limit);
}

void Search::tidy(Visits limit) {
  for (bool changed = true; changed && visits_ < limit;) {
    changed = false;
    for (const Rule* rule : rules_) {
      batching_failed_ = false;
      while (rule->has(trait::kTidy) && visits_ < limit && tidy_with(*rule, limit)) changed = true;
    }
  }
  batching_failed_ = false;
}

// The edit is valid until the next proposal.
Search::Finding Search::best_at(Ref node, Reach reach, const Rule* banned) {
  const bool settled =
      reach == Reach::Changes && node != facts_->root() && facts_->statement_of(node)->settled;
  Finding best;
  for (const Rule* rule : by_kind_[static_cast<size_t>(node.kind())]) {
    if (rule == banned || (settled && !rule->has(trait::kFollowsUp)) ||
        (reach == Reach::Changes && rule->has(trait::kCostly)) ||
        (reach == Reach::First && !rule->has(trait::kFirst)) ||
        rule->has(trait::kSearches) != (reach == Reach::Searches) ||
        std::count(refused_.begin(), refused_.end(), rule) > 0)
      continue;
    const int saving = best_of(propose(*rule, node)).saving;
    if (saving > best.choice.saving) best = {rule, {nullptr, saving}};
  }
  if (best.rule != nullptr) best.choice = best_of(propose(*best.rule, node));
  return best;
}

bool Search::sweep(Reach reach, const Rule* banned, Visits limit) {
  const int before = length();
  const bool failed_before = batching_failed_;
  const auto flush = [&] {
    const int unbatched = length();
    // Edits that each shorten can still spoil one another's separators.
    if (commit_batch() && length() >= unbatched) batching_failed_ = true;
  };
  for (int index = 0; index < facts_->size() && visits_ < limit; ++index) {
    const Ref node = facts_->node(index);
    for (refused_.clear(); !batch_.is_claimed(index);) {
      const auto [rule, choice] = best_at(node, reach, banned);
      if (rule == nullptr) break;
      const int size = facts_->size();
      if (rule->has(kBatchable) && !batching_failed_) {
        if (add_to_batch(*rule, node, choice)) break;
      } else if (!batch_.empty()) {
        // The edit has to be proposed again, at about the same distance from the end.
        flush();
        index = std::clamp(index + facts_->size() - size, 0, facts_->size()) - 1;
        break;
      } else if (commit(*rule, node, choice)) {
        index = std::min(index, facts_->size()) - 1;
        break;
      }
      refused_.push_back(rule);
    }
  }
  flush();
  return length() < before || batching_failed_ != failed_before;
}

void Search::descend(Visits limit) {
  batching_failed_ = false;
  while (sweep(Reach::Everywhere, nullptr, limit)) {
  }
  for (Node& node : program_.nodes()) node.settled = true;
}

void Search::descend_first(Visits limit) {
  sweep(Reach::First, nullptr, limit);
  descend(limit);
}

void Search::descend_fully(Visits limit) {
  do descend(limit);
  while (sweep(Reach::Searches, nullptr, limit));
}

bool Search::try_bold_rules(Visits limit, int slack) {
  const int before = length();
  for (int index = 0; index < facts_->size() && visits_ < limit; ++index) {
    for (const Rule* rule : by_kind_[static_cast<size_t>(facts_->node(index).kind())]) {
      if (!rule->has(trait::kBold)) continue;
      bool kept = false;
      for (size_t variant = 0; !kept && visits_ < limit; ++variant) {
        std::vector<Edit>& edits = propose(*rule, facts_->node(index));
        if (variant >= edits.size()) break;
        const Choice choice{&edits[variant], saving_of(edits[variant])};
        if (-choice.saving > kBoldestLoss + length() / 8) continue;
        const Snapshot start = snapshot();
        on_credit_ = true;
        const bool committed = commit(*rule, facts_->node(index), choice);
        on_credit_ = false;
        if (!committed) continue;
        batching_failed_ = false;
        while (sweep(Reach::Changes, rule, limit)) {
        }
        kept = length() < start.length ||
               (slack > 0 && length() <= start.length + slack && random(3) == 0);
        kept &= !is_slower_than_allowed(frame_load_, start.frame_load);
        if (kept) {
          sum_up(start.steps, start.steps);
          for (Node& node : program_.nodes()) node.settled = true;
        } else {
          restore(start);
        }
      }
      if (kept) break;
    }
  }
  return length() < before;
}

// `uphill_odds`, out of kCertain, is the chance of accepting each character of growth.
void Search::wander(const RulesByKind& moves, int tries, uint32_t uphill_odds) {
  for (int attempt = 0; attempt < tries; ++attempt) {
    const int index = static_cast<int>(random(facts_->size()));
    const Ref node = facts_->node(index);
    const std::vector<const Rule*>& rules = moves[static_cast<size_t>(node.kind())];
    ++visits_;
    if (rules.empty() || batch_.is_claimed(index)) continue;
    const Rule& rule = *rules[random(rules.size())];
    std::vector<Edit>& edits = propose(rule, node);
    if (edits.empty()) continue;
    Edit& edit = edits[random(edits.size())];
    const Choice choice{&edit, saving_of(edit)};
    int loss = -choice.saving;
    while (loss > 0 && random(kCertain) < uphill_odds) --loss;
    if (loss > 0) continue;
    if (rule.has(kBatchable)) {
      add_to_batch(rule, node, choice);
    } else if (commit(rule, node, choice)) {
      return;
    }
  }
}

void Search::anneal(Visits limit, int heat_percent) {
  const Visits start = visits_;
  Snapshot best = snapshot();
  const auto note_best = [&] {
    if (length() > best.length || steps_.size() == best.steps) return;
    const auto by_saving = [](const Step& a, const Step& b) { return a.saving < b.saving; };
    const auto recent =
        steps_.end() - static_cast<ptrdiff_t>(std::min<size_t>(steps_.size() - best.steps, 8));
    sum_up(best.steps, std::max_element(recent, steps_.end(), by_saving) - steps_.begin());
    best = snapshot();
  };
  for (int round = 0; visits_ < limit; ++round) {
    const Visits left = (limit - visits_) * 1024 / (limit - start);
    const auto odds =
        static_cast<uint32_t>(Visits{kCertain} * heat_percent / 100 * left / 1024 * left / 1024);
    const int size = facts_->size();
    if (round % 3 == 2) {
      wander(lone_moves_, 4 * size, odds);
    } else {
      wander(contained_moves_, round % 3 == 0 ? size / 2 : 3 * size, odds);
      wander(local_moves_, round % 3 == 0 ? 2 * size : size, odds);
      commit_batch();
    }
    note_best();
  }
  // What only shortens was left out above, and may now apply.
  descend(limit + (limit - start));
  note_best();
  restore(best);
}

}  // namespace tcart::minify
