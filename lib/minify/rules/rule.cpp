#include "minify/rules/rule.h"

#include <algorithm>

namespace tcart::minify {
namespace {

std::vector<const Rule*> rules_of(std::initializer_list<std::span<const Rule>> families) {
  std::vector<const Rule*> rules;
  for (const std::span<const Rule> family : families) {
    for (const Rule& rule : family) rules.push_back(&rule);
  }
  return rules;
}

}  // namespace

void Proposals::start(const Facts& facts) {
  facts_ = &facts;
  next_variable_ = reserved_ = facts.symbols.variable_count();
  next_label_ = facts.unused_label();
}

void Proposals::add(Edit edit) {
  // Only a call can stand as a statement.
  const auto spoils_statement = [&](const Edit::Change& change) {
    if (change.parent || change.head_only || change.nodes.empty()) return false;
    return facts_->parent(Ref(change.begin)).is(Kind::Perform) && !change.nodes.root().is_call();
  };
  if (!edit.empty() && !edit.touches_kept() && !edit.overlaps_itself() &&
      std::ranges::none_of(edit.changes(), spoils_statement))
    edits_.push_back(std::move(edit));
}

VariableId Proposals::fresh_variable() {
  while (next_variable_ < facts_->variable_count() &&
         !facts_->occurrences(next_variable_).empty()) {
    ++next_variable_;
  }
  return next_variable_++;
}

std::vector<const Rule*> all_rules() {
  return rules_of(
      {statement_rules(), callback_rules(),    constant_rules(),   spelling_rules(),
       variable_rules(),  first_value_rules(), object_rules(),     function_rules(),
       branch_rules(),    condition_rules(),   builtin_rules(),    operator_rules(),
       sum_rules(),       product_rules(),     sharing_rules(),    counter_rules(),
       list_rules(),      tabulation_rules(),  loop_rules(),       repetition_rules(),
       drawing_rules(),   chain_rules(),       camera_rules(),     setting_rules(),
       palette_rules(),   poke_rules(),        print_rules(),      sound_rules(),
       frame_rules(),     searched_rules(),    fixed_list_rules(), range_rules(),
       order_rules(),     scope_rules(),       nesting_rules(),    blind_inlining_rules(),
       button_rules()});
}

std::vector<const Rule*> all_guesses() {
  return rules_of({omission_guesses(), number_guesses(), algebra_guesses(), method_guesses()});
}

}  // namespace tcart::minify
