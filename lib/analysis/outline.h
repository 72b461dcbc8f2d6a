#pragma once

#include <span>
#include <vector>

#include "analysis/tree/node.h"
#include "analysis/tree/symbols.h"

namespace tcart::analysis {

enum class Role : uint8_t { Read, Write, Update, Declare };

struct Usage {
  int reads = 0;          // A compound assignment both reads and writes.
  int writes = 0;         // A declaration counts.
  Ref definition;         // The last node that writes it.
  Ref declaration;        // Null for a global.
  bool captured = false;  // A local that an inner function uses.
};

// The shape of a program: who contains whom, and where each variable occurs.
class Outline {
 public:
  explicit Outline(Symbols& table) : symbols(table) {}

  Symbols& symbols;

  // `program` must outlive the use of the outline.
  void survey(Ref program);

  Ref root() const { return root_; }
  int size() const { return static_cast<int>(root_->size); }
  int at(Ref node) const { return static_cast<int>(node.begin() - root_.begin()); }
  Ref node(int index) const { return index < 0 ? Ref() : Ref(root_.begin() + index); }

  std::span<const int32_t> parents() const { return parents_; }
  Ref parent(Ref child) const { return node(parents_[at(child)]); }
  int position(Ref child) const;  // Among its siblings.
  Ref next(Ref child) const;
  Ref previous(Ref child) const;
  Ref statement_of(Ref part) const;
  // The Function around a node, or the root.
  Ref function_of(Ref part) const { return node(owners_[at(part)]); }
  // Of a Variable or an Index.
  Role role(Ref part) const { return roles_[at(part)]; }
  bool is_read(Ref part) const { return role(part) == Role::Read; }
  // The expression that an assignment or declaration gives to this target, if it has its own.
  Ref assigned_value(Ref target) const;

  int variable_count() const { return static_cast<int>(usages_.size()); }
  const Usage& usage(VariableId id) const { return usages_[id]; }
  std::span<const Ref> occurrences(VariableId id) const {
    return {occurrences_.data() + starts_[id], occurrences_.data() + starts_[id + 1]};
  }
  bool is_local(VariableId id) const { return static_cast<bool>(usages_[id].declaration); }
  bool is_pinned(VariableId id) const { return symbols.variable(id).pinned; }
  // The nodes that can name a local.
  Ref::Range<false> scope_of(VariableId local) const;
  bool is_visible(VariableId id, Ref place) const;

  const std::vector<Ref>& functions() const { return functions_; }
  const std::vector<Ref>& jumps() const { return jumps_; }
  Ref label(LabelId id) const { return labels_[id]; }
  LabelId unused_label() const { return static_cast<LabelId>(labels_.size()); }
  bool names(Builtin builtin) const { return named_builtins_[static_cast<size_t>(builtin)]; }

 private:
  void assign_roles(Ref holder);
  void list_occurrences();

  Ref root_;
  std::vector<int32_t> parents_;
  std::vector<int32_t> owners_;
  std::vector<Role> roles_;
  std::vector<Usage> usages_;
  std::vector<Ref> occurrences_;
  std::vector<int32_t> starts_;
  std::vector<Ref> functions_;
  std::vector<Ref> jumps_;
  std::vector<Ref> labels_;
  std::array<bool, kBuiltinCount> named_builtins_{};
};

}  // namespace tcart::analysis
