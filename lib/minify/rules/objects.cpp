// Rules about tables with named fields.

#include <algorithm>
#include <map>

#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// The tables that a Key is looked up in or stored in.
Sites tables_of(Ref key, const Facts& facts) {
  const Ref holder = facts.parent(key);
  if (holder.is(Kind::Entry)) return facts.site_of(facts.parent(holder));
  const Sites own = facts.value(holder[0]).tables;
  return holder.is(Kind::Index) && facts.role(holder) == Role::Write ? own
                                                                     : own | facts.inherited();
}

bool is_lookup(Ref key, const Facts& facts) {
  const Ref holder = facts.parent(key);
  return holder.is(Kind::Method) || (holder.is(Kind::Index) && facts.role(holder) != Role::Write);
}

// A table that is only ever indexed by constants, through one variable, is a set of variables.
void scatter_table(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || !node[1].is(Kind::Table) || node[1].last().spreads()) return;
  const VariableId id = node[0].id();
  if (only_assignment(id, facts) != node || mentions(node[1], id)) return;
  // A captured local would be read at other times than a field is.
  if (facts.usage(id).captured && !facts.runs_once(node)) return;
  const Kind kind_of_set = facts.usage(id).captured ? Kind::Assign : node.kind();
  const auto set = [&](const Tree& name, const Tree& value) {
    return branch({.kind = kind_of_set, .value = 1}, name + value);
  };
  if (!facts.runs_once(node) && (facts.effects(node[1]).reads & facts.bit_of(id)) != 0) return;
  std::map<std::pair<Kind, int32_t>, Tree> names;
  const auto name_for = [&](Kind kind, int32_t key) -> const Tree& {
    const auto [place, is_new] = names.try_emplace({kind, key});
    if (is_new) place->second = variable(out.fresh_variable());
    return place->second;
  };
  const auto is_constant = [&](Ref key) {
    return key.is(Kind::Number) || (key.is(Kind::Key) && !key->kept);
  };
  Tree assignments;
  int length = 0;
  for (const Ref item : node[1].children()) {
    if (item.is(Kind::Entry) && (!is_constant(item[0]) || item[0].is(Kind::Number) ||
                                 names.contains({Kind::Key, item[0].id()})))
      return;
    assignments += item.is(Kind::Entry)
                       ? set(name_for(Kind::Key, item[0].id()), item[1])
                       : set(name_for(Kind::Number, Fix::from_int(++length).bits), item);
  }
  Edit edit;
  for (const Ref name : facts.occurrences(id)) {
    if (name == node[0]) continue;
    const Ref field = facts.parent(name);
    if (!field.is(Kind::Index) || field[0] != name || !is_constant(field[1])) return;
    const bool is_new = !names.contains({field[1].kind(), field[1].id()});
    const Tree& scalar = name_for(field[1].kind(), field[1].id());
    if (is_new) assignments += set(scalar, leaf(Kind::Nil));
    edit.replace(field, scalar);
  }
  out.add(edit.replace(node, std::move(assignments)));
}

// `p={} p.x=1` is `p={x=1}`.
void fill_constructor(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || !node[1].is(Kind::Table) || node[1].last().spreads()) return;
  const VariableId id = node[0].id();
  const Ref store = facts.next(node);
  if (!is_plain_assignment(store) || !store[0].is(Kind::Index) || !store[0][0].is_variable(id) ||
      !store[0][1].is(Kind::Key))
    return;
  if (facts.is_listed(node[1])) return;
  const auto entry_for = [&](Ref key) {
    for (const Ref item : node[1].children()) {
      if (item.is(Kind::Entry) && (same(item[0], key) || !item[0].is(Kind::Key))) return item;
    }
    return Ref();
  };
  if (entry_for(store[0][1]) || facts.callees_touch(facts.point_of(store), id)) return;
  if (node.is(Kind::Local) && has_kind(store[1], Kind::Function) && mentions(store[1], id)) return;
  Edit edit;
  std::map<Ref, Tree> carried;
  for (const Ref name : store[1].nodes()) {
    if (!name.is_variable(id) || facts.function_of(name) != facts.function_of(node)) continue;
    // It reads an earlier field, so that value goes in a variable first.
    const Ref field = facts.parent(name);
    const Ref entry = field.is(Kind::Index) && field[1].is(Kind::Key) ? entry_for(field[1]) : Ref();
    if (!entry || !entry[0].is(Kind::Key) || !facts.allows_temporary(node)) return;
    if (carried.contains(entry)) continue;
    if (entry[1].is_leaf() && facts.can_repeat(entry) &&
        !facts.effects(node[1]).disturbs(facts.effects(entry)) &&
        !facts.effects(store[1]).disturbs(facts.effects(entry)) && !mentions(entry, id)) {
      carried.emplace(entry, entry[1]);
      continue;
    }
    if (!facts.effects(Ref::Siblings(node[1].begin() + 1, entry.begin()))
             .commutes_with(facts.effects(entry)))
      return;
    if (!carried.empty() && !facts.can_repeat(entry)) return;
    const Tree& temporary = carried.emplace(entry, variable(out.fresh_variable())).first->second;
    edit.insert(facts.parent(node), node.begin(), assign(temporary, entry[1]))
        .replace(entry[1], temporary);
  }
  const Tree value = rewritten(store[1], [&](Ref part) -> std::optional<Tree> {
    const bool own = part.is(Kind::Index) && part[0].is_variable(id) &&
                     facts.function_of(part) == facts.function_of(node);
    return own ? std::optional(carried.at(entry_for(part[1]))) : std::nullopt;
  });
  out.add(
      edit.insert(node[1], node[1].end(), branch({.kind = Kind::Entry}, Tree(store[0][1]) + value))
          .remove(store));
}

