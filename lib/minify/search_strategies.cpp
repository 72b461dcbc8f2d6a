#include <algorithm>

#include "minify/search.h"

namespace tcart::minify {
namespace {

constexpr uint32_t kCertain = 1 << 16;
// Past this many nodes, tidying does not measure each edit just to explain it.
constexpr int kExplainedSize = 2000;
// A bold rule that lengthens by more than this, and this share of the program, is not followed up.
constexpr int kBoldestLoss = 60;

}  // namespace

bool Search::tidy_with(const Rule& rule, Work limit) {
  bool changed = false;
  const bool together = rule.has(trait::kLocal | trait::kTogether) && !gathering_failed_;
  for (int index = 0; index < facts_->size() && work_ < limit; ++index) {
    const Ref node = facts_->node(index);
    if (!rule.anchors.has(node.kind()) || claimed_[index]) continue;
    std::vector<Edit>& edits = propose(rule, node);
    if (edits.empty()) continue;
    const Choice choice{&edits.front(),
                        facts_->size() < kExplainedSize ? saving_of(edits.front()) : 0};
    if (together) {
      gather(rule, node, choice);
    } else if (commit(rule, node, choice)) {
      changed = true;
      --index;
    }
  }
  if (!together || gathered_.empty()) return changed;
  return commit_gathered() || tidy_with(rule, limit);
}

void Search::tidy(Work limit) {
  for (bool changed = true; changed && work_ < limit;) {
    changed = false;
    for (const Rule* rule : rules_) {
      gathering_failed_ = false;
      while (rule->has(trait::kTidy) && work_ < limit && tidy_with(*rule, limit)) changed = true;
    }
  }
  gathering_failed_ = false;
}

// Without `everywhere`, it looks mostly at statements that have changed since the last descent.
bool Search::sweep(bool everywhere, const Rule* banned, Work limit) {
  const int before = length_;
  for (int index = 0; index < facts_->size() && work_ < limit; ++index) {
    const Ref node = facts_->node(index);
    if (claimed_[index]) continue;
    const bool settled =
        !everywhere && node != facts_->root() && facts_->statement_of(node)->settled;
    for (const Rule* rule : by_kind_[static_cast<size_t>(node.kind())]) {
      if (rule == banned || (settled && !rule->has(trait::kFollowsUp)) ||
          (!everywhere && rule->has(trait::kCostly)))
        continue;
      const Choice choice = best_of(propose(*rule, node));
      if (choice.saving <= 0) continue;
      if (rule->has(trait::kLocal) && !gathering_failed_) {
        if (gather(*rule, node, choice)) break;
        continue;
      }
      // What is waiting comes up again in the next sweep.
      if (!commit(*rule, node, choice)) continue;
      index = std::max(0, std::min(index, facts_->size()) - 1);
      break;
    }
  }
  const bool failed_before = gathering_failed_;
  const int unbatched = length_;
  // Edits that each shorten can still spoil one another's separators.
  if (commit_gathered() && length_ >= unbatched) gathering_failed_ = true;
  return length_ < before || gathering_failed_ != failed_before;
}

void Search::descend(Work limit) {
  gathering_failed_ = false;
  while (sweep(true, nullptr, limit)) {
  }
  for (Node& node : program_.nodes()) node.settled = true;
}

bool Search::try_bold_rules(Work limit) {
  const int before = length_;
  for (int index = 0; index < facts_->size() && work_ < limit; ++index) {
    for (const Rule* rule : by_kind_[static_cast<size_t>(facts_->node(index).kind())]) {
      if (!rule->has(trait::kBold)) continue;
      bool kept = false;
      for (size_t variant = 0; !kept && work_ < limit; ++variant) {
        std::vector<Edit>& edits = propose(*rule, facts_->node(index));
        if (variant >= edits.size()) break;
        const Choice choice{&edits[variant], saving_of(edits[variant])};
        if (-choice.saving > kBoldestLoss + length_ / 8) continue;
        const Snapshot start = snapshot();
        if (!commit(*rule, facts_->node(index), choice)) continue;
        gathering_failed_ = false;
        while (sweep(false, rule, limit)) {
        }
        kept = length_ < start.length;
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
  return length_ < before;
}

// `uphill_odds`, out of kCertain, is the chance of accepting each character of growth.
void Search::wander(bool local, uint32_t uphill_odds) {
  const auto& moves = local ? local_moves_ : other_moves_;
  const int tries = local ? facts_->size() * 2 : facts_->size() * 4;
  for (int attempt = 0; attempt < tries; ++attempt) {
    const int index = static_cast<int>(random(facts_->size()));
    const Ref node = facts_->node(index);
    const std::vector<const Rule*>& rules = moves[static_cast<size_t>(node.kind())];
    ++work_;
    if (rules.empty() || claimed_[index]) continue;
    const Rule& rule = *rules[random(rules.size())];
    std::vector<Edit>& edits = propose(rule, node);
    if (edits.empty()) continue;
    Edit& edit = edits[random(edits.size())];
    const Choice choice{&edit, saving_of(edit)};
    int loss = -choice.saving;
    while (loss > 0 && random(kCertain) < uphill_odds) --loss;
    if (loss > 0) continue;
    if (local) {
      gather(rule, node, choice);
    } else if (commit(rule, node, choice)) {
      return;
    }
  }
  commit_gathered();
}

void Search::anneal(Work limit, int heat_percent) {
  const Work start = work_;
  Snapshot best = snapshot();
  const auto note_best = [&] {
    if (length_ > best.length || steps_.size() == best.steps) return;
    const auto by_saving = [](const Step& a, const Step& b) { return a.saving < b.saving; };
    const auto recent =
        steps_.end() - static_cast<ptrdiff_t>(std::min<size_t>(steps_.size() - best.steps, 8));
    sum_up(best.steps, std::max_element(recent, steps_.end(), by_saving) - steps_.begin());
    best = snapshot();
  };
  for (int round = 0; work_ < limit; ++round) {
    const Work left = (limit - work_) * 1024 / (limit - start);
    const auto odds =
        static_cast<uint32_t>(Work{kCertain} * heat_percent / 100 * left / 1024 * left / 1024);
    wander(round % 3 == 0, odds);
    note_best();
  }
  // What only shortens was left out above, and may now apply.
  descend(limit + (limit - start));
  note_best();
  restore(best);
}

}  // namespace tcart::minify
