#pragma once

#include <functional>
#include <optional>

#include "analysis/tree/node.h"
#include "base/p8scii.h"

// New subtrees, for rules to propose.
namespace tcart::analysis {

Tree leaf(Kind kind, int32_t value = 0);
Tree branch(Node head, const Tree& children);

inline Tree number(Fix value) { return leaf(Kind::Number, value.bits); }
inline Tree number(int whole) { return number(Fix::from_int(whole)); }
inline Tree glyph(GlyphConstant constant) {
  return branch({.kind = Kind::Number, .form = constant.glyph, .value = constant.value.bits}, {});
}
inline Tree variable(VariableId id) { return leaf(Kind::Variable, id); }
inline Tree builtin(Builtin which) { return leaf(Kind::Builtin, static_cast<int32_t>(which)); }

Tree unary(Op op, const Tree& operand);
Tree binary(Op op, const Tree& left, const Tree& right);
Tree index(const Tree& table, const Tree& key);
Tree call(const Tree& callee, const Tree& arguments, Results results = Results::First);
Tree call(Builtin which, const Tree& arguments);
Tree table(const Tree& items);
Tree function(const Tree& parameters, const Tree& statements);

Tree block(const Tree& statements);
Tree assign(const Tree& target, const Tree& value);
Tree compound(Op op, const Tree& target, const Tree& value);
Tree perform(const Tree& call);
// With no statements in `otherwise`, there is no else.
Tree branch_if(const Tree& condition, const Tree& then, const Tree& otherwise = {});
// `bounds` is the first value, the last, and perhaps the step.
Tree count_loop(VariableId counter, const Tree& bounds, const Tree& statements);
Tree each_loop(VariableId item, const Tree& list, const Tree& statements);

// Hands on the mark of a forced test to what stands for it, or for its negation.
Tree standing_for(Ref test, Tree value, bool negated = false);
// Makes a call at the root of `value` give one result.
Tree single(Tree value);

// A copy, in which each subtree that `replacement` has an answer for is replaced by it.
using Replacement = std::function<std::optional<Tree>(Ref)>;
Tree rewritten(Ref::Siblings trees, const Replacement& replacement);
Tree rewritten(Ref tree, const Replacement& replacement);
Tree substituted(Ref::Siblings trees, VariableId id, const Tree& value);

}  // namespace tcart::analysis
