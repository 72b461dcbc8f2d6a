#include "minify/rules/colouring.h"

#include <numeric>

#include "machine/addresses.h"
#include "minify/rules/draw_calls.h"

namespace tcart::minify {
namespace {

using Verdict = ControlFlow::Verdict;
namespace address = machine::address;

bool pen_is_set_before(Ref call, const Facts& facts) {
  return facts.holds_before(facts.statement_of(call), false, [&](int point) {
    return sets_pen(facts.points()[point].node, facts) ? Verdict::Establishes : Verdict::Neither;
  });
}

// Gives whether every colour can be seen.
bool add_colours(Colouring& colouring, const Facts& facts) {
  for (const Ref call : facts.root().nodes()) {
    if (!call.is_call()) continue;
    const Ref statement = facts.parent(call);
    if (statement.is(Kind::Perform) && as_turn(statement, facts)) {
      colouring.turns.push_back(statement);
      continue;
    }
    const bool prints = facts.calls(call, Builtin::Print);
    if (is_obscure(call, facts) ||
        (prints && call[1] && facts.value(call[1]).may_be(type::kControlText)))
      return false;
    const bool clears = colouring.shows_clears && facts.calls(call, Builtin::Cls);
    const auto place = clears ? 1 : colour_place(call, facts);
    if (!place) continue;
    if (const Ref colour = call[*place]) {
      (colour.is(Kind::Number) ? colouring.literals : colouring.computed).push_back(colour);
    } else if (clears) {
      colouring.unmovable.set(0);
    } else if (facts.calls(call, Builtin::Color) || !pen_is_set_before(call, facts)) {
      colouring.unmovable.set(kFirstPen.floor());
    }
  }
  // Text that reaches the foot of the screen scrolls in colour 0.
  if (!facts.hardware().cursor_readers.empty()) colouring.unmovable.set(0);
  return true;
}

// Whether pixels get to the screen only from the pen and cls(), and are only ever shown.
bool screen_is_private(const Facts& facts) {
  for (const Builtin other :
       {Builtin::Poke, Builtin::Poke2, Builtin::Poke4, Builtin::Memset, Builtin::Reload}) {
    if (facts.names(other)) return false;
  }
  return facts.hardware().screen_readers.empty() &&
         !facts.hardware().poked.has(address::kSheetPage,
                                     address::kDrawStateEnd - address::kSheetPage);
}

// Notes whether the palette is in force in time, and whether the starting screen shows through it.
bool note_start(Colouring& colouring, const Facts& facts) {
  const auto is_in_time = [&](Ref statement, bool to_draw) {
    return !may_flip(statement, facts) && is_among(statement, opening_places(facts, [&](Ref other) {
                                                     return may_flip(other, facts) ||
                                                            (to_draw && may_draw(other, facts));
                                                   }));
  };
  const Ref flip = only_flip(facts);
  const bool wiped = flip && clears(flip, facts) && first_frame_is_harmless(flip, facts);
  if (colouring.setter && !is_in_time(colouring.setter, !colouring.shows_clears)) {
    if (colouring.setter != flip || (!colouring.shows_clears && !wiped)) return false;
    colouring.first_frame_changes = true;
  }
  if (!colouring.shows_clears) return true;
  for (const Ref statement : colouring.turns) {
    if (clears(statement, facts) && is_in_time(statement, false)) return true;
  }
  if (wiped) {
    colouring.first_frame_changes = true;
  } else {
    colouring.unmovable.set();
  }
  return true;
}

std::optional<Colouring> colouring_by(int first, const Facts& facts) {
  Colouring colouring;
  colouring.address = first;
  colouring.shows_clears = first == address::kDisplayPalette;
  std::iota(colouring.palette.begin(), colouring.palette.end(), 0);
  if (!add_colours(colouring, facts)) return {};
  for (const Ref statement : colouring.turns) {
    const Writes writes = as_turn(statement, facts)->writes();
    if (!writes.empty() && !sets_only_registers(writes)) return {};
    if (!is_within(writes, first, kColours)) continue;
    colouring.setter = statement;
    for (const auto& [at, byte] : writes)
      colouring.palette[at - first] = byte & (colouring.shows_clears ? kShownColourBits : 15);
  }
  if (colouring.shows_clears && (!colouring.setter || !screen_is_private(facts) ||
                                 !has_to_itself({}, address::kDrawPalette, kColours, facts)))
    return {};
  if (!has_to_itself(colouring.setter, first, kColours, facts) || !note_start(colouring, facts))
    return {};
  return colouring;
}

}  // namespace

std::vector<Colouring> find_colourings(const Facts& facts) {
  std::vector<Colouring> found;
  constexpr uint32_t kOneColour = 0x0f0000;
  if (draws_sprites(facts) || facts.names(Builtin::Sset) || facts.names(Builtin::Stop) ||
      !pen_is_private(facts) || camera_may_scroll(facts) ||
      facts.demands().colour_bits() != kOneColour)
    return found;
  for (const int first : {address::kDrawPalette, address::kDisplayPalette}) {
    if (auto colouring = colouring_by(first, facts)) found.push_back(std::move(*colouring));
  }
  return found;
}

}  // namespace tcart::minify
