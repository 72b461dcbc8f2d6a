// Inlining for carts with metamethods, where any operator or field may run code. These rules keep
// the order in which everything is worked out, and so need to know nothing of effects.

#include <algorithm>

#include "minify/rules/rule.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// No other code can change it, and reading it runs none.
bool is_inert(Ref part, const Facts& facts) {
  if (!part.is(Kind::Variable))
    return part.is_leaf() && !part.is(Kind::Vararg) && !part.is(Kind::Table);
  const Usage& usage = facts.usage(part.id());
  if (facts.is_local(part.id())) return !usage.captured || usage.writes == 1;
  // A function that is defined once, and called here. If it is not defined yet, the call fails.
  const Ref user = facts.parent(part);
  return !facts.symbols.uses_env && user.is(Kind::Call) && user[0] == part && usage.writes == 1 &&
         facts.runs_once(facts.parent(usage.definition)) &&
         !facts.symbols.variable(part.id()).predefined();
}

// Whether a statement is sure to come to a part of it once, with only inert things before.
bool comes_first(Ref part, Ref statement, const Facts& facts) {
  if (statement.is(Kind::While) || statement.is(Kind::Repeat)) return false;
  for (; part != statement; part = facts.parent(part)) {
    const Ref user = facts.parent(part);
    if (user.is(Kind::Block) || user.is(Kind::Function) ||
        (part != user[0] && (user.is(Op::And) || user.is(Op::Or) || user.is(Kind::Method))))
      return false;
    for (const Ref earlier : Ref::Siblings(user.begin() + 1, part.begin())) {
      const Role role = facts.role(earlier);
      const bool is_named =
          earlier.is(Kind::Variable) && role != Role::Read && role != Role::Update;
      const bool is_placed = earlier.is(Kind::Index) && role == Role::Write &&
                             is_inert(earlier[0], facts) && is_inert(earlier[1], facts);
      if (!is_named && !is_placed && !is_inert(earlier, facts)) return false;
    }
  }
  return true;
}

// Lua reads a local that is an operand only when it comes to the operator.
bool may_be_read_late(Ref value, const Facts& facts) {
  return value.is(Kind::Variable) && facts.is_local(value.id()) && !is_inert(value, facts);
}

void inline_next_use(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.symbols.opaque() || !sets_variable(node) || facts.is_pinned(node[0].id())) return;
  const std::span<const Ref> names = facts.occurrences(node[0].id());
  const Ref next = facts.next(node);
  if (names.size() == 2 && next && next.contains(names[1]) && facts.is_read(names[1]) &&
      comes_first(names[1], next, facts) && !may_be_read_late(node[1], facts))
    out.add(Edit().remove(node).replace(names[1], single(node[1])));
}

// The top level and the callbacks never run inside themselves, so one copy of a local serves.
void make_outer_local_global(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.symbols.opaque() || facts.symbols.uses_env ||
      !facts.is_outermost(facts.function_of(node)))
    return;
  for (const Ref name : node.children(0, node.targets())) {
    if (facts.is_pinned(name.id()) || facts.symbols.variable(name.id()).predefined() ||
        (facts.usage(name.id()).captured && !facts.runs_once(node)))
      return;
    // Lua may read a local later than it would a global, when a call has changed it.
    for (const Ref other : facts.occurrences(name.id())) {
      if (!facts.is_read(other) && facts.function_of(other) != facts.function_of(node)) return;
    }
  }
  Tree parts = node.children();
  if (!node[node.targets()]) parts += leaf(Kind::Nil);
  out.add(node, branch({.kind = Kind::Assign, .value = node.targets()}, parts));
}

// A function with one call, where that is a statement or the first thing that one works out.
void expand_only_call(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.symbols.opaque() || facts.symbols.uses_env || !sets_variable(node) ||
      !node[1].is(Kind::Function) || !facts.runs_once(node))
    return;
  const VariableId id = node[0].id();
  const std::span<const Ref> names = facts.occurrences(id);
  if (names.size() != 2 || facts.is_pinned(id) || facts.symbols.variable(id).predefined()) return;
  const Ref name = names[names[0] == node[0] ? 1 : 0];
  const Ref call = facts.parent(name);
  const Ref function = node[1];
  if (!call.is(Kind::Call) || call[0] != name || node.contains(call) ||
      has_kind(function, Kind::Vararg) || has_kind(function, Kind::Label) ||
      !is_in_scope_at(function, call, facts))
    return;

  const Ref statement = facts.statement_of(call);
  const Ref last = function.last().last();
  const bool gives = !facts.parent(call).is(Kind::Perform);
  for (const Ref part : function.nodes()) {
    if (part.is(Kind::Return) && facts.function_of(part) == function && !(gives && part == last))
      return;
  }
  if (gives && (!last.is(Kind::Return) || last.count() != 1 || may_be_read_late(last[0], facts) ||
                !comes_first(call, statement, facts)))
    return;
  const int parameters = function.count() - 1;
  if (parameters == 0 && call[1]) return;
  for (const Ref later : rest_after(statement, facts)) {
    if (later.is(Kind::Label)) return;
  }

  Tree code;
  if (parameters > 0) {
    code = branch({.kind = Kind::Local, .value = parameters},
                  Tree(function.children(0, parameters)) + call.children(1));
  }
  code += Ref::Siblings(function.last().begin() + 1, gives ? last.begin() : function.end());
  Edit edit;
  edit.remove(node);
  if (!gives) return out.add(edit.replace(statement, std::move(code)));
  if (!code.empty()) edit.insert(facts.parent(statement), statement.begin(), std::move(code));
  out.add(edit.replace(call, last[0]));
}

constexpr Rule kBlindInliningRules[] = {
    {"expand-call",
     "put a function's body where it is called, in a cart with metamethods",
     {Kind::Assign, Kind::Local},
     expand_only_call,
     kBlind | kBold | kOneWay},
    {"inline-next",
     "put a value where it is the next thing needed",
     {Kind::Assign, Kind::Local},
     inline_next_use,
     kBlind | kOneWay | kFollowsUp},
    {"outer-global",
     "drop `local` at the top level or in a callback",
     {Kind::Local},
     make_outer_local_global,
     kBlind | kOneWay | kFollowsUp},
};

}  // namespace

std::span<const Rule> blind_inlining_rules() { return kBlindInliningRules; }

}  // namespace tcart::minify
