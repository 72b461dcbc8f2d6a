// Rules about lists.

#include <algorithm>

#include "base/number_text.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"
#include "minify/rules/tabulation.h"

namespace tcart::minify {
namespace {

using namespace trait;

bool is_positional(Ref constructor) {
  for (const Ref item : constructor.children()) {
    if (item.is(Kind::Entry) || item.spreads() || item.is(Kind::Nil)) return false;
  }
  return true;
}

// Everything that uses a constant list, given its constructor. Empty if it is not constant.
std::vector<Ref> users_of(Ref constructor, const Facts& facts) {
  const Ref holder = facts.parent(constructor);
  if (holder.is(Kind::Index) && holder[0] == constructor && facts.is_read(holder)) return {holder};
  if (!sets_variable(holder) || constant_list(holder[0], facts) != constructor) return {};
  std::vector<Ref> users;
  for (const Ref name : facts.occurrences(holder[0].id())) {
    if (name != holder[0]) users.push_back(facts.parent(name));
  }
  return users;
}

void fold_length(Ref node, const Facts& facts, Proposals& out) {
  const Ref list = node.is(Op::Length) ? constant_list(node[0], facts) : Ref();
  if (!list || !is_positional(list) || !facts.can_drop(node)) return;
  for (const Ref item : list.children()) {
    if (facts.value(item).may_be(type::kNil)) return;
  }
  out.add(node, number(list.count()));
}

// ord() gives nil beyond either end, as a list does, but also takes a fraction for a position.
void pack_bytes(Ref node, const Facts& facts, Proposals& out) {
  const auto entries = node.count() > 1 ? numbers_in(node) : std::nullopt;
  const std::vector<Ref> users = entries ? users_of(node, facts) : std::vector<Ref>{};
  if (users.empty() || !facts.can_name(Builtin::Ord)) return;
  DemandedBits demand;
  for (size_t i = 0; i < users.size(); ++i) {
    if (!users[i].is(Kind::Index) || !facts.is_whole(users[i][1]) ||
        (i > 0 && users[i - 1].contains(users[i])))
      return;
    demand.join(facts.demand(users[i]));
  }
  const Fix first = entries->begin()->first;
  if (!first.is_whole() ||
      entries->rbegin()->first - first != Fix::from_int(static_cast<int>(entries->size()) - 1))
    return;
  std::vector<Fix> values;
  for (const auto& entry : *entries) {
    if (!entry.first.is_whole()) return;
    values.push_back(entry.second);
  }
  for (const ByteString& bytes : strings_for(values, demand, facts.symbols)) {
    const Fix offset = Fix::from_int(1 - bytes.skipped) - first;
    Edit edit;
    if (users[0][0] != node) edit.replace(node, bytes.text);
    for (const Ref user : users) {
      edit.replace(user, call(builtin(Builtin::Ord),
                              (user[0] == node ? bytes.text : Tree(user[0])) +
                                  (offset == 0_fx ? Tree(user[1]) : plus(user[1], offset)),
                              Results::One));
    }
    out.add(std::move(edit));
  }
}

void pack_strings(Ref node, const Facts& facts, Proposals& out) {
  std::string joined;
  std::string letters;
  bool has_text = false;
  for (const Ref item : node.children()) {
    if (!item.is(Kind::String) && !(item.is(Kind::Number) && item.number().is_whole())) return;
    const std::string text =
        item.is(Kind::String) ? facts.symbols.text(item.id()).bytes : to_decimal(item.number());
    const bool numeric =
        parse_number(text) || text.find_first_not_of(" \t\n+-.") == std::string::npos;
    const bool splits = text.find_first_of(std::string_view(",\0", 2)) == std::string::npos &&
                        numeric == item.is(Kind::Number);
    if (!splits) joined = std::string(1, '\0');
    if (!joined.starts_with('\0')) joined.append(item == node[0] ? 0 : 1, ',').append(text);
    letters += item.is(Kind::String) && text.size() == 1 ? text : std::string(2, '\0');
    has_text |= item.is(Kind::String);
  }
  if (!has_text) return;
  // The two lists have room for other numbers of items, which # shows once there is a hole.
  if (!joined.starts_with('\0') && facts.can_name(Builtin::Split) &&
      facts.is_dense_list(facts.site_of(node))) {
    out.add(node, call(Builtin::Split, leaf(Kind::String, facts.symbols.intern(joined))));
  }
  // A string is indexed like a list of its characters, except from its end.
  const std::vector<Ref> users = users_of(node, facts);
  const auto suits = [&](Ref user) {
    return user.is(Op::Length) || (user.is(Kind::Index) && facts.is_whole(user[1]) &&
                                   facts.value(user[1]).never_negative());
  };
  if (std::ssize(letters) == node.count() && !users.empty() &&
      std::all_of(users.begin(), users.end(), suits)) {
    out.add(node, leaf(Kind::String, facts.symbols.intern(letters)));
  }
}

// `{[0]=a,b}` indexed by k is `{a,b}` indexed by k+1, and the other way round.
void rebase_list(Ref node, const Facts& facts, Proposals& out) {
  if (node.is_leaf()) return;
  const bool from_zero = node[0].is(Kind::Entry) && node[0][0].is(0_fx);
  for (const Ref item : node.children(from_zero ? 1 : 0)) {
    if (item.is(Kind::Entry) || item.spreads()) return;
  }
  const std::vector<Ref> users = users_of(node, facts);
  Edit edit(node[0],
            from_zero ? Tree(node[0][1]) : branch({.kind = Kind::Entry}, number(0) + node[0]));
  for (size_t i = 0; i < users.size(); ++i) {
    if (!users[i].is(Kind::Index) || !facts.is_number(users[i][1]) ||
        (i > 0 && users[i - 1].contains(users[i])))
      return;
    // In "1"+1, it is the sum that makes a number.
    const auto is_plain = [&](TermRef term) { return facts.is_plain_operand(term.value); };
    if (!std::ranges::all_of(terms_of(users[i][1]), is_plain)) return;
    edit.replace(users[i][1], plus(users[i][1], from_zero ? 1_fx : -1_fx));
  }
  if (!users.empty()) out.add(std::move(edit));
}

// `l={} for i=1,n do add(l,v) end` puts each value at l[i].
void store_by_counter(Ref node, const Facts& facts, Proposals& out) {
  const Ref append = call_of(node, Builtin::Add, facts);
  const Ref loop = facts.parent(facts.parent(node));
  if (!append || append.count() != 3 || !append[1].is(Kind::Variable) ||
      facts.value(append[2]).may_be(type::kNil))
    return;
  if (!loop.is(Kind::For) || loop.count() != 4 || !literal(loop[1]) ||
      facts.usage(loop[0].id()).writes != 1 || facts.effects(loop.last()).jumps)
    return;
  const VariableId list = append[1].id();
  const Ref start = only_assignment(list, facts);
  if (!start || !start[1].is(Kind::Table) || !start[1].is_leaf() ||
      facts.parent(start) != facts.parent(loop) || start > loop)
    return;
  const Stretch before = facts.stretch(start, false, loop);
  const uint64_t items = facts.own_effects(append).table_writes;
  Effects others = before.effects;
  for (const Ref part : loop.last().children())
    others |= part == node ? facts.effects(append[2]) : facts.effects(part);
  others |= facts.effects(loop[2]);
  if (!before.valid || !before.straight || (others.table_writes & items) != 0 ||
      (others.writes & facts.bit_of(list)) != 0)
    return;
  out.add(node, assign(index(append[1], plus(loop[0], 1_fx - loop[1].number())), append[2]));
}

// A list that is only ever added to.
void drop_unread_list(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || !node[1].is(Kind::Table) ||
      only_assignment(node[0].id(), facts) != node)
    return;
  Edit edit;
  for (const Ref name : facts.occurrences(node[0].id())) {
    if (name == node[0]) continue;
    const Ref statement = facts.statement_of(name);
    const Ref append = call_of(statement, Builtin::Add, facts);
    const bool stores =
        is_plain_assignment(statement) && statement[0].is(Kind::Index) && statement[0][0] == name;
    if (!(append && append[1] == name) && !stores) return;
    if (!facts.effects((append ? append : statement).children()).changes_nothing()) return;
    edit.remove(statement);
  }
  out.add(std::move(edit));
}

void append_with_add(Ref node, const Facts& facts, Proposals& out) {
  if (!is_plain_assignment(node) || !node[0].is(Kind::Index) || !facts.can_name(Builtin::Add))
    return;
  const Ref list = node[0][0];
  const Ref key = node[0][1];
  const bool at_end =
      key.is(Op::Add) && key[0].is(Op::Length) && same(key[0][0], list) && key[1].is(1_fx);
  if (at_end && facts.can_repeat(list) && !facts.effects(node[1]).disturbs(facts.effects(key)))
    out.add(node, perform(call(Builtin::Add, Tree(list) + node[1])));
}

void loop_for_foreach(Ref node, const Facts& facts, Proposals& out) {
  const Ref visit = call_of(node, Builtin::Foreach, facts);
  if (!visit || visit.count() != 3 || !facts.can_name(Builtin::All)) return;
  const VariableId item = out.fresh_variable();
  if (visit[2].is(Kind::Function)) {
    const Ref function = visit[2];
    if (function.count() == 2 && function[0].is(Kind::Variable) &&
        !facts.effects(function[1]).jumps)
      out.add(node, each_loop(function[0].id(), visit[1], function[1].children()));
  } else if (visit[2].is(Kind::Variable) && facts.usage(visit[2].id()).writes == 1) {
    out.add(node, each_loop(item, visit[1], perform(call(visit[2], variable(item)))));
  }
}

// `for i=1,#l do ... l[i] ... end` and `for i,v in ipairs(l)`, where i is not needed, are all(l).
void walk_with_all(Ref node, const Facts& facts, Proposals& out) {
  const Ref walk = facts.walked_by(node);
  const bool counted =
      node.is(Kind::For) && node.count() == 4 && node[1].is(1_fx) && node[2].is(Op::Length);
  if ((!counted && !(walk && node.targets() == 2)) || !facts.can_name(Builtin::All)) return;
  const Ref list = counted ? node[2][0] : walk[1];
  const Value held = facts.value(list);
  if (!held.only(type::kTable) || !facts.is_dense_list(held.tables) || !facts.can_repeat(list))
    return;
  const Effects source = facts.effects(counted ? node[2] : walk);
  if (facts.effects(node.last()).disturbs(source)) return;
  const VariableId counter = node[0].id();
  if (!counted) {
    if (facts.occurrences(counter).size() == 1 && walk[0].builtin() != Builtin::All)
      out.add(node, each_loop(node[1].id(), list, node.last().children()));
    return;
  }
  for (const Ref name : facts.occurrences(counter).subspan(1)) {
    const Ref user = facts.parent(name);
    if (!user.is(Kind::Index) || !same(user[0], list) || !facts.is_read(user) ||
        facts.function_of(name) != facts.function_of(node))
      return;
  }
  out.add(node, each_loop(counter, list, rewritten(node.last().children(), [&](Ref part) {
                            return part.is(Kind::Index) && part[1].is_variable(counter)
                                       ? std::optional(variable(counter))
                                       : std::nullopt;
                          })));
}

constexpr Rule kListRules[] = {
    {"list-length",
     "write the length of a constant list",
     {Kind::Unary},
     fold_length,
     kLocal | kTidy},
    {"pack-bytes",
     "keep small numbers in a string, and read them with ord()",
     {Kind::Table},
     pack_bytes,
     kBold | kOneWay},
    {"pack-strings", "keep a list of strings in one", {Kind::Table}, pack_strings, kOneWay},
    {"rebase-list", "count a list from 0 or from 1", {Kind::Table}, rebase_list},
    {"store-by-counter",
     "fill a list by index in place of add()",
     {Kind::Perform},
     store_by_counter,
     kBold},
    {"unread-list",
     "drop a table that is filled and never read",
     {Kind::Assign, Kind::Local},
     drop_unread_list,
     kOneWay},
    {"append", "append with add()", {Kind::Assign}, append_with_add, kOneWay},
    {"foreach", "loop in place of foreach()", {Kind::Perform}, loop_for_foreach, kTidy | kOneWay},
    {"all", "walk a list with all()", {Kind::For, Kind::ForIn}, walk_with_all},
};

}  // namespace

std::span<const Rule> list_rules() { return kListRules; }

}  // namespace tcart::minify
