// Rules about the heads of loops.

#include <algorithm>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

struct Bounds {
  Fix first, last, step;
  int64_t count;
};

std::optional<Bounds> literal_bounds(Ref loop) {
  const auto first = literal(loop[1]);
  const auto last = literal(loop[2]);
  const auto step = loop.count() == 5 ? literal(loop[3]) : 1_fx;
  // A glyph costs more cycles than the number that would take its place.
  for (const Ref bound : loop.children(1, loop.count() - 1)) {
    if (bound->form != 0) return {};
  }
  if (!first || !last || !step || step->bits == 0) return {};
  const int64_t span = int64_t{last->bits} - first->bits;
  if (span != 0 && (span < 0) != (step->bits < 0)) return {};
  return Bounds{*first, *last, *step, span / step->bits + 1};
}

void drop_unit_step(Ref node, const Facts&, Proposals& out) {
  if (node.count() == 5 && node[3].is(1_fx)) out.add(Edit().remove(node[3]));
}

// Any limit from the last count to just short of the next gives the same counts.
void shorten_limit(Ref node, const Facts&, Proposals& out) {
  const auto bounds = literal_bounds(node);
  if (!bounds) return;
  const int64_t final = bounds->first.bits + (bounds->count - 1) * bounds->step.bits;
  const int64_t beyond = final + bounds->step.bits - (bounds->step.bits < 0 ? -1 : 1);
  const Fix shorter = shortest_between(std::min(final, beyond), std::max(final, beyond));
  if (number_length(shorter) < number_length(bounds->last)) out.add(node[2], number(shorter));
}

// Only the number of turns matters if nothing reads the counter.
void recount(Ref node, const Facts& facts, Proposals& out) {
  const auto bounds = literal_bounds(node);
  if (!bounds || facts.occurrences(node[0].id()).size() > 1 || bounds->count > INT16_MAX) return;
  const int count = static_cast<int>(bounds->count);
  const auto offer = [&](const Tree& head) {
    out.add(node, count_loop(node[0].id(), head, node.last().children()));
  };
  const int first =
      number_length(Fix::from_int(count - 1)) < number_length(Fix::from_int(count)) ? 0 : 1;
  if (node.count() == 5 || bounds->first != Fix::from_int(first))
    offer(number(first) + number(first + count - 1));
  // Another start may make the limit a constant that the cart already has.
  for (const Ref other : facts.root().nodes()) {
    const auto limit =
        other.is(Kind::Number) && other != node[2] && count > 10 ? literal(other) : std::nullopt;
    const int start = limit ? limit->floor() - count + 1 : -1;
    if (start >= 0 && start <= 9 && *limit != bounds->last) return offer(number(start) + other);
  }
}

// Counts up through the negations in place of down, or down through those that it counts up
// through.
void negate_counter(Ref node, const Facts& facts, Proposals& out) {
  const VariableId counter = node[0].id();
  const bool down = node.count() == 5;
  if (!facts.is_number(node[1]) || !facts.is_number(node[2]) || facts.usage(counter).writes != 1 ||
      std::min(facts.value(node[1]).least, facts.value(node[2]).least) == INT32_MIN)
    return;
  if (down ? !node[3].is(-1_fx) : facts.value(node[2]).most > 0) return;
  const auto minus = [](Ref bound) { return sum_of({{bound, true}}); };
  out.add(node,
          count_loop(counter, minus(node[1]) + minus(node[2]) + (down ? Tree() : number(-1)),
                     substituted(node.last().children(), counter, unary(Op::Negate, node[0]))));
}

