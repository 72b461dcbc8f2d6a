#include "minify/rules/shapes.h"

#include <algorithm>

#include "minify/rules/arithmetic.h"

namespace tcart::minify {
namespace {

bool add_differences(Ref a, Ref b, const Facts& facts, Differences& found) {
  if (same(a, b)) return true;
  const size_t before = found.size();
  if (same_node(a, b) && !a.is_leaf() && a.count() == b.count() && !a.is(Kind::Function)) {
    bool alike = true;
    Ref right = b[0];
    for (const Ref left : a.children()) {
      alike = alike && add_differences(left, right, facts, found);
      right = Ref(right.end());
    }
    if (alike) return true;
  }
  found.resize(before);
  const auto replaceable = [&](Ref part) {
    return part.is_expression() && facts.is_read(part) && !part.spreads() &&
           !facts.parent(part).is(Kind::Perform);
  };
  if (!replaceable(a) || !replaceable(b)) return false;
  found.emplace_back(a, b);
  return true;
}

}  // namespace

std::optional<Fix> step_of(Ref statement) {
  const auto size = is_step(statement) ? literal(statement[1]) : std::nullopt;
  return size && statement.op() == Op::Subtract ? -*size : size;
}

Ref call_of(Ref statement, Builtin builtin, const Facts& facts) {
  const bool matches = statement.is(Kind::Perform) && facts.calls(statement[0], builtin) &&
                       !statement[0].last().spreads();
  return matches ? statement[0] : Ref();
}

std::optional<Tree> side_effects_of(Ref value, const Facts& facts) {
  if (facts.can_drop(value)) return Tree();
  if (value.is_call() && !facts.own_effects(value).changes_nothing()) return perform(value);
  if (value.is(Op::And) || value.is(Op::Or))
    return facts.can_drop(value[1]) ? side_effects_of(value[0], facts) : std::nullopt;
  Tree all;
  for (const Ref part : value.children()) {
    const auto rest = side_effects_of(part, facts);
    if (!rest) return {};
    all += *rest;
  }
  return all;
}

bool same_heads(Ref a, Ref b) {
  if (!same_node(a, b) || a.count() != b.count() || (a.is(Kind::ForIn) && a.targets() != 1))
    return false;
  for (int i = 1; i + 1 < a.count(); ++i) {
    if (!same(a[i], b[i])) return false;
  }
  return true;
}

bool can_splice(Ref::Siblings statements, Ref place, const Facts& facts) {
  // PICO-8 adds code after a cart's, so that cannot end with `return`.
  if (facts.parent(place) == facts.root() && last_of(statements).is(Kind::Return)) return false;
  bool declares = false;
  for (const Ref statement : statements) declares |= statement.is(Kind::Local);
  if (!declares) return true;
  for (const Ref later : rest_after(place, facts)) {
    if (later.is(Kind::Label)) return false;
  }
  return true;
}

Ref only_assignment(VariableId id, const Facts& facts) {
  const Usage& usage = facts.usage(id);
  if (usage.writes != 1 || facts.is_unset(id) || facts.is_pinned(id)) return {};
  const Ref statement = facts.parent(usage.definition);
  return sets_variable(statement) ? statement : Ref();
}

bool is_in_scope_at(Ref code, Ref place, const Facts& facts) {
  for (const Ref name : code.nodes()) {
    if (!name.is(Kind::Variable) || !facts.is_local(name.id())) continue;
    if (!code.contains(facts.usage(name.id()).declaration) && !facts.is_visible(name.id(), place))
      return false;
  }
  return true;
}

Tree fresh_copy(Ref::Siblings code, Ref source, const Facts& facts, Proposals& out,
                std::vector<std::pair<VariableId, Tree>> renamed) {
  std::vector<std::pair<LabelId, LabelId>> labels;
  for (const Ref part : source.nodes()) {
    if (part.is(Kind::Label)) labels.emplace_back(part.id(), out.fresh_label());
    if (part.is(Kind::Variable) && facts.role(part) == Role::Declare)
      renamed.emplace_back(part.id(), variable(out.fresh_variable()));
  }
  return rewritten(code, [&](Ref part) -> std::optional<Tree> {
    const auto names_it = [&](const auto& entry) { return entry.first == part.id(); };
    if (part.is(Kind::Variable)) {
      const auto found = std::find_if(renamed.begin(), renamed.end(), names_it);
      if (found != renamed.end()) return found->second;
    } else if (part.is(Kind::Label) || part.is(Kind::Goto)) {
      const auto found = std::find_if(labels.begin(), labels.end(), names_it);
      if (found != labels.end()) return leaf(part.kind(), found->second);
    }
    return std::nullopt;
  });
}

std::optional<Differences> differences(Ref a, Ref b, const Facts& facts) {
  Differences found;
  return add_differences(a, b, facts, found) ? std::optional(found) : std::nullopt;
}

}  // namespace tcart::minify
