// Rules that keep a variable at an offset or a scale, and make up for that where it is used.

#include <algorithm>
#include <bit>

#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// Every write is `v=...`, `v+=...`, `v-=...` or the head of a `for`, and it is always a number.
bool is_adjustable(VariableId id, const Facts& facts) {
  if (facts.is_pinned(id) || facts.is_unset(id) || !facts.held_by(id).is_number()) return false;
  const std::span<const Ref> names = facts.occurrences(id);
  return std::all_of(names.begin(), names.end(), [&](Ref name) {
    const Ref statement = facts.parent(name);
    if (facts.is_read(name)) return true;
    if (statement.is(Kind::For))
      return facts.is_number(statement[1]) && facts.is_number(statement[2]);
    return (sets_variable(statement) || is_step(statement)) && facts.is_number(statement[1]);
  });
}

// The whole sum that a node is a term of, or the node.
Ref sum_around(Ref node, const Facts& facts) {
  while (is_sum(facts.parent(node)) || facts.parent(node).is(Op::Negate)) node = facts.parent(node);
  return node;
}

// Stores `offset` more in a variable.
class Shift {
 public:
  Shift(VariableId id, Fix offset, const Facts& facts) : id_(id), offset_(offset), facts_(facts) {}

  Edit edit() const {
    Edit edit;
    const Node* done = nullptr;
    for (const Ref name : facts_.occurrences(id_)) {
      const Ref statement = facts_.parent(name);
      if (name.begin() < done || facts_.role(name) == Role::Update) continue;
      if (facts_.is_read(name)) {
        // The outermost sum, so that no later edit can contain this one.
        Ref region = name;
        for (Ref outer = name; !outer.is_statement(); outer = facts_.parent(outer)) {
          if (is_sum(outer) || outer.is(Op::Negate)) region = outer;
        }
        edit.replace(region, adjusted(region, {}));
        done = region.end();
        continue;
      }
      for (const Ref value : statement.children(1, statement.is(Kind::For) ? 3 : 2)) {
        edit.replace(value, adjusted(value, offset_));
        done = value.end();
      }
    }
    return edit;
  }

 private:
  Tree adjusted(Ref value, Fix extra) const {
    std::vector<Term> terms;
    for (const TermRef term : terms_of(value)) {
      if (term.value.is_variable(id_)) extra = extra + (term.negative ? offset_ : -offset_);
      terms.push_back({inside(term.value), term.negative});
    }
    terms.push_back({number(extra)});
    return sum_of(std::move(terms));
  }

  Tree inside(Ref term) const {
    return rewritten(term, [&](Ref part) -> std::optional<Tree> {
      const bool summed = is_sum(part) || part.is(Op::Negate) || part.is_variable(id_);
      return part != term && summed && mentions(part, id_) ? std::optional(adjusted(part, {}))
                                                           : std::nullopt;
    });
  }

  VariableId id_;
  Fix offset_;
  const Facts& facts_;
};

Fix literal_part(Ref sum) {
  Fix total;
  for (const TermRef term : terms_of(sum)) {
    if (const auto value = literal(term.value)) total = total + (term.negative ? -*value : *value);
  }
  return total;
}

// A function that is written inside an expression could end up in the middle of a sum.
bool is_in_nested_function(VariableId id, const Facts& facts) {
  for (const Ref name : facts.occurrences(id)) {
    for (Ref function = facts.function_of(name); function != facts.root();
         function = facts.function_of(function)) {
      if (!facts.parent(function).is_statement()) return true;
    }
  }
  return false;
}

void shift_variable(Ref node, const Facts& facts, Proposals& out) {
  const VariableId id = node.id();
  if (facts.occurrences(id)[0] != node || facts.occurrences(id).size() > 12 ||
      !is_adjustable(id, facts) || is_in_nested_function(id, facts))
    return;
  std::vector<Fix> offsets;
  const Ref loop =
      facts.parent(node).is(Kind::For) && !facts.is_read(node) ? facts.parent(node) : Ref();
  for (const Ref name : facts.occurrences(id)) {
    const Ref statement = facts.parent(name);
    if (facts.is_read(name)) {
      const Fix beside = literal_part(sum_around(name, facts));
      offsets.insert(offsets.end(), {beside, -beside});
    } else if (facts.role(name) != Role::Update) {
      offsets.push_back(-literal_part(statement[1]));
    }
  }
  if (loop) offsets.push_back(-1_fx);
  std::sort(offsets.begin(), offsets.end());
  offsets.erase(std::unique(offsets.begin(), offsets.end()), offsets.end());
  for (const Fix offset : offsets) {
    const Value by = Value::exactly(offset);
    const bool wraps = loop && (may_overflow(Op::Add, facts.value(loop[1]), by) ||
                                may_overflow(Op::Add, facts.value(loop[2]), by));
    if (offset.bits != 0 && !wraps) out.add(Shift(id, offset, facts).edit());
  }
}

