// Rules that work out a repeated expression once.

#include <algorithm>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

bool is_shareable(Ref node, const Facts& facts) {
  return facts.is_read(node) && !node.spreads() && !node->kept &&
         !facts.parent(node).is(Kind::Perform);
}

// Every copy of `node` that follows it within `region`, itself included.
std::vector<Ref> copies_after(Ref node, Ref region, const Facts& facts) {
  std::vector<Ref> copies;
  for (const Node* at = node.begin(); at < region.end(); ++at) {
    if (at->size == node->size && at->value == node->value && same(node, Ref(at)) &&
        is_shareable(Ref(at), facts))
      copies.emplace_back(at);
  }
  return copies;
}

void propose_variable(Ref place, const std::vector<Ref>& copies, const Facts& facts,
                      Proposals& out) {
  out.release_ids();
  const Tree name = variable(out.fresh_variable());
  Edit edit;
  edit.insert(facts.parent(place), place.begin(), assign(name, copies.front()));
  for (const Ref copy : copies) edit.replace(copy, name);
  out.add(std::move(edit));
}

// Whether `uses` copies could pay for a variable.
bool may_pay(Ref node, size_t uses, const Facts& facts) {
  constexpr int kBracketsLength = 2;
  const int length = measure(node, facts.symbols);
  return uses > 1 &&
         static_cast<int>(uses) * (length - 1 + (node.is(Kind::Binary) ? kBracketsLength : 0)) >=
             length;
}

// A constant is set at the top level, anywhere before its first use.
void share_constant(Ref node, const Facts& facts, Proposals& out) {
  if (node->form != 0 || !is_shareable(node, facts) ||
      (node.is(Kind::Number) && number_length(node.number()) < 2))
    return;
  for (const Node* at = facts.root().begin(); at < node.begin(); ++at) {
    if (same_node(Ref(at), node) && !at->kept) return;
  }
  const std::vector<Ref> copies = copies_after(node, facts.root(), facts);
  if (!may_pay(node, copies.size(), facts)) return;
  propose_variable(facts.root()[0], copies, facts, out);
  Ref last;
  for (const Ref place : facts.root().children()) {
    last = place;
    if (place.contains(node) || facts.effects(place).jumps) break;
  }
  if (last != facts.root()[0]) propose_variable(last, copies, facts, out);
}

void share_expression(Ref node, const Facts& facts, Proposals& out) {
  if (!is_shareable(node, facts) || !facts.can_repeat(node) || !facts.allows_temporary(node))
    return;
  constexpr uint32_t kLargest = 120;
  constexpr size_t kMostCopies = 40;
  if (node->size > kLargest) return;
  std::vector<Ref> copies = copies_after(node, facts.function_of(node), facts);
  copies.resize(std::min(copies.size(), kMostCopies));
  if (!may_pay(node, copies.size(), facts)) return;
  const Effects& effects = facts.effects(node);
  size_t most = 1;
  for (Ref place = facts.statement_of(node);
       place && facts.function_of(place) == facts.function_of(node);
       place = facts.statement_of(facts.parent(place))) {
    const Stretch first = facts.stretch(place, true, node);
    if (!first.valid || first.effects.disturbs(effects) || !is_in_scope_at(node, place, facts))
      break;
    if (!first.straight && !facts.cannot_fail(node)) break;
    std::vector<Ref> reached;
    for (const Ref copy : copies) {
      if (!facts.parent(place).contains(copy)) break;
      const Stretch between = facts.stretch(place, true, copy);
      if (between.valid && !between.effects.disturbs(effects)) reached.push_back(copy);
    }
    if (reached.size() > most) propose_variable(place, reached, facts, out);
    most = std::max(most, reached.size());
    if (most == copies.size()) break;
  }
}

// A variable already holds the value.
void reuse_value(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || facts.is_pinned(node[0].id())) return;
  const Ref value = node[1];
  if (!facts.can_repeat(value) || facts.touches(value, node[0].id()) ||
      measure(value, facts.symbols) < 2)
    return;
  Effects needed = facts.effects(value);
  needed.reads |= facts.bit_of(node[0].id());
  // A constant that is set once before anything else runs holds everywhere.
  const Effects before = facts.effects(
      Ref::Siblings(facts.root().begin() + 1,
                    facts.parent(node) == facts.root() ? node.begin() : facts.root().begin() + 1));
  const bool everywhere =
      facts.parent(node) == facts.root() && facts.effects(value).depends_on_nothing() &&
      !facts.is_local(node[0].id()) && facts.usage(node[0].id()).writes == 1 && !before.jumps;
  Edit edit;
  for (const Ref copy : copies_after(value, facts.parent(node), facts)) {
    if (copy == value) continue;
    const Stretch between = everywhere ? Stretch{} : facts.stretch(node, false, copy);
    if (between.valid && !between.effects.disturbs(needed)) edit.replace(copy, node[0]);
  }
  out.add(std::move(edit));
}

// In `p.x=e f(p.x)`, a variable can carry the value.
void forward_field(Ref node, const Facts& facts, Proposals& out) {
  if (!is_plain_assignment(node) || !node[0].is(Kind::Index) || !facts.can_repeat(node[0])) return;
  const Ref target = node[0];
  const Ref value = node[1];
  if (!value.is_leaf() || !facts.can_repeat(value) ||
      (facts.may_inherit(target) && facts.value(value).may_be(type::kNil)) ||
      facts.own_effects(node).disturbs(facts.effects(target)))
    return;
  Effects needed = facts.effects(target);
  needed |= facts.effects(value);
  needed.table_reads |= facts.own_effects(node).table_writes;
  Edit edit;
  for (const Ref copy : copies_after(target, facts.parent(node), facts)) {
    const Stretch between = facts.stretch(node, false, copy);
    if (between.valid && !between.effects.disturbs(needed)) edit.replace(copy, value);
  }
  out.add(std::move(edit));
}

constexpr Rule kSharingRules[] = {
    {"share-constant",
     "keep a repeated constant in a variable",
     {Kind::Number, Kind::String},
     share_constant},
    {"share-expression",
     "keep a repeated value in a variable",
     {Kind::Unary, Kind::Binary, Kind::Index, Kind::Call},
     share_expression,
     kContained},
    {"reuse-value",
     "use the variable that already holds a value",
     {Kind::Assign, Kind::Local},
     reuse_value,
     kContained},
    {"forward-field",
     "use what was just stored in place of reading it back",
     {Kind::Assign},
     forward_field,
     kFollowsUp},
};

}  // namespace

std::span<const Rule> sharing_rules() { return kSharingRules; }

}  // namespace tcart::minify
