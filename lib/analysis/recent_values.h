#pragma once

#include <algorithm>
#include <vector>

#include "analysis/value.h"

namespace tcart::analysis {

// What the last few assignments on the way to a statement have left in their variables.
class RecentValues {
 public:
  const Value* find(VariableId id) const {
    const auto found = std::find_if(entries_.begin(), entries_.end(),
                                    [id](const Entry& entry) { return entry.id == id; });
    return found == entries_.end() ? nullptr : &found->value;
  }

  void set(VariableId id, const Value& value) {
    forget(id);
    if (entries_.size() == kMostEntries) entries_.erase(entries_.begin());
    entries_.push_back({id, value});
  }

  void forget(VariableId id) {
    std::erase_if(entries_, [id](const Entry& entry) { return entry.id == id; });
  }

  // Keeps what holds whichever of two ways was taken.
  void join(const RecentValues& other) {
    std::erase_if(entries_, [&](const Entry& entry) { return other.find(entry.id) == nullptr; });
    for (Entry& entry : entries_) entry.value.join(*other.find(entry.id));
  }

 private:
  static constexpr size_t kMostEntries = 16;

  struct Entry {
    VariableId id;
    Value value;
  };
  std::vector<Entry> entries_;
};

}  // namespace tcart::analysis
