// Rules that remove variables and assignments.

#include <algorithm>
#include <numeric>

#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// One copy serves every run of the declaration.
void make_global(Ref node, const Facts& facts, Proposals& out) {
  const Ref function = facts.function_of(node);
  for (const Ref name : node.children(0, node.targets())) {
    if (facts.is_pinned(name.id()) || (facts.usage(name.id()).captured && !facts.runs_once(node)))
      return;
    for (const Ref use : facts.occurrences(name.id())) {
      if (facts.may_be_read_late(use)) return;
    }
    if (!facts.is_reentrant(function)) continue;
    for (int point = 0; point < std::ssize(facts.points()); ++point) {
      const bool needed = facts.live_out_of(point, name.id()) || facts.live_into(point, name.id());
      if (needed && facts.effects_at(point).calls != 0) return;
    }
  }
  Tree parts = node.children();
  if (!node[node.targets()]) parts += leaf(Kind::Nil);
  out.add(node, branch({.kind = Kind::Assign, .value = node.targets()}, parts));
}

void drop_dead_store(Ref node, const Facts& facts, Proposals& out) {
  if (!node[0].is(Kind::Variable) || (!node.is(Kind::Compound) && node.targets() != 1) ||
      node.count() > 2)
    return;
  const VariableId id = node[0].id();
  const bool unread = facts.usage(id).reads == 0 && !facts.is_pinned(id);
  if (!unread && facts.live_after(node, id)) return;
  if (node.is(Kind::Local) && facts.occurrences(id).size() > 1) return;
  if (const auto rest = node[1] ? side_effects_of(node[1], facts) : Tree()) out.add(node, *rest);
}

// It is read only to work out its own next value.
void drop_unused_variable(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || facts.is_pinned(node[0].id()) ||
      facts.occurrences(node[0].id())[0] != node[0])
    return;
  Edit edit;
  Ref previous;
  for (const Ref name : facts.occurrences(node[0].id())) {
    const Ref statement = facts.statement_of(name);
    if (!(sets_variable(statement) || statement.is(Kind::Compound)) ||
        !statement[0].is_variable(name.id()))
      return;
    if (has_kind(statement, Kind::Function)) return;
    if (std::exchange(previous, statement) == statement) continue;
    const auto rest = side_effects_of(statement[1], facts);
    if (!rest || (!rest->empty() && mentions(statement[1], name.id()))) return;
    edit.replace(statement, *rest);
  }
  out.add(std::move(edit));
}

// The reads that an assignment reaches, if it is the only one to reach them and they all follow it
// in its block.
std::optional<std::vector<Ref>> reads_reached(Ref assignment, const Facts& facts) {
  const VariableId id = assignment[0].id();
  const Ref holder = facts.parent(assignment);
  std::vector<Ref> reads;
  if (only_assignment(id, facts)) {
    for (const Ref name : facts.occurrences(id)) {
      if (name == assignment[0]) continue;
      if (name.begin() < assignment.end() || !holder.contains(name)) return {};
      reads.push_back(name);
    }
    return reads;
  }
  if (facts.is_untracked(id) || assignment.is(Kind::Local)) return {};
  for (const Ref statement : rest_after(assignment, facts)) {
    if (!facts.live_before(statement, id)) return reads;
    const Effects& effects = facts.effects(statement);
    if (effects.jumps) return {};
    if (((effects.reads | effects.writes) & facts.bit_of(id)) == 0) continue;
    const bool overwrites = (statement.is(Kind::Assign) || statement.is(Kind::Compound)) &&
                            facts.overwrites(facts.point_of(statement), id);
    for (const Ref part : statement.nodes()) {
      if (facts.touches_unnamed(part, id)) return {};
      if (!part.is_variable(id)) continue;
      if (facts.role(part) != Role::Read && !overwrites) return {};
      if (facts.role(part) != Role::Write) reads.push_back(part);
    }
    if (overwrites) return reads;
  }
  return facts.live_after(holder.last(), id) ? std::nullopt : std::optional(reads);
}

