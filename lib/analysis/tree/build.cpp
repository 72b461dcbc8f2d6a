#include "analysis/tree/build.h"

namespace tcart::analysis {
namespace {

Tree joined(Node head, const Tree& first, const Tree& second) {
  head.size = 1 + first.nodes().size() + second.nodes().size();
  std::vector<Node> nodes;
  nodes.reserve(head.size);
  nodes.push_back(head);
  nodes.insert(nodes.end(), first.nodes().begin(), first.nodes().end());
  nodes.insert(nodes.end(), second.nodes().begin(), second.nodes().end());
  return Tree(std::move(nodes));
}

void copy_rewritten(Ref tree, const Replacement& replacement, Tree& out) {
  if (const std::optional<Tree> replaced = replacement(tree)) {
    const Tree value = tree.spreads() ? *replaced : single(*replaced);
    // Any other part is being made a parameter, and its mark goes with the argument.
    out += tree.is(Kind::Variable) ? standing_for(tree, value) : value;
    return;
  }
  const size_t head = out.nodes().size();
  out.nodes().push_back(*tree.begin());
  for (const Ref child : tree.children()) copy_rewritten(child, replacement, out);
  out.nodes()[head].size = out.nodes().size() - head;
}

}  // namespace

Tree leaf(Kind kind, int32_t value) { return branch({.kind = kind, .value = value}, {}); }
Tree branch(Node head, const Tree& children) { return joined(head, children, {}); }

Tree unary(Op op, const Tree& operand) { return branch({.kind = Kind::Unary, .op = op}, operand); }

Tree binary(Op op, const Tree& left, const Tree& right) {
  return joined({.kind = Kind::Binary, .op = op}, left, right);
}

Tree index(const Tree& table, const Tree& key) { return joined({.kind = Kind::Index}, table, key); }

Tree call(const Tree& callee, const Tree& arguments, Results results) {
  return joined({.kind = Kind::Call, .form = static_cast<uint8_t>(results)}, callee, arguments);
}

Tree call(Builtin which, const Tree& arguments) {
  const Returns returns = signature_of(which).returns;
  const bool of_text = (which == Builtin::Split || which == Builtin::Sub) && !arguments.empty() &&
                       arguments.root().is(Kind::String);
  const bool one = of_text || (returns != Returns::Nothing && returns != Returns::Many);
  return call(builtin(which), arguments, one ? Results::One : Results::First);
}

Tree table(const Tree& items) { return branch({.kind = Kind::Table}, items); }

Tree function(const Tree& parameters, const Tree& statements) {
  return joined({.kind = Kind::Function}, parameters, block(statements));
}

Tree block(const Tree& statements) { return branch({.kind = Kind::Block}, statements); }

Tree assign(const Tree& target, const Tree& value) {
  return joined({.kind = Kind::Assign, .value = 1}, target, value);
}

Tree compound(Op op, const Tree& target, const Tree& value) {
  return joined({.kind = Kind::Compound, .op = op}, target, value);
}

Tree perform(const Tree& call) { return branch({.kind = Kind::Perform}, call); }

Tree branch_if(const Tree& condition, const Tree& then, const Tree& otherwise) {
  return joined({.kind = Kind::If}, condition,
                otherwise.empty() ? block(then) : block(then) + block(otherwise));
}

Tree count_loop(VariableId counter, const Tree& bounds, const Tree& statements) {
  return joined({.kind = Kind::For}, variable(counter) + bounds, block(statements));
}

Tree each_loop(VariableId item, const Tree& list, const Tree& statements) {
  return joined({.kind = Kind::ForIn, .value = 1}, variable(item) + call(Builtin::All, list),
                block(statements));
}

Tree standing_for(Ref test, Tree value, bool negated) {
  if (test->forced == Forced::No || value.empty()) return value;
  Node& root = value.nodes()[0];
  root.forced = (test->forced == Forced::Negated) != negated ? Forced::Negated : Forced::AsWritten;
  root.origin = test->origin;
  return value;
}

Tree single(Tree value) {
  if (!value.empty() && value.root().spreads()) {
    value.nodes()[0].form = static_cast<uint8_t>(Results::First);
  }
  return value;
}

Tree rewritten(Ref::Siblings trees, const Replacement& replacement) {
  Tree out;
  out.nodes().reserve(trees.span().size());
  for (const Ref tree : trees) copy_rewritten(tree, replacement, out);
  return out;
}

Tree rewritten(Ref tree, const Replacement& replacement) {
  return rewritten({tree.begin(), tree.end()}, replacement);
}

Tree substituted(Ref::Siblings trees, VariableId id, const Tree& value) {
  return rewritten(
      trees, [&](Ref node) { return node.is_variable(id) ? std::optional(value) : std::nullopt; });
}

}  // namespace tcart::analysis
