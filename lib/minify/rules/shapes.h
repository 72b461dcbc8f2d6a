#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "minify/rules/rule.h"

// Patterns in statements that several families of rules look for.
namespace tcart::minify {

// `target=value`, with one of each.
inline bool is_plain_assignment(Ref statement) {
  return statement.is(Kind::Assign) && statement.targets() == 1 && statement.count() == 2;
}

// Likewise, or a `local`, with a variable as the target.
inline bool sets_variable(Ref statement) {
  return (statement.is(Kind::Assign) || statement.is(Kind::Local)) && statement.targets() == 1 &&
         statement.count() == 2 && statement[0].is(Kind::Variable);
}

// `target+=value` or `target-=value`.
inline bool is_step(Ref statement) {
  return statement.is(Kind::Compound) &&
         (statement.op() == Op::Add || statement.op() == Op::Subtract);
}
// What it adds, if that is a literal.
std::optional<Fix> step_of(Ref statement);

// The call that a statement makes of this builtin, with arguments that can be counted.
Ref call_of(Ref statement, Builtin builtin, const Facts& facts);

// The statements after one, to the end of its block.
inline Ref::Siblings rest_after(Ref statement, const Facts& facts) {
  return {statement.end(), facts.parent(statement).end()};
}
inline Ref last_of(Ref::Siblings statements) {
  Ref last;
  for (const Ref statement : statements) last = statement;
  return last;
}
inline Ref::Siblings only(Ref tree) { return {tree.begin(), tree.end()}; }

// Whether a trial may force the outcome of some test in it, whatever its operands are.
inline bool has_forced_test(Ref tree) {
  return std::any_of(tree.begin(), tree.end(),
                     [](const Node& node) { return node.forced != Forced::No; });
}

// What is left of an expression whose value is not wanted, if that can be written as statements.
std::optional<Tree> side_effects_of(Ref value, const Facts& facts);

// Whether two loops count or walk alike.
bool same_heads(Ref a, Ref b);

// Whether statements can be pasted in at `place`. A `goto` may not jump into the scope of a local.
bool can_splice(Ref::Siblings statements, Ref place, const Facts& facts);

// The statement that is the only one to assign a variable, which is never read before that.
Ref only_assignment(VariableId id, const Facts& facts);

// Whether every local that `code` uses, other than its own, can be named at `place`.
bool is_in_scope_at(Ref code, Ref place, const Facts& facts);

// A copy of `code` in which the locals and labels that `source` declares have new ids. The
// variables in `renamed` change as it says instead.
Tree fresh_copy(Ref::Siblings code, Ref source, const Facts& facts, Proposals& out,
                std::vector<std::pair<VariableId, Tree>> renamed = {});

// The largest expressions in which two trees differ, if they are alike in all else.
using Differences = std::vector<std::pair<Ref, Ref>>;
std::optional<Differences> differences(Ref a, Ref b, const Facts& facts);

}  // namespace tcart::minify
