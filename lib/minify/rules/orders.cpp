// Rules about the order of fields and parameters, which decides what can be worked out in place.

#include "minify/rules/rule.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

void swap_fields(Ref node, const Facts& facts, Proposals& out) {
  const Ref next = facts.next(node);
  if (!next.is(Kind::Entry) || !node[0].is(Kind::Key) || !next[0].is(Kind::Key) ||
      same(node[0], next[0]) || facts.is_listed(facts.parent(node)) || !facts.commute(node, next))
    return;
  // Only a value with an effect has to wait its turn.
  if (!facts.can_drop(node) || !facts.can_drop(next)) out.add(Edit(node, next).replace(next, node));
}

// The calls of a function that is only ever called by its one name, with plain arguments.
std::optional<std::vector<Ref>> plain_calls_of(Ref definition, const Facts& facts) {
  if (!sets_variable(definition) || only_assignment(definition[0].id(), facts) != definition ||
      has_kind(definition[1], Kind::Vararg))
    return {};
  std::vector<Ref> calls;
  for (const Ref name : facts.occurrences(definition[0].id())) {
    const Ref call = facts.parent(name);
    if (name == definition[0]) continue;
    if (!call.is(Kind::Call) || call[0] != name || call.last().spreads() ||
        call.count() > definition[1].count())
      return {};
    calls.push_back(call);
  }
  return calls;
}

// An argument that ends up last is left out if nil would do for it.
void move_parameter_last(Ref node, const Facts& facts, Proposals& out) {
  const int count = node.count() - 1;
  const auto calls = count > 0 ? plain_calls_of(facts.parent(node), facts) : std::nullopt;
  for (int place = 0; calls && place < count; ++place) {
    const DemandedBits demand = facts.demands().of_variable(node[place].id());
    const auto is_spare = [&](Ref argument) {
      const Value& value = facts.value(argument);
      return facts.can_drop(argument) &&
             (value.only(type::kNil) ||
              (value.only(type::kFalsy) && demand.only(DemandedBits::kTruth)) ||
              (value.constant() == 0_fx && demand.only(DemandedBits::kArgument)));
    };
    Edit edit;
    bool can_move = true;
    bool has_point = false;
    for (const Ref call : *calls) {
      const Ref argument = call[place + 1];
      if (!argument) continue;
      const bool spare = is_spare(argument);
      const Effects later = facts.effects(call.children(place + 2));
      can_move &=
          spare || (call.count() == node.count() && facts.effects(argument).commutes_with(later));
      has_point |= spare || (argument != call.last() && !facts.can_drop(call.last()));
      edit.remove(argument);
      if (!spare) edit.insert(call, call.end(), single(argument));
    }
    if (can_move && has_point)
      out.add(edit.remove(node[place]).insert(node, node.last().begin(), node[place]));
  }
}

// A field that can only hold one named function is that name.
void call_by_name(Ref node, const Facts& facts, Proposals& out) {
  const bool is_method = node.is(Kind::Method);
  if (!is_method && (!node[0].is(Kind::Index) || !facts.can_drop(node[0]))) return;
  const Ref function = facts.only_function(facts.callee(node));
  const Ref definition = function ? facts.parent(function) : Ref();
  if (!sets_variable(definition) || only_assignment(definition[0].id(), facts) != definition ||
      !facts.runs_once(definition) || !facts.is_visible(definition[0].id(), node))
    return;
  if (!is_method) return out.add(node[0], definition[0]);
  out.add(node, call(definition[0], single(node[0]) + node.children(2), node.results()));
}

constexpr Rule kOrderRules[] = {
    {"swap-fields", "set a table's fields in another order", {Kind::Entry}, swap_fields},
    {"parameter-last",
     "move a parameter to the end, where a call can leave it out",
     {Kind::Function},
     move_parameter_last},
    {"call-by-name",
     "call a function by its name in place of through a table",
     {Kind::Call, Kind::Method},
     call_by_name,
     kTidy | kOneWay},
};

}  // namespace

std::span<const Rule> order_rules() { return kOrderRules; }

}  // namespace tcart::minify