// The constant that a read is multiplied by, or divided by without loss.
std::optional<Fix> factor_at(Ref read, const Facts& facts) {
  const Ref user = facts.parent(read);
  if (user.is(Op::Multiply)) return literal(user[user[0] == read ? 1 : 0]);
  const auto divisor = user.is(Op::Divide) ? literal(user[1]) : std::nullopt;
  if (!divisor || *divisor < 1_fx || !std::has_single_bit(divisor->raw()) ||
      facts.value(read).least == INT32_MIN)
    return {};
  return 1_fx / *divisor;
}

// Counts in the units that every use wants.
void scale_variable(Ref node, const Facts& facts, Proposals& out) {
  const VariableId id = node.id();
  const auto factor = facts.is_read(node) ? factor_at(node, facts) : std::nullopt;
  if (!factor || factor->bits == 0 || *factor == 1_fx || !is_adjustable(id, facts)) return;
  const Value held = facts.held_by(id);
  const Value by = Value::exactly(*factor);
  if (!product_is_exact(held, by)) return;
  const bool in_range = !may_overflow(Op::Multiply, held, by);
  const bool may_wrap = held.least == INT32_MIN || held.most >= flr(kLargestFix).bits;
  Edit edit;
  for (const Ref name : facts.occurrences(id)) {
    const Ref user = facts.parent(name);
    if (!facts.is_read(name)) {
      if (user.is(Kind::For) && (!in_range || may_wrap || !literal(user[2]) ||
                                 !product_is_exact(facts.value(user[2]), by) ||
                                 may_overflow(Op::Multiply, facts.value(user[2]), by)))
        return;
      const int bounds = user.is(Kind::For) ? user.count() - 1 : 2;
      for (const Ref value : user.children(1, bounds)) {
        if (mentions(value, id) || !product_is_exact(facts.operand(value), by)) return;
        edit.replace(value, combined(Op::Multiply, value, number(*factor)));
      }
      if (user.is(Kind::For) && bounds == 3)
        edit.insert(user, user.last().begin(), number(*factor));
      continue;
    }
    const auto own = factor_at(name, facts);
    const Fix ratio = own ? *own / *factor : Fix{};
    if (own && ratio.is_whole() && ratio * *factor == *own) {
      // When the old variable wraps, the new one goes on; only whole turns can tell.
      if (!factor->is_whole() && may_wrap &&
          (!held.is_whole() || (facts.demand(user).bits & kWhole) != 0))
        return;
      edit.replace(user, combined(Op::Multiply, name, number(ratio)));
    } else if (in_range && !may_wrap && !user.is(Op::Multiply)) {
      edit.replace(name, combined(Op::Divide, name, number(*factor)));
    } else {
      return;
    }
  }
  out.add(std::move(edit));
}

// `v=a for i=0,n do ... v+=k end` has v equal to a+i*k.
void derive_from_loop(Ref node, const Facts& facts, Proposals& out) {
  const auto step = step_of(node);
  const Ref loop = facts.parent(facts.parent(node));
  if (!step || !node[0].is(Kind::Variable) || !loop.is(Kind::For) || loop.count() != 4) return;
  const VariableId id = node[0].id();
  const auto first = literal(loop[1]);
  if (!first || !first->is_whole() || facts.usage(loop[0].id()).writes != 1 ||
      facts.live_after(loop, id) || facts.effects(loop.last()).jumps)
    return;
  if (mentions(loop[2], id) || facts.callees_touch(facts.point_of(loop), id)) return;
  Edit edit;
  edit.remove(node);
  for (const Ref part : loop.last().nodes()) {
    if (facts.touches_unnamed(part, id)) return;
    if (!part.is_variable(id) || part == node[0]) continue;
    if (!facts.is_read(part) || facts.function_of(part) != facts.function_of(loop) ||
        !facts.is_number(part))
      return;
    const Fix steps_ahead = (part > node ? 1_fx : 0_fx) - *first;
    edit.replace(part, sum_of({{part},
                               {combined(Op::Multiply, loop[0], number(*step))},
                               {number(steps_ahead * *step)}}));
  }
  out.add(std::move(edit));
}

// A variable that is set to a literal once and then only stepped by a literal, in one place.
struct Counter {
  Ref start, step;
};

