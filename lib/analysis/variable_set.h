#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "analysis/tree/node.h"

namespace tcart::analysis {

// Many sets of variables in one allocation.
class VariableSets {
 public:
  void reset(size_t sets, size_t variables) {
    width_ = variables / 64 + 1;
    words_.assign(sets * width_, 0);
  }

  bool has(size_t set, VariableId id) const { return (word(set, id) & bit(id)) != 0; }
  void add(size_t set, VariableId id) { words_[set * width_ + id / 64] |= bit(id); }
  void remove(size_t set, VariableId id) { words_[set * width_ + id / 64] &= ~bit(id); }

  // Adds what is in `from[source]` but not in `except[exception]`. Gives whether the set grew.
  bool add_all(size_t set, const VariableSets& from, size_t source,
               const VariableSets* except = nullptr, size_t exception = 0) {
    uint64_t growth = 0;
    for (size_t i = 0; i < width_; ++i) {
      uint64_t added = from.words_[source * width_ + i] & ~words_[set * width_ + i];
      if (except != nullptr) added &= ~except->words_[exception * width_ + i];
      words_[set * width_ + i] |= added;
      growth |= added;
    }
    return growth != 0;
  }

  template <class Visit>
  void for_each(size_t set, Visit visit) const {
    for (size_t i = 0; i < width_; ++i) {
      for (uint64_t rest = words_[set * width_ + i]; rest != 0; rest &= rest - 1) {
        visit(static_cast<VariableId>(i * 64 + std::countr_zero(rest)));
      }
    }
  }

 private:
  static uint64_t bit(VariableId id) { return uint64_t{1} << (id % 64); }
  uint64_t word(size_t set, VariableId id) const { return words_[set * width_ + id / 64]; }

  size_t width_ = 1;
  std::vector<uint64_t> words_;
};

}  // namespace tcart::analysis
