#pragma once

#include <vector>

#include "minify/rules/rule.h"

namespace tcart::minify {

// Edits that wait to be applied together, so that the program is analysed once for them all. Each
// claims the code that it changes or relies on.
class Batch {
 public:
  void start(const Facts& facts);

  bool empty() const { return edit_.empty(); }
  const Edit& edit() const { return edit_; }
  bool is_claimed(int index) const { return claimed_[index] != 0; }

  // Takes the edit, which was proposed at `anchor`, unless its claim meets an earlier one. The
  // rule's traits must allow it to go with the others.
  bool add(const Rule& rule, Ref anchor, Edit& edit);

 private:
  // Some siblings, or a place between two.
  struct Extent {
    Ref holder;
    const Node *begin, *end;
  };

  Extent statement_around(Ref part) const;
  void cover(Extent extent);

  const Facts* facts_ = nullptr;
  Edit edit_;
  std::vector<uint8_t> claimed_;  // By node.
  std::vector<Extent> wanted_;
};

}  // namespace tcart::minify
