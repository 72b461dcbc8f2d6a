// Guesses that some of the cart makes no difference.

#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

void drop_statement(Ref node, const Facts& facts, Proposals& out) {
  const Effects& effects = facts.effects(node);
  const bool sets_rate = static_cast<bool>(call_of(node, Builtin::SetFps, facts));
  // Sound and printed lines are not pixels, so their loss could not be measured.
  if (!effects.jumps && (sets_rate || !overlap(effects.changes, State::World)) &&
      !overlap(effects.senses, State::Input))
    out.add(Edit().remove(node));
}

void drop_test(Ref node, const Facts& facts, Proposals& out) {
  for (const Ref branch : node.children(1)) {
    if (can_splice(branch.children(), node, facts)) out.add(node, branch.children());
  }
  if (node[2]) out.add(Edit().remove(node[2]));
}

// A small term or a factor near 1.
bool is_slight(Ref node, int side, const Facts& facts) {
  if (!node.is(Kind::Binary) || !facts.can_drop(node[side]) ||
      (side == 0 && node.op() != Op::Add && node.op() != Op::Multiply))
    return false;
  const Value& value = facts.value(node[side]);
  return is_sum(node) ? value.within(-4_fx, 4_fx)
                      : (node.is(Op::Multiply) || node.is(Op::Divide)) &&
                            value.within(Fix{0xb000}, Fix{0x18000});
}

void drop_slight_operand(Ref node, const Facts& facts, Proposals& out) {
  for (const int side : {0, 1}) {
    if (is_slight(node, side, facts)) out.add(node, node[1 - side]);
  }
}

// Such as an offset, a sign, a rounding or a clamp.
void drop_operation(Ref node, const Facts& facts, Proposals& out) {
  if (facts.parent(node).is(Kind::Perform)) return;
  for (const Ref operand : node.children(node.is(Kind::Call) ? 1 : 0)) {
    if (!is_slight(node, operand == node[0] ? 1 : 0, facts)) out.add(node, single(operand));
  }
}

void drop_argument(Ref node, const Facts& facts, Proposals& out) {
  if (node[1] && facts.builtin_called(node)) out.add(Edit().remove(node.last()));
}

void draw_less(Ref node, const Facts& facts, Proposals& out) {
  using enum Builtin;
  const auto called = facts.builtin_called(node);
  const auto offer = [&](Builtin other, const Tree& arguments) {
    if (!facts.can_name(other)) return;
    out.add(node, call(other, arguments));
    // It may already have a short name.
    for (VariableId id = 0; id < facts.variable_count(); ++id) {
      if (!facts.occurrences(id).empty() && facts.only_builtin(facts.held_by(id)) == other &&
          facts.is_visible(id, node))
        out.add(node, call(variable(id), arguments));
    }
  };
  for (const auto& [full, thin] : {std::pair(Rectfill, Rect),
                                   {Rectfill, Line},
                                   {Rect, Line},
                                   {Line, Rect},
                                   {Circfill, Circ},
                                   {Ovalfill, Oval}}) {
    if (called == full) offer(thin, node.children(1));
  }
  if ((called == Circ || called == Circfill) && node[3])
    offer(Pset, Tree(node.children(1, 3)) + node.children(4));
  if (called == Rectfill) offer(Cls, node.children(5));
}

constexpr Rule kOmissionGuesses[] = {
    {"drop-statement",
     "drop a call, an assignment or a branch",
     {Kind::Perform, Kind::Assign, Kind::Compound, Kind::If, Kind::For},
     drop_statement,
     kGentle,
     Assurance::Tested},
    {"drop-test", "always take one branch", {Kind::If}, drop_test, 0, Assurance::Tested},
    {"drop-operand",
     "drop a small term or a factor near 1",
     {Kind::Binary},
     drop_slight_operand,
     kGentle,
     Assurance::Tested},
    {"drop-operation",
     "drop an offset, a sign, a rounding or a clamp",
     {Kind::Unary, Kind::Binary, Kind::Call},
     drop_operation,
     0,
     Assurance::Tested},
    {"drop-argument",
     "leave out a last argument",
     {Kind::Call},
     drop_argument,
     0,
     Assurance::Tested},
    {"thinner-shape",
     "draw a shape that has a shorter name",
     {Kind::Call},
     draw_less,
     0,
     Assurance::Tested},
};

}  // namespace

std::span<const Rule> omission_guesses() { return kOmissionGuesses; }

}  // namespace tcart::minify