void drop_dead_field(Ref node, const Facts& facts, Proposals& out) {
  const Ref holder = facts.parent(node);
  if (is_lookup(node, facts) && facts.role(holder) != Role::Update) return;
  const Ref store = holder.is(Kind::Entry) ? holder : facts.parent(holder);
  if (facts.symbols.text(node.id()).pinned ||
      (store.is(Kind::Assign) && !is_plain_assignment(store)))
    return;
  const Sites tables = tables_of(node, facts);
  Edit edit;
  for (const Ref other : facts.root().nodes()) {
    if (!same_node(other, node) || !is_lookup(other, facts) ||
        (tables_of(other, facts) & tables) == 0)
      continue;
    // An update that only feeds itself goes first.
    if (facts.role(facts.parent(other)) != Role::Update || !store.is(Kind::Compound)) return;
  }
  if (facts.effects(store.children()).changes_nothing()) out.add(edit.remove(store));
}

// A function that is the only thing its lookups can find needs no table.
void lift_method(Ref node, const Facts& facts, Proposals& out) {
  const Ref holder = facts.parent(node);
  const bool stored =
      is_plain_assignment(holder) && holder[0].is(Kind::Index) && facts.can_drop(holder[0]);
  const Ref key = stored                                        ? holder[0][1]
                  : holder.is(Kind::Entry) && holder[1] == node ? holder[0]
                                                                : Ref();
  if (!key.is(Kind::Key) || facts.symbols.text(key.id()).pinned ||
      !is_in_scope_at(node, facts.root()[0], facts))
    return;
  const Tree name = variable(out.fresh_variable());
  const Sites tables = tables_of(key, facts);
  std::vector<Ref> calls;
  for (const Ref other : facts.root().nodes()) {
    if (!same_node(other, key) || !is_lookup(other, facts) ||
        (tables_of(other, facts) & tables) == 0)
      continue;
    const Ref lookup = facts.parent(other);
    const Ref use = lookup.is(Kind::Method) ? lookup : facts.parent(lookup);
    if (use != lookup && (!use.is(Kind::Call) || use[0] != lookup || !facts.can_drop(lookup)))
      return;
    const Value found = facts.callee(use);
    if ((found.functions & facts.site_of(node)) == 0) continue;
    if (facts.only_function(found) != node || holder.contains(use)) return;
    calls.push_back(use);
  }
  Edit edit;
  for (const Ref use : calls) {
    edit.replace(
        use,
        call(name, use.is(Kind::Method) ? Tree(use[0]) + use.children(2) : Tree(use.children(1)),
             use.results()));
  }
  out.add(edit.remove(holder).insert(facts.root(), facts.root().begin() + 1, assign(name, node)));
}

