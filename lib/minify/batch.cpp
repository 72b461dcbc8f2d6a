#include "minify/batch.h"

#include <algorithm>

namespace tcart::minify {

void Batch::start(const Facts& facts) {
  facts_ = &facts;
  edit_ = {};
  claimed_.assign(facts.size() + 1, 0);
}

bool Batch::add(const Rule& rule, Ref anchor, Edit& edit) {
  wanted_.clear();
  if (rule.has(trait::kContained)) {
    cover(statement_around(anchor));
    for (const Edit::Change& change : edit.changes()) {
      cover(change.parent.is(Kind::Block)
                ? Extent{change.parent, change.begin, change.end}
                : statement_around(change.parent ? change.parent : Ref(change.begin)));
    }
  }
  for (const Edit::Change& change : edit.changes()) {
    if (change.parent && is_claimed(facts_->at(change.parent))) return false;
    // An insertion claims the node after it, so that no two are made at one place.
    wanted_.push_back({{}, change.begin, std::max(change.end, change.begin + 1)});
  }

  const auto flag_of = [&](const Node* at) { return claimed_.begin() + facts_->at(Ref(at)); };
  for (const Extent& extent : wanted_) {
    if (std::find(flag_of(extent.begin), flag_of(extent.end), 1) != flag_of(extent.end))
      return false;
  }
  for (const Extent& extent : wanted_) std::fill(flag_of(extent.begin), flag_of(extent.end), 1);
  edit_.merge(std::move(edit));
  return true;
}

Batch::Extent Batch::statement_around(Ref part) const {
  const Ref statement = facts_->statement_of(part);
  return {facts_->parent(statement), statement.begin(), statement.end()};
}

// Widens what is wanted in the same function to one run of statements that takes this in.
void Batch::cover(Extent extent) {
  const auto known = std::find_if(wanted_.begin(), wanted_.end(), [&](const Extent& other) {
    return facts_->function_of(other.holder) == facts_->function_of(extent.holder);
  });
  if (known == wanted_.end()) return wanted_.push_back(extent);
  while (!known->holder.contains(extent.holder)) *known = statement_around(known->holder);
  while (extent.holder != known->holder) extent = statement_around(extent.holder);
  known->begin = std::min(known->begin, extent.begin);
  known->end = std::max(known->end, extent.end);
}

}  // namespace tcart::minify
