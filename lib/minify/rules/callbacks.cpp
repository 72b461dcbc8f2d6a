// Rules that leave a cart with one callback.

#include "minify/rules/callbacks.h"

#include <algorithm>

#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// Whether the top level always runs to its last statement, if it ends at all.
bool runs_through(const Facts& facts) {
  for (const Ref part : facts.root().nodes()) {
    if (part.is(Kind::Return) && facts.function_of(part) == facts.root()) return false;
    if (part.is(Kind::Goto) && facts.function_of(part) == facts.root() &&
        facts.label(part.id()) > part)
      return false;
  }
  return true;
}

void call_init(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || facts.parent(node) != facts.root() || !node[1].is(Kind::Function))
    return;
  const VariableId id = node[0].id();
  const VariableInfo& info = facts.symbols.variable(id);
  if (!info.callback || info.name != "_init" || facts.usage(id).writes != 1 || !runs_through(facts))
    return;
  const Tree name = variable(out.fresh_variable());
  Edit edit;
  for (const Ref use : facts.occurrences(id)) edit.replace(use, name);
  out.add(edit.insert(facts.root(), facts.root().end(), perform(call(name, {}))));
}

// While a cart keeps its pace, PICO-8 calls _update and then _draw once a frame.
void merge_callbacks(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || !facts.symbols.variable(node[0].id()).callback) return;
  const Callback draw = find_callback("_draw", facts);
  const Callback slow = find_callback("_update", facts);
  const Callback fast = find_callback("_update60", facts);
  if (!draw.is_plain() || !slow.is_plain() || !fast.is_plain() || (slow.named && fast.named) ||
      facts.names(Builtin::SetFps))
    return;
  const Ref update = fast.named ? fast.definition : slow.definition;
  if (node != update || (fast.named && !draw.named) || !runs_through(facts)) return;
  // Drawing in _update shows as it happens if the cart flips, where _draw holds the frame.
  Edit edit;
  Tree calls;
  for (const Ref definition : {update, draw.definition}) {
    if (!definition) continue;
    if (may_pass_time(definition[1], facts)) return;
    const Tree name = variable(out.fresh_variable());
    edit.replace(definition[0], name);
    calls += perform(call(name, {}));
  }
  const VariableId merged = facts.symbols.callback(fast.named ? "_update60" : "_draw");
  out.add(
      edit.insert(facts.root(), facts.root().end(), assign(variable(merged), function({}, calls))));
}

// The body of `while true do ... yield() end`, if that loop ends the function and has its only
// yield.
Ref endless_loop_of(Ref function, const Facts& facts) {
  const Ref loop = function.last().last();
  if (function.count() != 1 || !loop.is(Kind::While) ||
      !(loop[0].is(Kind::True) || loop[0].is(Kind::Number)))
    return {};
  const Ref pause = loop[1].last();
  if (!call_of(pause, Builtin::Yield, facts) || pause[0].count() != 1 ||
      has_kind(function.last(), Kind::Function))
    return {};
  const Effects turn = facts.effects(Ref::Siblings(loop[1].begin() + 1, pause.begin()));
  const Effects start = facts.effects(Ref::Siblings(function.last().begin() + 1, loop.begin()));
  if (turn.jumps || turn.barrier || turn.calls == ~Sites{0} || start.jumps ||
      !start.depends_on_nothing() || start.changes != State::None)
    return {};
  for (const Ref statement : Ref::Siblings(function.last().begin() + 1, loop.begin())) {
    if (!statement.is(Kind::Local)) return {};
  }
  return loop;
}

// A coroutine that yields only at the end of its loop is that loop's body, run once a resume.
void unwind_coroutine(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || !facts.calls(node[1], Builtin::Cocreate) || node[1].count() != 2 ||
      !facts.runs_once(node))
    return;
  const VariableId thread = node[0].id();
  const std::span<const Ref> uses = facts.occurrences(thread);
  if (uses.size() != 2 || facts.is_pinned(thread) || facts.usage(thread).writes != 1) return;
  const Ref resume = facts.statement_of(uses[uses[0] == node[0] ? 1 : 0]);
  const Ref source = node[1][1];
  if (!call_of(resume, Builtin::Coresume, facts) || resume[0].count() != 2 ||
      !resume[0][1].is_variable(thread))
    return;
  const bool named = source.is(Kind::Variable) && facts.occurrences(source.id()).size() == 2 &&
                     !facts.is_pinned(source.id()) && facts.usage(source.id()).writes == 1;
  const Ref definition = named ? facts.parent(facts.usage(source.id()).definition) : Ref();
  const Ref function = named && sets_variable(definition) ? definition[1] : source;
  const Ref loop = function.is(Kind::Function) ? endless_loop_of(function, facts) : Ref();
  if (!loop || function.contains(resume) || !is_in_scope_at(function, resume, facts)) return;

  // What is not carried from one turn to the next can stay local, which is quicker.
  Tree start;
  Tree turn;
  for (const Ref local : Ref::Siblings(function.last().begin() + 1, loop.begin())) {
    bool carried = static_cast<bool>(local[local.targets()]);
    for (const Ref name : local.children(0, local.targets()))
      carried |= facts.live_before(loop, name.id());
    const Tree values = local[local.targets()] ? Tree() : leaf(Kind::Nil);
    if (carried)
      start +=
          branch({.kind = Kind::Assign, .value = local.targets()}, Tree(local.children()) + values);
    if (!carried) turn += local;
  }
  turn += Ref::Siblings(loop[1].begin() + 1, loop[1].last().begin());
  Edit edit(node, std::move(start));
  if (named) edit.remove(definition);
  out.add(edit.replace(resume, branch({.kind = Kind::Do}, block(turn))));
}

constexpr Rule kCallbackRules[] = {
    {"init", "run _init's code at the top level", {Kind::Assign}, call_init, kTidy | kOneWay},
    {"one-callback",
     "merge _update and _draw",
     {Kind::Assign},
     merge_callbacks,
     kTidy | kOneWay | kNeedsPace},
    {"coroutine",
     "run a coroutine's loop body in place of resuming it",
     {Kind::Assign, Kind::Local},
     unwind_coroutine,
     kTidy | kOneWay | kNeedsPace},
};

}  // namespace

// A coroutine switch may do anything, so then the code that it can switch to is asked.
bool may_pass_time(Ref function, const Facts& facts) {
  if (facts.summary(function).calls != ~Sites{0})
    return overlap(facts.summary(function).changes, State::Clock);
  for (const Ref part : facts.root().nodes()) {
    const bool direct = part.is_call() ? facts.builtin_called(part) && !facts.calls_unknown(part)
                                       : part.is_statement() && !part.is(Kind::ForIn);
    // What yields in each turn does not wait.
    if (direct && facts.function_of(part) != facts.root() &&
        facts.effects(part).calls != ~Sites{0} &&
        overlap(facts.own_effects(part).changes, State::Clock))
      return true;
  }
  return false;
}

Callback find_callback(std::string_view name, const Facts& facts) {
  for (VariableId id = 0; id < facts.symbols.variable_count(); ++id) {
    const VariableInfo& info = facts.symbols.variable(id);
    const std::span<const Ref> names = facts.occurrences(id);
    if (!info.callback || info.name != name || names.empty()) continue;
    const Ref statement = facts.parent(names[0]);
    const bool plain = names.size() == 1 && is_plain_assignment(statement) &&
                       statement[1].is(Kind::Function) && facts.parent(statement) == facts.root();
    return {true, plain ? statement : Ref()};
  }
  return {};
}

std::span<const Rule> callback_rules() { return kCallbackRules; }

}  // namespace tcart::minify