// Once nothing is inherited, neither a metatable nor its __index has any effect.
void drop_metatable(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.calls(node, Builtin::Setmetatable) || node.count() != 3 ||
      facts.names(Builtin::Getmetatable) || !facts.can_drop(node[2]))
    return;
  const auto link = facts.symbols.find_text("__index");
  for (const Ref key : facts.root().nodes()) {
    const Ref holder = facts.parent(key);
    const bool stores = holder.is(Kind::Entry)
                            ? holder[0] == key
                            : holder.is(Kind::Index) && holder[1] == key && !facts.is_read(holder);
    if (holder.is(Kind::Table) && !key.is(Kind::Entry) &&
        (facts.site_of(holder) & facts.inherited()) != 0)
      return;
    if (stores && !(key.is(Kind::Key) && key.id() == link) &&
        (tables_of(key, facts) & facts.inherited()) != 0 &&
        (holder.is(Kind::Entry) || (facts.value(holder[0]).tables & facts.inherited()) != 0))
      return;
  }
  if ((facts.inherited() & facts.reflected()) != 0) return;
  if (!facts.parent(node).is(Kind::Perform)) return out.add(node, node[1]);
  if (facts.can_drop(node[1])) out.add(Edit().remove(facts.parent(node)));
}

void release_index(Ref node, const Facts& facts, Proposals& out) {
  if (facts.names(Builtin::Setmetatable) || facts.symbols.text(node.id()).bytes != "__index" ||
      !facts.symbols.text(node.id()).pinned)
    return;
  const TextId plain = facts.symbols.intern("");
  facts.symbols.unpin_key(plain);
  Edit edit;
  for (const Ref other : facts.root().nodes()) {
    if (!same_node(other, node)) continue;
    if ((tables_of(other, facts) & facts.reflected()) != 0) return;
    edit.replace(other, leaf(Kind::Key, plain));
  }
  out.add(std::move(edit));
}

// p[1] is longer than p.x, where a kind of table is only ever indexed by constants.
void name_positions(Ref node, const Facts& facts, Proposals& out) {
  constexpr int kMostPositions = 9;
  const Sites site = facts.site_of(node);
  if (node.is_leaf() || node.count() > kMostPositions || node.last().spreads() ||
      (site & (facts.reflected() | facts.inherited())) != 0)
    return;
  const auto key_for = [&](Fix position) {
    const TextId key = facts.symbols.intern(std::to_string(position.floor()));
    facts.symbols.unpin_key(key);
    return leaf(Kind::Key, key);
  };
  Edit edit;
  for (const Ref part : facts.root().nodes()) {
    if (!part.is_expression() || (facts.value(part).tables & site) == 0) continue;
    const Ref user = facts.parent(part);
    if (part.is(Kind::Table) && part != node) return;
    if (user.is(Kind::Index) && user[0] == part) {
      const auto position = literal(user[1]);
      if (!position || !position->is_whole() || facts.value(part).tables != site ||
          facts.value(part).may_be(type::kText))
        return;
      edit.replace(user[1], key_for(*position));
    } else if (user.is_call() || user.is(Op::Length)) {
      const auto called = facts.builtin_called(user);
      const bool as_item = (called == Builtin::Add || called == Builtin::Del) && user[2] == part;
      if (!as_item && !(user.is(Kind::Call) && facts.only_function(facts.callee(user)))) return;
    }
  }
  int length = 0;
  for (const Ref item : node.children()) {
    if (item.is(Kind::Entry) ||
        std::any_of(edit.changes().begin(), edit.changes().end(),
                    [&](const Edit::Change& change) { return item.contains(Ref(change.begin)); }))
      return;
    edit.replace(item, branch({.kind = Kind::Entry}, key_for(Fix::from_int(++length)) + item));
  }
  out.add(std::move(edit));
}

constexpr Rule kObjectRules[] = {
    {"scatter-table",
     "use variables for the fields of a lone table",
     {Kind::Assign, Kind::Local},
     scatter_table,
     kTidy | kFollowsUp | kOneWay},
    {"lift-method",
     "call a method as a plain function",
     {Kind::Function},
     lift_method,
     kTidy | kOneWay},
    {"dead-field",
     "drop a field that is never read",
     {Kind::Key},
     drop_dead_field,
     kTidy | kOneWay},
    {"metatable",
     "drop a metatable that supplies nothing",
     {Kind::Call},
     drop_metatable,
     kTidy | kOneWay},
    {"plain-index",
     "treat __index as any other field, with no metatable left",
     {Kind::Key},
     release_index,
     kTidy | kOneWay},
    {"fill-constructor",
     "set a field in the table's constructor",
     {Kind::Assign, Kind::Local},
     fill_constructor,
     kBold | kFollowsUp},
    {"name-positions",
     "name the fields of a short list",
     {Kind::Table},
     name_positions,
     kBold | kOneWay},
};

}  // namespace

std::span<const Rule> object_rules() { return kObjectRules; }

}  // namespace tcart::minify
