// Rules about a list that one loop fills, and that keeps its length from then on.

#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

struct Filling {
  Ref loop;
  int length = 0;
};

// The loop at the top level that puts one item in a variable's empty list at each turn, if all else
// only reads the list through that variable.
std::optional<Filling> filling_of(VariableId list, const Facts& facts) {
  const Ref start = only_assignment(list, facts);
  if (!start || !start[1].is(Kind::Table) || !start[1].is_leaf() || !facts.runs_once(start))
    return {};
  Ref store;
  for (const Ref name : facts.occurrences(list)) {
    const Ref user = facts.parent(name);
    const bool indexed = user.is(Kind::Index) && user[0] == name;
    const Ref walker = facts.parent(user);
    if (name == start[0] || user.is(Op::Length) || (indexed && facts.is_read(user)) ||
        (walker && facts.walked_by(walker) == user))
      continue;
    const bool adds = facts.calls(user, Builtin::Add) && user[1] == name && user.count() == 3;
    if ((!indexed && !adds) || std::exchange(store, user)) return {};
  }
  const Ref statement = store ? facts.parent(store) : Ref();
  if (!statement.is(Kind::Perform) && !is_plain_assignment(statement)) return {};
  const Ref loop = facts.parent(facts.parent(statement));
  const auto counts = counter_values(loop, facts, INT16_MAX - 1);
  if (!counts || counts->empty() || facts.parent(loop) != facts.root() || start > loop ||
      !facts.is_setup(loop.begin()) || facts.effects(loop.last()).jumps)
    return {};

  const Ref item = store.is(Kind::Index) ? statement[1] : store[2];
  if (!facts.value(item).is_truthy() || item.spreads() ||
      store.is(Kind::Index) == statement.is(Kind::Perform))
    return {};
  const bool in_order = store.is(Kind::Call) || (store[1].is_variable(loop[0].id()) &&
                                                 facts.usage(loop[0].id()).writes == 1 &&
                                                 counts->front() == 1_fx && loop.count() == 4);
  return in_order ? std::optional(Filling{loop, static_cast<int>(counts->size())}) : std::nullopt;
}

// The length of the list that a variable names at a place, if it is full by then.
std::optional<int> fixed_length(Ref list, Ref place, const Facts& facts) {
  const auto filling = list.is(Kind::Variable) ? filling_of(list.id(), facts) : std::nullopt;
  if (!filling) return {};
  const Ref function = facts.function_of(place);
  const bool is_later = function == facts.root() ? place.begin() >= filling->loop.end()
                                                 : facts.is_outermost(function) ||
                                                       function.begin() >= filling->loop.end();
  return is_later ? std::optional(filling->length) : std::nullopt;
}

// `for i=1,n do ... l[i] ... end` is all(l), where n is its length and i is not needed.
void walk_fixed_list(Ref node, const Facts& facts, Proposals& out) {
  const VariableId counter = node[0].id();
  const std::span<const Ref> names = facts.occurrences(counter).subspan(1);
  if (node.count() != 4 || !node[1].is(1_fx) || names.empty() || !facts.can_drop(node[2]) ||
      !facts.can_name(Builtin::All))
    return;
  const Ref list = facts.parent(names[0])[0];
  for (const Ref name : names) {
    const Ref user = facts.parent(name);
    if (!user.is(Kind::Index) || user[1] != name || !same(user[0], list) || !facts.is_read(user) ||
        facts.function_of(name) != facts.function_of(node))
      return;
  }
  const auto length = fixed_length(list, node, facts);
  if (!length || !facts.is_visible(list.id(), node)) return;
  if (facts.value(node[2]).constant() != Fix::from_int(*length) &&
      !(node[2].is(Op::Length) && same(node[2][0], list)))
    return;
  out.add(node, each_loop(counter, list, rewritten(node.last().children(), [&](Ref part) {
                            return part.is(Kind::Index) && part[1].is_variable(counter)
                                       ? std::optional(variable(counter))
                                       : std::nullopt;
                          })));
}

// The first item that equals the first is the first.
void delete_first(Ref node, const Facts& facts, Proposals& out) {
  if (facts.calls(node, Builtin::Del) && node.count() == 3 && node[2].is(Kind::Index) &&
      same(node[1], node[2][0]) && node[2][1].is(1_fx) && facts.can_repeat(node[1]) &&
      facts.parent(node).is(Kind::Perform) && facts.value(node[1]).only(type::kTable) &&
      facts.is_dense_list(facts.value(node[1]).tables) && facts.can_name(Builtin::Deli))
    out.add(node, call(Builtin::Deli, Tree(node[1]) + number(1)));
}

constexpr Rule kFixedListRules[] = {
    {"walk-fixed-list",
     "walk a list that never changes its length with all()",
     {Kind::For},
     walk_fixed_list,
     kBold | kOneWay},
    {"delete-first",
     "delete a list's first item by its place",
     {Kind::Call},
     delete_first,
     kOneWay},
};

}  // namespace

std::span<const Rule> fixed_list_rules() { return kFixedListRules; }

}  // namespace tcart::minify