std::optional<Counter> as_counter(Ref step, const Facts& facts) {
  if (!step_of(step) || !step[0].is(Kind::Variable)) return {};
  const VariableId id = step[0].id();
  if (facts.usage(id).writes != 2 || facts.is_unset(id) || facts.is_untracked(id)) return {};
  for (const Ref name : facts.occurrences(id)) {
    const Ref start = facts.parent(name);
    if (facts.role(name) == Role::Write && sets_variable(start) && literal(start[1]) &&
        facts.runs_once(start))
      return Counter{start, step};
  }
  return {};
}

// Of two counters that step together, one is a multiple of the other.
void derive_from_counter(Ref node, const Facts& facts, Proposals& out) {
  const auto counter = as_counter(node, facts);
  if (!counter || facts.is_local(node[0].id())) return;
  const VariableId id = node[0].id();
  for (const Ref other_step : facts.parent(node).children()) {
    const auto other = other_step == node ? std::nullopt : as_counter(other_step, facts);
    if (!other || facts.is_local(other_step[0].id()) || step_of(other_step)->bits == 0) continue;
    const Effects between = facts.effects(
        Ref::Siblings(std::min(node, other_step).end(), std::max(node, other_step).begin()));
    const Fix ratio = *step_of(node) / *step_of(other_step);
    if (between.jumps || (between.reads & facts.bit_of(id)) != 0 || !ratio.is_whole() ||
        ratio * *step_of(other_step) != *step_of(node))
      continue;
    const Ref late_start = std::max(counter->start, other->start);
    const Ref early_start = std::min(counter->start, other->start);
    if (facts.parent(late_start) != facts.parent(early_start)) continue;
    const Effects setup = facts.effects(Ref::Siblings(early_start.end(), late_start.begin()));
    if (setup.jumps || (setup.reads & (facts.bit_of(id) | facts.bit_of(other_step[0].id()))) != 0)
      continue;
    const Fix offset = counter->start[1].number() - other->start[1].number() * ratio;
    const Tree derived =
        sum_of({{combined(Op::Multiply, other_step[0], number(ratio))}, {number(offset)}});
    Edit edit;
    edit.remove(counter->start).remove(node);
    for (const Ref name : facts.occurrences(id)) {
      if (facts.is_read(name)) edit.replace(name, derived);
    }
    out.add(std::move(edit));
  }
}

// `v+=k A` in a loop is `A v+=k` with v starting one step on.
void move_step(Ref node, const Facts& facts, Proposals& out) {
  const auto counter = as_counter(node, facts);
  if (!counter) return;
  const VariableId id = node[0].id();
  const Ref holder = facts.parent(node);
  const Node* first = node.begin();
  const Node* stop = node.end();
  for (Ref at = facts.previous(node); at && at != counter->start && !facts.effects(at).jumps;
       at = facts.previous(at))
    first = at.begin();
  for (Ref at = facts.next(node); at && !facts.effects(at).jumps; at = facts.next(at))
    stop = at.end();
  const auto has_every_read = [&](const Node* begin, const Node* end) {
    const std::span<const Ref> names = facts.occurrences(id);
    // A recursive call could take a step of its own.
    if ((facts.effects({begin, end}).writes & facts.bit_of(id)) != 0) return false;
    return begin != end && std::all_of(names.begin(), names.end(), [&](Ref name) {
             return !facts.is_read(name) || (name.begin() >= begin && name.begin() < end &&
                                             facts.function_of(name) == facts.function_of(node));
           });
  };
  const auto offer = [&](const Node* place, Fix head_start) {
    out.add(Edit(counter->start[1], number(counter->start[1].number() + head_start))
                .remove(node)
                .insert(holder, place, node));
  };
  if (has_every_read(node.end(), stop)) offer(stop, *step_of(node));
  if (has_every_read(first, node.begin())) offer(first, -*step_of(node));
}

constexpr Rule kCounterRules[] = {
    {"shift-variable",
     "keep a variable at another offset",
     {Kind::Variable},
     shift_variable,
     kContained},
    {"scale-variable", "count in the units that are used", {Kind::Variable}, scale_variable, kBold},
    {"derive-from-loop",
     "work a running value out from the loop's counter",
     {Kind::Compound},
     derive_from_loop,
     kBold},
    {"derive-from-counter",
     "work one counter out from another",
     {Kind::Compound},
     derive_from_counter},
    {"move-step", "step a counter on the other side of its uses", {Kind::Compound}, move_step},
};

}  // namespace

std::span<const Rule> counter_rules() { return kCounterRules; }

}  // namespace tcart::minify
