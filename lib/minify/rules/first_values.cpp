// Rules that let a global start with what PICO-8 gives it: nil, or the number of its glyph.

#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// Whether it gives a global its first value, and runs only once.
bool is_initialiser(Ref node, const Facts& facts) {
  if (!is_plain_assignment(node) || !node[0].is(Kind::Variable) || !facts.can_drop(node[1]))
    return false;
  const VariableId id = node[0].id();
  if (facts.is_local(id) || facts.is_pinned(id) || facts.function_of(node) != facts.root())
    return false;
  if (facts.is_unset(id) && facts.symbols.variable(id).predefined()) return false;
  return facts.holds_before(node, true, [&](int point) {
    return (facts.effects_at(point).writes & facts.bit_of(id)) != 0 ? ControlFlow::Verdict::Destroys
                                                                    : ControlFlow::Verdict::Neither;
  });
}

// Puts another variable for one, and drops the statement that is left out.
Edit renamed(VariableId id, VariableId other, Ref left_out, const Facts& facts) {
  Edit edit;
  if (left_out) edit.remove(left_out);
  for (const Ref name : facts.occurrences(id)) {
    if (!left_out || !left_out.contains(name)) edit.replace(name, variable(other));
  }
  return edit;
}

// Builtins take nil for 0, and tests take it for false.
void start_as_nil(Ref node, const Facts& facts, Proposals& out) {
  const Value value = facts.value(node.last());
  if ((!value.only(type::kFalsy) && value.constant() != 0_fx) || !is_initialiser(node, facts))
    return;
  const DemandedBits demand = facts.demands().of_variable(node[0].id());
  // The old name may be a builtin's, which does not start as nil.
  if (value.types == type::kNil ||
      demand.only(value.is_number() ? DemandedBits::kArgument
                                    : DemandedBits::kTruth | DemandedBits::kArgument))
    out.add(renamed(node[0].id(), out.fresh_variable(), node, facts));
}

void start_as_glyph(Ref node, const Facts& facts, Proposals& out) {
  const auto first = facts.value(node.last()).constant();
  if (!first || !is_initialiser(node, facts) || facts.is_unset(node[0].id())) return;
  for (VariableId glyph = 0; glyph < facts.symbols.variable_count(); ++glyph) {
    const auto start = facts.symbols.variable(glyph).constant;
    if (!start || !facts.demand(node[1]).same_to_it(*start, *first) ||
        !facts.occurrences(glyph).empty() || facts.is_pinned(glyph))
      continue;
    Edit edit = renamed(node[0].id(), glyph, node, facts);
    for (const Ref other : facts.root().nodes()) {
      if (other.is(*start) && other->form != 0 && !node.contains(other))
        edit.replace(other, number(*start));
    }
    out.add(std::move(edit));
  }
}

// The reverse, since other rules want to see the value, and on X a glyph weighs two.
void spell_first_value(Ref node, const Facts& facts, Proposals& out) {
  const VariableId id = node.id();
  const auto first = facts.symbols.variable(id).constant;
  if (!first || facts.occurrences(id)[0] != node || !facts.is_unset(id) || facts.is_pinned(id))
    return;
  const VariableId plain = out.fresh_variable();
  out.add(
      renamed(id, plain, {}, facts)
          .insert(facts.root(), facts.root().begin() + 1, assign(variable(plain), number(*first))));
}

constexpr Rule kFirstValueRules[] = {
    {"initialiser", "let a variable start as nil", {Kind::Assign}, start_as_nil, kOneWay},
    {"glyph-variable",
     "name a variable with the glyph that starts at its value",
     {Kind::Assign},
     start_as_glyph,
     kLate | kOneWay},
    {"plain-variable",
     "give a glyph's variable a plain name and a first value",
     {Kind::Variable},
     spell_first_value,
     kTidy | kEarly | kOneWay},
};

}  // namespace

std::span<const Rule> first_value_rules() { return kFirstValueRules; }

}  // namespace tcart::minify
