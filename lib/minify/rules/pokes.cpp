// Rules that trade one way of writing memory for another.

#include "minify/rules/arithmetic.h"
#include "minify/rules/main_loop.h"
#include "minify/rules/memory_writes.h"

namespace tcart::minify {
namespace {

using namespace trait;

void print_pokes(Ref node, const Facts& facts, Proposals& out) {
  Writes writes;
  Edit removals;
  for (Ref at = node; at && facts.can_name(Builtin::Print); at = facts.next(at)) {
    const auto own = writes_of(at, facts);
    if (!own) {
      if (at != node && facts.commute(at, node)) continue;
      return;
    }
    for (const auto& [place, byte] : *own) writes[place] = byte;
    if (at != node) removals.remove(at);
    const auto text = poke_text(writes, node, facts);
    if (!text) continue;
    const Tree printed = print_text(*text, facts);
    if (at != node || !same(node, printed.root())) out.add(Edit(removals).replace(node, printed));
  }
}

// A newline would break a line that has to be whole, and then the builtins are shorter.
void call_for_pokes(Ref node, const Facts& facts, Proposals& out) {
  const auto writes = writes_of(node, facts);
  if (!writes || writes->empty()) return;
  const int start = writes->begin()->first;
  if (!is_within(*writes, start, static_cast<int>(writes->size())) ||
      !facts.can_name(Builtin::Poke) || call_of(node, Builtin::Poke, facts))
    return;
  Tree arguments = number(start);
  for (const auto& [at, byte] : *writes) {
    const int colour = byte < 0x80 ? byte & 15 : (byte & 15) - kColours;
    arguments += number(is_shown_colour(at) && !facts.hardware().peeked.has(at) ? colour : byte);
  }
  out.add(node, perform(call(Builtin::Poke, arguments)));
}

// `for i=1,#p do pal(i,p[i],1) end` and the like are pal(p,1).
void set_palette_from_list(Ref node, const Facts& facts, Proposals& out) {
  const Ref set = node.last().count() == 1 ? call_of(node.last()[0], Builtin::Pal, facts) : Ref();
  if (!set || set.count() < 3 || !set[1].is_variable(node[0].id()) || (set[3] && !literal(set[3])))
    return;
  const Ref walk = facts.walked_by(node);
  const bool counted = node.is(Kind::For) && node.count() == 4 && node[1].is(1_fx) &&
                       node[2].is(Op::Length) && set[2].is(Kind::Index) &&
                       same(set[2][0], node[2][0]) && same(set[2][1], set[1]);
  const bool walked = walk && walk[0].builtin() != Builtin::All && node.targets() == 2 &&
                      set[2].is_variable(node[1].id());
  const Ref list = counted ? node[2][0] : walked ? walk[1] : Ref();
  if (list && facts.can_repeat(list) && facts.value(list).only(type::kTable) &&
      facts.is_dense_list(facts.value(list).tables)) {
    out.add(node, perform(call(set[0], Tree(list) + set.children(3))));
  }
}

// poke(a,x)poke(a+1,y) is poke(a,x,y).
void join_pokes(Ref node, const Facts& facts, Proposals& out) {
  const Ref first = call_of(node, Builtin::Poke, facts);
  const Ref second = first ? call_of(facts.next(node), Builtin::Poke, facts) : Ref();
  if (!second || first.count() < 3 || second.count() < 3 || !facts.can_repeat(first[1]) ||
      !facts.is_number(first[1]))
    return;
  if (!same(plus(first[1], Fix::from_int(first.count() - 2)).root(), second[1]) ||
      facts.effects(first).disturbs(facts.effects(second.children(1))))
    return;
  out.add(Edit().insert(first, first.end(), second.children(2)).remove(facts.next(node)));
}

constexpr Rule kPokeRules[] = {
    {"print-poke",
     "set memory or a palette by printing a control code",
     {Kind::Perform, Kind::For, Kind::ForIn},
     print_pokes,
     kBold},
    {"call-poke",
     "set memory or a palette with poke()",
     {Kind::Perform, Kind::For, Kind::ForIn},
     call_for_pokes},
    {"palette-list",
     "hand pal() the whole list",
     {Kind::For, Kind::ForIn},
     set_palette_from_list,
     kOneWay},
    {"join-pokes", "poke neighbouring bytes in one call", {Kind::Perform}, join_pokes, kOneWay},
};

}  // namespace

std::span<const Rule> poke_rules() { return kPokeRules; }

}  // namespace tcart::minify
