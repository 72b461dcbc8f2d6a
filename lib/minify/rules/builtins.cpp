// Rules about calls of builtins that draw nothing.

#include <bit>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"

namespace tcart::minify {
namespace {

using namespace trait;

// The builtin, if the call is an expression whose arguments can be counted.
std::optional<Builtin> plain_call(Ref node, const Facts& facts) {
  if (node.last().spreads() || facts.parent(node).is(Kind::Perform)) return {};
  return facts.builtin_called(node);
}

void note_one_result(Ref node, const Facts& facts, Proposals& out) {
  if (node.results() == Results::One || facts.parent(node).is(Kind::Perform) ||
      !facts.gives_one_result(node))
    return;
  // Only the head changes, so that calls inside it can be noted at the same time.
  out.add(Edit().set_form(node, static_cast<uint8_t>(Results::One)));
}

// A builtin takes nil for 0, where an operator would fail.
void use_operator(Ref node, const Facts& facts, Proposals& out) {
  const auto called = plain_call(node, facts);
  if (!called || !node[1]) return;
  for (const Ref argument : node.children(1)) {
    if (!facts.is_number(argument) && called != Builtin::Count) return;
  }
  const Op op = operator_of(*called);
  const int count = node.count() - 1;
  if (op != Op::None && count == (op >= Op::Negate ? 1 : 2)) {
    out.add(node, count == 1 ? unary(op, node[1]) : binary(op, node[1], node[2]));
  }
  if (count != 1) return;
  if (called == Builtin::Flr) out.add(node, binary(Op::FloorDivide, node[1], number(1)));
  if (called == Builtin::Count && facts.value(node[1]).only(type::kTable))
    out.add(node, unary(Op::Length, node[1]));
}

void use_root(Ref node, const Facts& facts, Proposals& out) {
  constexpr Fix kHalf{0x8000};
  if (node.is(Op::Power) && node[1].is(kHalf) && facts.can_name(Builtin::Sqrt))
    out.add(node, call(Builtin::Sqrt, node[0]));
  if (node.is(Kind::Call) && plain_call(node, facts) == Builtin::Sqrt && node.count() == 2 &&
      facts.is_number(node[1])) {
    out.add(node, binary(Op::Power, node[1], number(kHalf)));
  }
}

void drop_idle_call(Ref node, const Facts& facts, Proposals& out) {
  const auto called = plain_call(node, facts);
  if (!called || !node[1]) return;
  const Value first = facts.value(node[1]);
  const int count = node.count() - 1;
  const DemandedBits demand = facts.demand(node);
  const bool nil_is_zero =
      first.only(type::kNumber | type::kNil) && demand.only(DemandedBits::kArgument);
  const bool unchanged =
      (called == Builtin::Flr && demand.ignores_fraction() && (first.is_number() || nil_is_zero)) ||
      (called == Builtin::Ceil && first.is_whole()) ||
      (called == Builtin::Abs && first.never_negative()) ||
      (called == Builtin::Tonum && first.is_number());
  const Ref user = facts.parent(node);
  const bool shown = (user.is(Op::Concat) && first.only(type::kNumber | type::kText)) ||
                     (user[1] == node &&
                      (facts.calls(user, Builtin::Print) || facts.calls(user, Builtin::Printh)) &&
                      first.only(type::kNumber | type::kText));
  if (count == 1 && (unchanged || (called == Builtin::Tostr && shown))) out.add(node, node[1]);
  if ((called != Builtin::Min && called != Builtin::Max) || count > 2) return;
  const Value second = count == 2 ? facts.value(node[2]) : Value::exactly({});
  if (!first.is_number() || !second.is_number()) return;
  const bool least = called == Builtin::Min;
  if ((least ? first.most <= second.least : first.least >= second.most) &&
      (count == 1 || facts.can_drop(node[2])))
    out.add(node, node[1]);
  if (count == 2 && (least ? second.most <= first.least : second.least >= first.most) &&
      facts.can_drop(node[1]))
    out.add(node, node[2]);
}

bool is_default(Builtin called, Ref call, int place, const Facts& facts) {
  const Parameter parameter = signature_of(called).parameter(place, place + 1);
  if (parameter.kind == Parameter::Kind::Ignored) return true;
  const Value last = facts.value(call.last());
  if (called == Builtin::Pal)
    return last.constant() == 0_fx && place == (facts.value(call[1]).only(type::kTable) ? 1 : 2);
  return parameter.optional &&
         (parameter.kind == Parameter::Kind::Truth ? last.only(type::kFalsy)
                                                   : last.constant() == parameter.fallback);
}

void drop_default(Ref node, const Facts& facts, Proposals& out) {
  const auto called = facts.builtin_called(node);
  const Ref last = node.last();
  if (!called || !node[1] || last.spreads() || !facts.can_drop(last)) return;
  const int count = node.count() - 1;
  if (is_default(*called, node, count - 1, facts)) out.add(Edit().remove(last));
  // A width with no height draws nothing, so the two can only go together.
  if (called == Builtin::Spr && count == 5 && facts.value(node[4]).constant() == 1_fx &&
      facts.value(last).constant() == 1_fx && facts.can_drop(node[4])) {
    out.add(Edit().remove(node[4]).remove(last));
  }
  // Without a size to draw at, sspr() keeps the source's.
  if (called == Builtin::Sspr && count == 8 && same(node[3], node[7]) && same(node[4], node[8]) &&
      facts.can_repeat(last) && facts.effects(node.children(1)).changes_nothing()) {
    out.add(Edit().remove(node[7]).remove(node[8]));
  }
}

void swap_arguments(Ref node, const Facts& facts, Proposals& out) {
  const auto called = plain_call(node, facts);
  if (called != Builtin::Min && called != Builtin::Max && called != Builtin::Mid) return;
  const int full = called == Builtin::Mid ? 3 : 2;
  if (node.count() - 1 > full) return;
  for (int place = 1; place + 1 < node.count(); ++place) {
    const Effects later = facts.effects(node.children(place + 1));
    if (!facts.effects(node[place]).commutes_with(later)) continue;
    const Tree others = Tree(node.children(1, place)) + node.children(place + 1);
    out.add(node,
            call(node[0], node[place].is(0_fx) ? others : others + node[place], Results::One));
  }
}

// min(max(x,a),b) is mid(x,a,b) when a is at most b.
void use_mid(Ref node, const Facts& facts, Proposals& out) {
  const auto outer = plain_call(node, facts);
  if ((outer != Builtin::Min && outer != Builtin::Max) || node.count() > 3 ||
      !facts.can_name(Builtin::Mid))
    return;
  const auto value_at = [&](Ref call, int place) {
    return call[place] ? facts.value(call[place]).as_argument() : Value::exactly({});
  };
  for (const int side : {1, 2}) {
    const Ref inner = node[side];
    if (!inner.is(Kind::Call) ||
        plain_call(inner, facts) != (outer == Builtin::Min ? Builtin::Max : Builtin::Min) ||
        inner.count() > 3)
      continue;
    const Value bound = value_at(node, 3 - side);
    const auto ordered = [&](const Value& other) {
      return outer == Builtin::Min ? other.most <= bound.least : bound.most <= other.least;
    };
    if (!ordered(value_at(inner, 1)) && !ordered(value_at(inner, 2))) continue;
    out.add(node, call(Builtin::Mid,
                       Tree(node.children(1, side)) + inner.children(1) + node.children(side + 1)));
  }
}

// rnd(n) is a remainder of 32 random bits, so a smaller power of two gives the same low bits.
void narrow_random(Ref node, const Facts& facts, Proposals& out) {
  const auto limit =
      node.count() == 2 && facts.calls(node, Builtin::Rnd) ? literal(node[1]) : std::nullopt;
  if (!limit || limit->bits == 0) return;
  // Any limit but 0 moves the generator on alike.
  if (facts.parent(node).is(Kind::Perform)) return out.add(Edit().remove(node[1]));
  const uint32_t modulus =
      std::max(std::bit_ceil(uint64_t{facts.demand(node).bits} + 1), uint64_t{1} << kFractionBits);
  if (modulus != 0 && limit->raw() % modulus == 0 && limit->raw() != modulus)
    out.add(node[1], number(Fix::from_bits(modulus)));
}

void index_string(Ref node, const Facts& facts, Proposals& out) {
  if (plain_call(node, facts) != Builtin::Sub || node.count() != 4 || !same(node[2], node[3]) ||
      !facts.can_repeat(node[2]))
    return;
  const Value text = facts.value(node[1]);
  if (!text.only(type::kText) || text.text == Value::kSomeText) return;
  const auto length = static_cast<int>(facts.symbols.text(text.text).bytes.size());
  if (facts.value(node[2]).within(1_fx, Fix::from_int(length + 1) - Fix{1}))
    out.add(node, index(node[1], node[2]));
}

void shorten_time(Ref node, const Facts& facts, Proposals& out) {
  if (node.builtin() == Builtin::Time && facts.can_name(Builtin::T))
    out.add(node, builtin(Builtin::T));
}

void alias_builtin(Ref node, const Facts& facts, Proposals& out) {
  std::vector<Ref> uses;
  for (const Ref other : facts.root().nodes()) {
    if (!same_node(other, node)) continue;
    if (other < node) return;
    uses.push_back(other);
  }
  if (uses.size() < 2) return;
  Ref first = node;
  while (facts.parent(first) != facts.root()) first = facts.parent(first);
  // Anywhere at the top level before the first use will do, short of where a jump may pass it by.
  constexpr int kMostPlaces = 8;
  int places = 0;
  for (const Ref place : facts.root().children()) {
    out.release_ids();
    const VariableId name = out.fresh_variable();
    Edit edit;
    edit.insert(facts.root(), place.begin(), assign(variable(name), node));
    for (const Ref use : uses) edit.replace(use, variable(name));
    out.add(std::move(edit));
    if (place == first || facts.effects(place).jumps || ++places == kMostPlaces) break;
  }
}

constexpr Rule kBuiltinRules[] = {
    {"one-result",
     "drop parentheses around a call that gives one value",
     {Kind::Call, Kind::Method},
     note_one_result,
     kLocal | kTidy | kOneWay},
    {"operator",
     "use an operator in place of a builtin",
     {Kind::Call},
     use_operator,
     kLocal | kTidy},
    {"root", "trade sqrt(x) for x^.5", {Kind::Call, Kind::Binary}, use_root, kLocal},
    {"idle-call",
     "drop a call that would change nothing that matters",
     {Kind::Call},
     drop_idle_call,
     kOneWay},
    {"default-argument",
     "leave out an argument that is the default",
     {Kind::Call},
     drop_default,
     kLocal | kTidy},
    {"swap-arguments",
     "reorder the arguments of min, max or mid",
     {Kind::Call},
     swap_arguments,
     kLocal | kSolved},
    {"mid", "clamp with mid()", {Kind::Call}, use_mid, kLocal | kSolved},
    {"narrow-rnd", "ask rnd() only for the bits that matter", {Kind::Call}, narrow_random, kOneWay},
    {"index-string", "take a character by indexing", {Kind::Call}, index_string, kLocal},
    {"time", "write time() as t()", {Kind::Builtin}, shorten_time, kLocal | kTidy | kBlind},
    {"alias",
     "give a builtin a short name",
     {Kind::Builtin},
     alias_builtin,
     kLate | kOneWay | kBlind},
};

}  // namespace

std::span<const Rule> builtin_rules() { return kBuiltinRules; }

}  // namespace tcart::minify