// Whether `value`, assigned by `assignment`, could as well be worked out where `read` is.
bool can_delay(Ref assignment, Ref read, bool once, const Facts& facts) {
  const Effects& effects = facts.effects(assignment[1]);
  const Stretch between = facts.stretch(assignment, false, read);
  // A recursive call can make the same assignment again.
  if (!between.valid || (between.effects.writes & facts.bit_of(read.id())) != 0) return false;
  if (effects.repeatable()) return !between.effects.disturbs(effects);
  if (!once || !between.straight || !between.effects.commutes_with(effects)) return false;
  // Lua reads a local that is an operand only when it comes to the operator.
  return (effects.writes & facts.effects_at(facts.point_of(read)).reads) == 0;
}

void propose_substitution(Ref node, size_t least, size_t most, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || facts.is_pinned(node[0].id()) || node[1].is(Kind::Function)) return;
  const auto reads = reads_reached(node, facts);
  if (!reads || reads->size() < least || reads->size() > most) return;
  for (const Ref read : *reads) {
    if (!can_delay(node, read, reads->size() == 1, facts)) return;
  }
  const VariableId id = node[0].id();
  Edit edit;
  edit.remove(node);
  for (const Ref read : *reads) {
    const Ref user = facts.parent(read);
    if (facts.role(read) == Role::Update) {
      edit.replace(
          user, assign(read, binary(user.op(), node[1], substituted(only(user[1]), id, node[1]))));
      break;
    }
    edit.replace(read, node[1]);
  }
  out.add(std::move(edit));
}

void inline_single_use(Ref node, const Facts& facts, Proposals& out) {
  propose_substitution(node, 1, 1, facts, out);
}
void inline_every_use(Ref node, const Facts& facts, Proposals& out) {
  propose_substitution(node, 2, 16, facts, out);
}

// Gives a name of its own to a run of a variable's life that has nothing to do with the rest.
void split_variable(Ref node, const Facts& facts, Proposals& out) {
  if (!node.is(Kind::Variable) || facts.role(node) != Role::Write) return;
  const VariableId id = node.id();
  if (facts.is_untracked(id) || (facts.usage(id).writes < 2 && !facts.is_unset(id)) ||
      !facts.allows_temporary(node))
    return;
  // Each point has two ends: 2p is the way in, and 2p+1 the way out.
  const int count = static_cast<int>(facts.points().size());
  std::vector<int> leaders(2 * count);
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader = [&](int end) {
    while (leaders[end] != end) end = leaders[end] = leaders[leaders[end]];
    return end;
  };
  for (int point = 0; point < count; ++point) {
    const ControlFlow::Point& here = facts.points()[point];
    const bool updates = here.node.is(Kind::Compound) && here.node[0].is_variable(id);
    if (updates || (facts.live_out_of(point, id) && !facts.overwrites(point, id)))
      leaders[leader(2 * point)] = leader(2 * point + 1);
    for (const int next : here.next) {
      if (next >= 0 && facts.live_into(next, id)) leaders[leader(2 * point + 1)] = leader(2 * next);
    }
  }
  const int web = leader(2 * facts.point_of(node) + 1);
  for (int point = 0; point < count; ++point) {
    if (leader(2 * point) != web && leader(2 * point + 1) != web) continue;
    const ControlFlow::Point& here = facts.points()[point];
    const bool entry = here.node == facts.root() || facts.parent(here.node).is(Kind::Function);
    const bool declares =
        here.node.is(Kind::Block) && facts.overwrites(point, id) && leader(2 * point + 1) == web;
    // What fails in a coroutine leaves the variable to whatever resumed it.
    const bool may_leave = here.node->barrier;
    if (here.is_exit || may_leave || entry || declares || facts.callees_touch(point, id)) return;
  }
  const VariableId separate = out.fresh_variable();
  Edit edit;
  for (const Ref name : facts.occurrences(id)) {
    if (leader(2 * facts.point_of(name) + (facts.is_read(name) ? 0 : 1)) != web) continue;
    if (facts.role(name) == Role::Declare || (facts.role(name) == Role::Write && name < node))
      return;
    edit.replace(name, variable(separate));
  }
  if (edit.changes().size() < facts.occurrences(id).size()) out.add(std::move(edit));
}

