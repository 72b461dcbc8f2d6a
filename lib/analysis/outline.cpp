#include "analysis/outline.h"

#include <algorithm>

namespace tcart::analysis {

void Outline::survey(Ref program) {
  root_ = program;
  parents_.assign(size(), -1);
  owners_.assign(size(), 0);
  roles_.assign(size(), Role::Read);
  functions_.clear();
  jumps_.clear();
  labels_.clear();
  named_builtins_.fill(false);
  VariableId variables = symbols.variable_count();
  for (const Ref holder : program.nodes()) {
    const int index = at(holder);
    const int owner = holder.is(Kind::Function) ? index : owners_[index];
    for (const Ref child : holder.children()) {
      parents_[at(child)] = index;
      owners_[at(child)] = owner;
    }
    switch (holder.kind()) {
      case Kind::Variable: variables = std::max(variables, holder.id() + 1); break;
      case Kind::Builtin: named_builtins_[holder.id()] = true; break;
      case Kind::Goto: jumps_.push_back(holder); break;
      case Kind::Label:
        labels_.resize(std::max<size_t>(labels_.size(), holder.id() + 1));
        labels_[holder.id()] = holder;
        break;
      case Kind::Function: functions_.push_back(holder); [[fallthrough]];
      default: assign_roles(holder);
    }
  }
  usages_.assign(variables, {});
  list_occurrences();
}

void Outline::assign_roles(Ref holder) {
  const auto mark = [&](int count, Role role) {
    for (const Ref target : holder.children(0, count)) roles_[at(target)] = role;
  };
  switch (holder.kind()) {
    case Kind::Assign: return mark(holder.targets(), Role::Write);
    case Kind::Compound: return mark(1, Role::Update);
    case Kind::Local:
    case Kind::ForIn: return mark(holder.targets(), Role::Declare);
    case Kind::For: return mark(1, Role::Declare);
    case Kind::Function: return mark(holder.count() - 1, Role::Declare);
    default: return;
  }
}

void Outline::list_occurrences() {
  starts_.assign(usages_.size() + 2, 0);
  for (const Ref name : root_.nodes()) {
    if (!name.is(Kind::Variable)) continue;
    ++starts_[name.id() + 2];
    Usage& use = usages_[name.id()];
    const Role how = role(name);
    if (how == Role::Read || how == Role::Update) ++use.reads;
    if (how != Role::Read) {
      ++use.writes;
      use.definition = name;
    }
    if (how == Role::Declare) use.declaration = name;
    if (use.declaration && function_of(name) != function_of(use.declaration)) use.captured = true;
  }
  for (size_t i = 1; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  occurrences_.resize(starts_.back());
  for (const Ref name : root_.nodes()) {
    if (name.is(Kind::Variable)) occurrences_[starts_[name.id() + 1]++] = name;
  }
}

int Outline::position(Ref child) const {
  int index = 0;
  for (Ref sibling = parent(child)[0]; sibling != child; sibling = Ref(sibling.end())) ++index;
  return index;
}

Ref Outline::next(Ref child) const {
  return child.end() < parent(child).end() ? Ref(child.end()) : Ref();
}

Ref Outline::previous(Ref child) const {
  const int holder = parents_[at(child)];
  int index = at(child) - 1;
  if (index == holder) return {};
  while (parents_[index] != holder) index = parents_[index];
  return node(index);
}

Ref Outline::statement_of(Ref part) const {
  while (part && !part.is_statement()) part = parent(part);
  return part;
}

Ref Outline::assigned_value(Ref target) const {
  const Ref holder = parent(target);
  if (is_read(target) || !(holder.is(Kind::Assign) || holder.is(Kind::Local))) return {};
  const Ref value = holder[holder.targets() + position(target)];
  return value.spreads() ? Ref() : value;
}

Ref::Range<false> Outline::scope_of(VariableId local) const {
  const Ref holder = parent(usages_[local].declaration);
  if (!holder.is(Kind::Local)) return holder.last().nodes();
  const Ref body = parent(holder);
  const Ref outer = parent(body).is(Kind::Repeat) ? parent(body) : body;
  // `local function` can name itself.
  const bool recursive = holder.count() == 2 && holder[1].is(Kind::Function);
  return {recursive ? holder[1].begin() : holder.end(), outer.end()};
}

bool Outline::is_visible(VariableId id, Ref place) const {
  if (id >= variable_count() || !is_local(id)) return true;
  const std::span<const Node> scope = scope_of(id).span();
  return place.begin() >= scope.data() && place.begin() < scope.data() + scope.size();
}

}  // namespace tcart::analysis
