#include "minify/whole/frame_loop.h"

#include <algorithm>

#include "machine/addresses.h"
#include "minify/rules/callbacks.h"

namespace tcart::minify {
namespace {

namespace address = machine::address;

bool only_draws(Ref call, const Facts& facts) {
  if (facts.calls_unknown(call) || overlap(facts.own_effects(call).senses, State::Input))
    return false;
  bool plain = true;
  facts.for_each_target(call, [&](Ref target) {
    if (!target.is(Kind::Builtin)) return;
    const Signature& signature = signature_of(target.builtin());
    switch (target.builtin()) {
      case Builtin::Flip: break;
      case Builtin::Reset: plain = false; break;
      case Builtin::Print: plain &= !facts.print_actions(call).sounds; break;
      case Builtin::SetFps:
        plain &= call[1].is(60_fx) && facts.runs_once(facts.statement_of(call));
        break;
      default: plain &= !overlap(signature.reads | signature.writes, State::World);
    }
  });
  return plain;
}

// The top level and then the callback, if there is one.
using Blocks = std::vector<Ref>;

// Whether a statement that `prepares` is sure to run before any that `needs` it.
bool is_prepared(const Blocks& blocks, const Facts& facts, const std::function<bool(Ref)>& prepares,
                 const std::function<bool(Ref)>& needs) {
  std::vector<Place> places;
  for (const Ref block : blocks) {
    if (!add_opening_places(block, facts, needs, places)) break;
  }
  return std::any_of(places.begin(), places.end(), [&](Place place) {
    return place.at != place.holder.end() && prepares(Ref(place.at)) && !needs(Ref(place.at));
  });
}

bool starts_alike_every_time(const Blocks& blocks, const Facts& facts) {
  const auto is_random = [&](Ref part) {
    return overlap(facts.effects(part).senses, State::Random);
  };
  const auto seeds = [&](Ref statement) {
    return static_cast<bool>(call_of(statement, Builtin::Srand, facts));
  };
  if (std::any_of(blocks.begin(), blocks.end(), is_random) &&
      !is_prepared(blocks, facts, seeds, is_random))
    return false;
  const Hardware& hardware = facts.hardware();
  const bool reads_screen =
      !hardware.screen_readers.empty() || hardware.poked.has(address::kSheetPage, 3);
  return !reads_screen ||
         is_prepared(
             blocks, facts, [&](Ref statement) { return clears(statement, facts); },
             [&](Ref statement) {
               return may_draw(statement, facts) && !clears(statement, facts);
             });
}

// The Block of the cart's one callback, if nothing flips and it always runs to its end.
Ref sole_callback(const Facts& facts) {
  const Callback draw = find_callback("_draw", facts);
  const Callback fast = find_callback("_update60", facts);
  const Ref definition = fast.named ? fast.definition : draw.definition;
  if (!definition || draw.named == fast.named || find_callback("_init", facts).named ||
      find_callback("_update", facts).named)
    return {};
  const Ref body = definition[1].last();
  for (const Ref block : {facts.root(), body}) {
    if (facts.effects(block).jumps || overlap(facts.effects(block).changes, State::Clock))
      return {};
  }
  return body[0] ? body : Ref();
}

}  // namespace

std::optional<FrameLoop> find_frame_loop(const Facts& facts) {
  if (facts.symbols.opaque() || !facts.hardware().peeked.empty()) return {};
  for (const Ref call : facts.root().nodes()) {
    if (call.is_call() && !only_draws(call, facts)) return {};
  }
  FrameLoop loop;
  Blocks blocks = {facts.root()};
  if (const Ref flip = only_flip(facts)) {
    loop.boundary = {facts.parent(flip), flip.begin()};
    for (const Ref head : facts.root().children()) {
      const auto endless = as_main_loop(head, facts);
      for (const Ref statement : endless ? endless->body() : head.children(0, 0))
        loop.statements.push_back(statement);
    }
    std::rotate(loop.statements.begin(),
                std::find(loop.statements.begin(), loop.statements.end(), flip),
                loop.statements.end());
  } else if (const Ref body = sole_callback(facts)) {
    loop.boundary = {body, body.end()};
    blocks.push_back(body);
    for (const Ref statement : body.children()) loop.statements.push_back(statement);
  } else {
    return {};
  }
  Effects all;
  for (const Ref statement : loop.statements) all |= facts.effects(statement);
  if (all.table_writes != 0 || !starts_alike_every_time(blocks, facts)) return {};
  for (VariableId id = 0; id < facts.variable_count(); ++id) {
    if (facts.occurrences(id).empty() || (all.writes & facts.bit_of(id)) == 0 ||
        !facts.live_before(loop.statements.front(), id))
      continue;
    if (!facts.held_by(id).only(type::kNumber | type::kFalsy | type::kTrue) ||
        !facts.is_visible(id, Ref(loop.boundary.at - 1)))
      return {};
    loop.carried.push_back(id);
  }
  return loop;
}

}  // namespace tcart::minify