// Two loops, one inside the other, as one.
void flatten_loops(Ref node, const Facts& facts, Proposals& out) {
  const Ref inner = node.last()[0];
  if (!inner.is(Kind::For) || node.last().count() != 1 || has_kind(inner, Kind::Break) ||
      !facts.allows_temporary(node))
    return;
  const auto rows = literal_bounds(node);
  const auto columns = literal_bounds(inner);
  if (!rows || !columns || rows->count * columns->count > INT16_MAX) return;
  if (facts.is_untracked(node[0].id()) || facts.is_untracked(inner[0].id()) ||
      facts.usage(node[0].id()).writes != 1)
    return;
  const VariableId counter = out.fresh_variable();
  const Tree width = number(static_cast<int>(columns->count));
  const auto coordinate = [&](Ref loop, Op op, const Bounds& bounds) {
    const Tree scaled =
        combined(Op::Multiply, binary(op, variable(counter), width), number(bounds.step));
    return assign(loop[0], sum_of({{scaled}, {number(bounds.first)}}));
  };
  out.add(node, count_loop(counter,
                           number(0) + number(static_cast<int>(rows->count * columns->count) - 1),
                           coordinate(inner, Op::Modulo, *columns) +
                               coordinate(node, Op::FloorDivide, *rows) + inner.last().children()));
}

// What a loop's body does to the fields of the loop's own item, and all else that it does.
struct TurnEffects {
  Effects own_item, deletion, rest;

  bool disturbs(const Effects& other) const {
    return own_item.disturbs(other) || rest.disturbs(other);
  }

  // Whether any turn of this loop can trade places with any other turn of that one.
  bool commutes_with(const TurnEffects& other) const {
    return rest.commutes_with(other.rest) && own_item.commutes_with(other.rest) &&
           rest.commutes_with(other.own_item) && deletion.commutes_with(other.rest) &&
           deletion.commutes_with(other.own_item) && other.deletion.commutes_with(rest) &&
           other.deletion.commutes_with(own_item);
  }
};

// The call in a last `if c then del(list,item) end`. all() goes on with the next item after that.
Ref own_deletion(Ref loop, const Facts& facts) {
  const Ref last = loop.last().last();
  const Ref walk = facts.walked_by(loop);
  if (!walk || !last.is(Kind::If) || last[2] || last[1].count() != 1) return {};
  const Ref deletion = call_of(last[1][0], Builtin::Del, facts);
  return deletion && deletion.count() == 3 && same(deletion[1], walk[1]) &&
                 deletion[2].is_variable(loop[0].id())
             ? deletion
             : Ref();
}

TurnEffects effects_of_turn(Ref loop, bool own_item, const Facts& facts) {
  const Ref deletion = own_item ? own_deletion(loop, facts) : Ref();
  TurnEffects all;
  const Ref body = loop.last();
  for (const Ref part : body.nodes()) {
    const Ref field = part.is(Kind::Index)                                   ? part
                      : is_plain_assignment(part) || part.is(Kind::Compound) ? part[0]
                                                                             : Ref();
    const bool is_own =
        own_item && field.is(Kind::Index) && field[0].is_variable(loop[0].id()) && !part->barrier;
    (part == deletion ? all.deletion : is_own ? all.own_item : all.rest) |= facts.own_effects(part);
  }
  all.rest.jumps = facts.effects(body).jumps;
  return all;
}

void propose_fusion(Ref node, bool own_item, const Facts& facts, Proposals& out) {
  Ref other = facts.next(node);
  Tree between;
  // What stands between them, such as cls(), goes first.
  for (; other && !same_heads(node, other) && facts.commute(node, other) && !other.is(Kind::Local);
       other = facts.next(other))
    between += other;
  if (!other || !same_heads(node, other) || (node.is(Kind::ForIn) && !facts.walked_by(node)))
    return;
  if (facts.usage(node[0].id()).writes != 1 || facts.usage(other[0].id()).writes != 1 ||
      has_kind(node, Kind::Function) || has_kind(other, Kind::Function))
    return;
  // A list that is made in the head has other items the second time.
  if (const Ref walk = facts.walked_by(node); walk && !facts.can_repeat(walk[1])) return;
  const Effects head = facts.effects(node.children(1, node.count() - 1));
  const TurnEffects first = effects_of_turn(node, own_item, facts);
  const TurnEffects second = effects_of_turn(other, own_item, facts);
  if (!head.changes_nothing() || first.disturbs(head) || second.disturbs(head) ||
      !first.commutes_with(second))
    return;
  if (own_item && !(facts.effects(node).disturbs(facts.effects(other)) ||
                    facts.effects(other).disturbs(facts.effects(node))))
    return;
  Edit edit;
  for (Ref moved = facts.next(node); moved <= other; moved = Ref(moved.end())) edit.remove(moved);
  edit.insert(facts.parent(node), node.begin(), std::move(between));
  const Tree moved = substituted(other.last().children(), other[0].id(), node[0]);
  // The second loop did not see the items that the first deleted.
  out.add(own_item && own_deletion(node, facts)
              ? edit.insert(node.last().last(), node.end(), block(moved))
              : edit.insert(node.last(), node.end(), moved));
}

