#pragma once

#include <array>
#include <span>

#include "analysis/tree/edit.h"
#include "minify/printer/short_printer.h"

namespace tcart::minify {

// Tells what edits would save, weighing again only the statements that they change.
class Ruler {
 public:
  explicit Ruler(const Symbols& symbols) : symbols_(symbols) {}

  // With `assume_aliases`, a builtin that is named often counts as if it had a short name, and a
  // variable that could start from a glyph as if it did. `parents` is as for Edit::apply().
  void take(Ref program, std::span<const int32_t> parents, bool assume_aliases);
  int length() const { return length_; }

  // In a long block it looks only at the neighbours of the change, and so can be a little out.
  int saving_of(const Edit& edit);
  // The nodes that the last edit had it copy.
  int copied() const { return static_cast<int>(copy_.size()); }

 private:
  Ref parent(Ref node) const;
  bool is_long(Ref block) const;
  Ref::Siblings window_for(const Edit& edit, Ref& holder) const;
  int weigh_copy(Ref holder, Ref::Siblings window, std::span<const Edit::Change> changes);
  int alias_saving(size_t builtin) const;
  int alias_change(const Edit& edit);

  const Symbols& symbols_;
  Ref program_;
  std::span<const int32_t> parents_;
  bool assume_aliases_ = false;
  int length_ = 0;
  int printed_length_ = 0;
  int glyph_saving_ = 0;
  std::array<int, kBuiltinCount> uses_{};
  WeightCache cache_;
  std::vector<Node> copy_;
};

}  // namespace tcart::minify
