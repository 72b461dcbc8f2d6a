// Guesses that another way of going about it comes to the same.

#include "minify/guesses/product.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/callbacks.h"
#include "minify/rules/offsets.h"
#include "minify/rules/shapes.h"
#include "minify/rules/tabulation.h"

namespace tcart::minify {
namespace {

// The whole number that the expression's remainders are taken by, if they have one in common.
std::optional<int> period_of(Ref expression) {
  constexpr Fix kLongest = 32_fx;
  std::optional<Fix> period;
  for (const Ref part : expression.nodes()) {
    if (!part.is(Op::Modulo)) continue;
    const auto divisor = literal(part[1]);
    if (!divisor || !divisor->is_whole() || *divisor < 1_fx || *divisor > kLongest ||
        period.value_or(*divisor) != *divisor)
      return {};
    period = divisor;
  }
  return period ? std::optional(period->floor()) : std::nullopt;
}

// Lookups by `place`, from 0, that take each cell of the period to be as its middle is.
std::vector<Tree> tables_for(Ref node, Ref name, Fix start, int period, int cells,
                             const Tree& place, const Facts& facts) {
  std::vector<Fix> middles;
  middles.reserve(static_cast<size_t>(period) * cells);
  for (int cell = 0; cell < period * cells; ++cell)
    middles.push_back(start + Fix::from_int(2 * cell + 1) / Fix::from_int(2 * cells));
  const auto samples = samples_of(node, name, middles, facts);
  return samples ? lookups_of(*samples, binary(Op::Add, place, number(1)).root(),
                              facts.demand(node), facts)
                 : std::vector<Tree>{};
}

void tabulate_period(Ref node, const Facts& facts, Proposals& out) {
  const Ref name = facts.is_read(node) && facts.can_drop(node) ? only_variable(node, facts) : Ref();
  const auto period = name ? period_of(node) : std::nullopt;
  if (!period || facts.parent(node).is(Kind::Perform)) return;
  const Ref definition = only_assignment(name.id(), facts);
  const std::span<const Ref> names = facts.occurrences(name.id());
  const bool only_here = definition && node.contains(names[1]) && node.contains(names.back());
  for (const int cells : {1, 2, 4}) {
    const Tree scaled =
        combined(Op::Multiply, binary(Op::Modulo, name, number(*period)), number(cells));
    for (Tree& lookup : tables_for(node, name, 0_fx, *period, cells, scaled, facts))
      out.add(node, std::move(lookup));
    if (!only_here) continue;
    // The variable can count in cells, and lose its offset if the table is turned round.
    const Fix offset = constant_part(definition[1], facts);
    const Tree bare = offset_by(definition[1], -offset, facts);
    for (const Tree& count : Product{static_cast<double>(cells)}.distributed_over(bare.root())) {
      for (Tree& lookup : tables_for(node, name, offset, *period, cells,
                                     binary(Op::Modulo, name, number(*period * cells)), facts))
        out.add(Edit(node, std::move(lookup)).replace(definition[1], count));
    }
  }
}

// The largest product that a read is the only variable factor of.
Ref scaled_read(Ref read, const Facts& facts) {
  Ref whole = read;
  for (Ref outer = facts.parent(read); outer.is_expression(); outer = facts.parent(outer)) {
    const Product product = Product().times(outer);
    if (product.above != std::vector{read} || !product.below.empty()) break;
    whole = outer;
  }
  return whole;
}

// Puts `scale*stand_in` for each read of a variable. `divides` picks how the scale is spelled.
Edit with_reads_scaled(VariableId id, Ref stand_in, double scale, bool divides,
                       const Facts& facts) {
  Edit edit;
  for (const Ref name : facts.occurrences(id)) {
    if (!facts.is_read(name)) continue;
    const Ref whole = scaled_read(name, facts);
    const std::vector<Tree> spellings =
        Product{Product().times(whole).scale * scale, {stand_in}, {}, 0}.spellings();
    edit.replace(whole, divides ? spellings.back() : spellings.front());
  }
  return edit;
}

void clock_for_counter(Ref node, const Facts& facts, Proposals& out) {
  const auto step = step_of(node);
  if (!step || *step == 0_fx || !node[0].is(Kind::Variable) || facts.is_untracked(node[0].id()) ||
      !facts.can_name(Builtin::T))
    return;
  const int fps = facts.names(Builtin::SetFps) || find_callback("_update60", facts).named ? 60 : 30;
  const Tree clock = call(Builtin::T, {});
  for (const bool divides : {false, true}) {
    Edit edit =
        with_reads_scaled(node[0].id(), clock.root(), step->to_double() * fps, divides, facts);
    for (const Ref name : facts.occurrences(node[0].id())) {
      const Ref statement = facts.parent(name);
      if (facts.is_read(name)) continue;
      if (statement != node && !(is_plain_assignment(statement) && statement[1].is(Kind::Number)))
        return;
      edit.remove(statement);
    }
    out.add(std::move(edit));
  }
}

// Counts in the units of one of the uses.
void rescale_counter(Ref node, const Facts& facts, Proposals& out) {
  const VariableId id = node[0].id();
  const Ref::Siblings bounds = node.children(1, node.count() - 1);
  if (facts.usage(id).writes != 1 || bounds.span().size() + 2 != static_cast<size_t>(node.count()))
    return;
  for (const Ref name : facts.occurrences(id).subspan(1)) {
    const double scale = Product().times(scaled_read(name, facts)).scale;
    if (scale == 1) continue;
    for (const bool divides : {false, true}) {
      Edit edit = with_reads_scaled(id, node[0], 1 / scale, divides, facts);
      for (const Ref bound : bounds)
        edit.replace(
            bound, bound.is(0_fx) ? Tree(bound) : Product{scale}.times(bound).spellings().front());
      if (node.count() == 4)
        edit.insert(node, node.last().begin(), Product{scale}.spellings().front());
      out.add(std::move(edit));
    }
  }
}

void fuse_any_loops(Ref node, const Facts& facts, Proposals& out) {
  const Ref next = facts.next(node);
  if (!next || !same_heads(node, next) || facts.effects(node.last()).jumps) return;
  out.add(Edit()
              .insert(node.last(), node.end(),
                      substituted(next.last().children(), next[0].id(), node[0]))
              .remove(next));
}

// Elsewhere in its block, or to the head of a loop in that block.
void move_any_call(Ref node, const Facts& facts, Proposals& out) {
  const Ref holder = facts.parent(node);
  for (const Ref other : holder.children()) {
    if (other == node || !is_in_scope_at(node, other, facts)) continue;
    if (other.begin() != node.end())
      out.add(Edit().remove(node).insert(holder, other.begin(), node));
    if (other.is(Kind::For))
      out.add(Edit().remove(node).insert(other.last(), other.last().begin() + 1, node));
  }
  if (facts.next(node) && !never_falls_through(holder))
    out.add(Edit().remove(node).insert(holder, holder.end(), node));
}

constexpr Rule kMethodGuesses[] = {
    {"tabulate-period",
     "look up in a string what repeats with a remainder",
     {Kind::Binary, Kind::Call},
     tabulate_period,
     0,
     Assurance::Tested},
    {"clock",
     "use t() in place of counting frames",
     {Kind::Compound},
     clock_for_counter,
     trait::kGentle,
     Assurance::Tested},
    {"rough-scale",
     "count in about the units that are used",
     {Kind::For},
     rescale_counter,
     0,
     Assurance::Tested},
    {"fuse-any-loops",
     "merge two loops that touch the same things",
     {Kind::For},
     fuse_any_loops,
     0,
     Assurance::Tested},
    {"move-call",
     "make a call earlier, later or more often, where it needs no separator",
     {Kind::Perform},
     move_any_call,
     0,
     Assurance::Tested},
};

}  // namespace

std::span<const Rule> method_guesses() { return kMethodGuesses; }

}  // namespace tcart::minify