void fuse_loops(Ref node, const Facts& facts, Proposals& out) {
  propose_fusion(node, false, facts, out);
}

// Each turn may also use its own item, provided that no table is in the list twice. So every table
// that goes into such a list must be made on the spot.
void fuse_item_loops(Ref node, const Facts& facts, Proposals& out) {
  const Ref walk = facts.walked_by(node);
  if (!walk || walk[0].builtin() != Builtin::All || facts.inherited() != 0) return;
  const Sites lists = facts.value(walk[1]).tables;
  if ((lists & facts.reflected()) != 0) return;
  const auto is_new = [&](Ref item) {
    if (!item.is(Kind::Variable)) return item.is(Kind::Table);
    const Ref made = only_assignment(item.id(), facts);
    if (!made || !made[1].is(Kind::Table) ||
        facts.parent(made) != facts.parent(facts.statement_of(item)) ||
        !facts.stretch(made, false, item).straight)
      return false;
    const std::span<const Ref> names = facts.occurrences(item.id());
    return std::all_of(names.begin(), names.end(), [&](Ref name) {
      return name == item || name == made[0] || facts.parent(name).is(Kind::Index) ||
             facts.only_function(
                 facts.parent(name).is(Kind::Call) ? facts.callee(facts.parent(name)) : Value{});
    });
  };
  for (const Ref part : facts.root().nodes()) {
    std::vector<Ref> items;
    if (part.is(Kind::Table) && (facts.site_of(part) & lists) != 0) {
      for (const Ref item : part.children()) items.push_back(item);
    } else if (facts.calls(part, Builtin::Add) && part[2] &&
               (facts.value(part[1]).tables & lists) != 0) {
      items.push_back(part[2]);
    } else if (part.is(Kind::Index) && !facts.is_read(part) &&
               (facts.value(part[0]).tables & lists) != 0) {
      items.push_back(facts.assigned_value(part));
    }
    if (!std::all_of(items.begin(), items.end(), is_new)) return;
  }
  propose_fusion(node, true, facts, out);
}

constexpr Rule kLoopRules[] = {
    {"unit-step",
     "leave out a step of 1",
     {Kind::For},
     drop_unit_step,
     kBlind | kSameCycles | kTidy | kTogether | kOneWay},
    {"loop-limit",
     "use the shortest limit that gives the same counts",
     {Kind::For},
     shorten_limit,
     kOneWay | kSameCycles},
    {"recount",
     "count the same number of turns in shorter numbers",
     {Kind::For},
     recount,
     kSameCycles},
    {"count-upward",
     "count up through negative numbers in place of down, or the reverse",
     {Kind::For},
     negate_counter,
     kBold},
    {"flatten-loops", "run two nested loops as one", {Kind::For}, flatten_loops, kBold | kOneWay},
    {"fuse-loops",
     "merge two loops over the same range",
     {Kind::For, Kind::ForIn},
     fuse_loops,
     kOneWay},
    {"fuse-item-loops",
     "merge two loops over the same list of tables",
     {Kind::ForIn},
     fuse_item_loops,
     kOneWay},
};

}  // namespace

std::span<const Rule> loop_rules() { return kLoopRules; }

}  // namespace tcart::minify
