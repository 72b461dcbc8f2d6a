// Rules about reading the buttons.

#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// `if(btn(k))x+=c`, or the same with btnp() or `-=`.
struct ButtonStep {
  Builtin reader;
  int button;
  Ref step;
};

std::optional<ButtonStep> as_button_step(Ref node, const Facts& facts) {
  constexpr Fix kLastButton = 5_fx;
  if (!node.is(Kind::If) || node[2] || node[1].count() != 1 || has_forced_test(node)) return {};
  const Ref test = node[0];
  const Ref step = node[1][0];
  const bool held = facts.calls(test, Builtin::Btn);
  if ((!held && !facts.calls(test, Builtin::Btnp)) || test.count() != 2 || !is_step(step))
    return {};
  const auto button = literal(test[1]);
  if (!button || *button != flr(*button) || *button < 0_fx || *button > kLastButton) return {};
  // The step will be made, by 0, while the button is up too.
  for (const Ref side : step.children()) {
    if (!facts.is_number(side) || !facts.cannot_fail(side)) return {};
  }
  const Ref target = step[0];
  if (!facts.can_drop(step[1]) || facts.may_inherit(target) ||
      !facts.effects(target.children()).changes_nothing())
    return {};
  return ButtonStep{held ? Builtin::Btn : Builtin::Btnp, button->floor(), step};
}

Tree step_by_bit(const ButtonStep& found, const Tree& buttons) {
  const Tree shifted =
      found.button == 0 ? buttons : binary(Op::FloorDivide, buttons, number(1 << found.button));
  const Tree bit = binary(Op::Modulo, shifted, number(2));
  return compound(found.step.op(), found.step[0], combined(Op::Multiply, bit, found.step[1]));
}

// With no argument, btn() gives a bit for each button.
void step_by_bits(Ref node, const Facts& facts, Proposals& out) {
  const auto first = as_button_step(node, facts);
  if (!first || !facts.can_name(first->reader)) return;
  const Tree buttons = call(first->reader, {});
  out.add(node, step_by_bit(*first, buttons));
  if (!facts.allows_temporary(node)) return;

  const Tree name = variable(out.fresh_variable());
  Edit shared(node, assign(name, buttons) + step_by_bit(*first, name));
  for (const Ref later : rest_after(node, facts)) {
    const auto next = as_button_step(later, facts);
    if (next && next->reader == first->reader) {
      shared.replace(later, step_by_bit(*next, name));
    } else if (later.is(Kind::Label) || facts.effects(later).disturbs(facts.effects(node[0]))) {
      break;
    }
  }
  if (shared.changes().size() > 1) out.add(std::move(shared));
}

constexpr Rule kButtonRules[] = {
    {"button-bits",
     "step by a bit of btn() in place of testing it",
     {Kind::If},
     step_by_bits,
     kBold | kFirst},
};

}  // namespace

std::span<const Rule> button_rules() { return kButtonRules; }

}  // namespace tcart::minify
