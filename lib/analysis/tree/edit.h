#pragma once

#include <span>
#include <vector>

#include "analysis/tree/node.h"

namespace tcart::analysis {

// Changes to parts of a program that do not overlap.
class Edit {
 public:
  struct Change {
    const Node* begin;
    const Node* end;
    Ref parent;  // Only for an insertion.
    Tree nodes;
    bool head_only = false;
  };

  Edit() = default;
  Edit(Ref old, Tree replacement) { replace(old, std::move(replacement)); }

  Edit& replace(Ref old, Tree replacement);
  Edit& remove(Ref old) { return replace(old, {}); }
  // `at` is where a child of `parent` begins, or the end of `parent`.
  Edit& insert(Ref parent, const Node* at, Tree nodes);
  // Changes Node::form, and leaves its children open to other edits.
  Edit& set_form(Ref node, uint8_t form);
  Edit& merge(Edit other);

  bool empty() const { return changes_.empty(); }
  const std::vector<Change>& changes() const { return changes_; }
  bool touches_kept() const;
  // Whether one change lies within what another replaces. Such an edit cannot be applied.
  bool overlaps_itself() const;

  // `parents` gives the index of each node's parent, and -1 for the root.
  void apply(Ref program, std::span<const int32_t> parents, Tree& out) const;

 private:
  Edit& add(Change change);

  std::vector<Change> changes_;  // In source order.
};

}  // namespace tcart::analysis