// Whether two variables are ever needed at once, other than as copies of each other.
bool interfere(VariableId a, VariableId b, const Facts& facts) {
  for (const auto& [written, other] : {std::pair(a, b), std::pair(b, a)}) {
    for (const Ref name : facts.occurrences(written)) {
      if (facts.is_read(name)) continue;
      const Ref statement = facts.parent(name);
      // A loop sets its variables at each turn.
      const int point = facts.point_of(statement.is_loop() ? statement.last() : name);
      if (sets_variable(statement) && statement[1].is_variable(other)) continue;
      if (facts.live_out_of(point, other) || facts.overwrites(point, other)) return true;
    }
  }
  return false;
}

// In `y=x+1`, y can take over x if x is done with, which leaves `x+=1`.
void reuse_variable(Ref node, const Facts& facts, Proposals& out) {
  if (!is_plain_assignment(node) || !node[0].is(Kind::Variable)) return;
  const Ref value = node[1];
  const Ref source = value.is(Kind::Binary) ? value[0] : value;
  if (!source.is(Kind::Variable) || source.id() == node[0].id()) return;
  if (source != value && !syntax::has_compound_form(value.op())) return;
  const VariableId from = node[0].id();
  const VariableId to = source.id();
  if (facts.is_untracked(from) || facts.is_untracked(to) || facts.is_local(from) ||
      facts.is_unset(from))
    return;
  if (facts.is_local(to)) {
    const Ref body = facts.parent(facts.usage(to).declaration).last();
    if (!body.is(Kind::Block) || !body[0] || facts.live_before(body[0], from) ||
        facts.is_reentrant(facts.function_of(node)))
      return;
    for (const Ref name : facts.occurrences(from)) {
      if (!body.contains(name) || facts.function_of(name) != facts.function_of(node)) return;
    }
  }
  if (interfere(from, to, facts)) return;
  Edit edit(node, source == value
                      ? Tree()
                      : compound(value.op(), source, substituted(only(value[1]), from, source)));
  for (const Ref name : facts.occurrences(from)) {
    if (!node.contains(name)) edit.replace(name, source);
  }
  out.add(std::move(edit));
}

constexpr Rule kVariableRules[] = {
    {"global", "drop `local`", {Kind::Local}, make_global, kTidy | kTogether | kFollowsUp},
    {"dead-store",
     "drop an assignment that is never read",
     {Kind::Assign, Kind::Compound, Kind::Local},
     drop_dead_store,
     kTidy | kTogether | kFollowsUp | kOneWay},
    {"unused-variable",
     "drop a variable that only feeds itself",
     {Kind::Assign, Kind::Local},
     drop_unused_variable,
     kTidy | kTogether | kOneWay},
    {"split-variable",
     "tell apart the unrelated uses of a name",
     {Kind::Variable},
     split_variable,
     kTidy | kTogether | kEarly},
    {"inline",
     "put a value where it is used",
     {Kind::Assign, Kind::Local},
     inline_single_use,
     kFollowsUp | kContained},
    {"inline-all",
     "put a value in each place where it is used",
     {Kind::Assign, Kind::Local},
     inline_every_use,
     kBold | kEarly | kContained},
    {"reuse-variable",
     "carry on in a variable that is done with",
     {Kind::Assign},
     reuse_variable,
     kFollowsUp},
};

}  // namespace

std::span<const Rule> variable_rules() { return kVariableRules; }

}  // namespace tcart::minify
