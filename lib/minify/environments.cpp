#include "minify/environments.h"

#include <algorithm>

namespace tcart::minify {
namespace {

// Whether nothing can tell that the tables have gained fields.
bool can_take_fields(const Value& item, const Facts& facts) {
  if (!item.only(type::kTable) || (item.tables & (facts.reflected() | 1)) != 0 ||
      facts.inherited() != 0)
    return false;
  // More keys can move the items, and so change a length with holes.
  return std::none_of(facts.root().begin(), facts.root().end(), [&](const Node& node) {
    const Ref user(&node);
    if (!user.is(Op::Length) && !facts.builtin_called(user)) return false;
    const Ref subject = user[user.is(Op::Length) ? 0 : 1];
    return subject && (facts.value(subject).tables & item.tables) != 0;
  });
}

// It can as well be a field of the item.
bool is_temporary(VariableId id, Ref body, const Facts& facts) {
  const std::span<const Ref> names = facts.occurrences(id);
  return body.contains(names.front()) && body.contains(names.back()) &&
         !facts.live_before(body[0], id) && !facts.is_unset(id) && facts.allows_temporary(body);
}

}  // namespace

std::optional<std::vector<Ref>> hidden_by_environment(Ref holder, const Facts& facts) {
  const Ref item = holder[0];
  const Ref body = holder.last();
  if (!item.is(Kind::Variable) || body.is_leaf() || facts.symbols.opaque() ||
      facts.is_pinned(item.id()))
    return {};
  for (Ref outer = facts.parent(holder); outer; outer = facts.parent(outer)) {
    if (asks_for_environment(outer)) return {};
  }
  // A local that keeps its name could hide a field.
  for (VariableId id = 0; id < facts.symbols.variable_count(); ++id) {
    if (facts.is_pinned(id) && facts.is_local(id)) return {};
  }

  const bool takes_fields =
      facts.usage(item.id()).writes == 1 && can_take_fields(facts.held_by(item.id()), facts);
  std::vector<Ref> hidden;
  for (const Ref part : body.nodes()) {
    if (part.is(Kind::Function) || asks_for_environment(part)) return {};
    if (part.is(Kind::Index) && part[0].is_variable(item.id()) && part[1].is(Kind::Key) &&
        facts.symbols.text(part[1].id()).pinned)
      return {};
    const bool is_global =
        part.is(Kind::Variable)
            ? !facts.is_local(part.id()) && !(takes_fields && is_temporary(part.id(), body, facts))
        : part.is(Kind::Builtin) ? !signature_of(part.builtin()).is_local
                                 : part.is(Kind::Number) && part->form != 0;
    if (is_global) hidden.push_back(part);
  }
  return hidden;
}

bool can_have_environment(Ref holder, const Facts& facts) {
  const auto hidden = hidden_by_environment(holder, facts);
  return hidden && hidden->empty();
}

bool environments_hold(const Facts& facts) {
  return std::all_of(facts.root().begin(), facts.root().end(), [&](const Node& node) {
    return !asks_for_environment(Ref(&node)) || can_have_environment(Ref(&node), facts);
  });
}

}  // namespace tcart::minify
