// Rules that let a palette do the work of a colour's offset or lookup table.

#include <algorithm>
#include <array>

#include "minify/expressions/dataflow.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/calculator.h"
#include "minify/rules/colouring.h"
#include "minify/rules/offsets.h"

namespace tcart::minify {
namespace {

using namespace trait;

// The operand of a lookup or a clamp whose whole part decides the colour.
Ref index_in(Ref lookup, const Facts& facts) {
  if (lookup.is(Kind::Index))
    return facts.can_drop(lookup[0]) && facts.is_whole(lookup[1]) ? lookup[1] : Ref();
  const auto called =
      lookup.last() && lookup.last().spreads() ? std::nullopt : facts.builtin_called(lookup);
  if (called == Builtin::Ord)
    return lookup.count() == 3 && facts.can_drop(lookup[1]) ? lookup[2] : Ref();
  if (called != Builtin::Min && called != Builtin::Max && called != Builtin::Mid) return {};
  Ref index;
  for (const Ref operand : lookup.children(1)) {
    if (facts.can_drop(operand) && facts.value(operand).constant()) continue;
    if (std::exchange(index, operand)) return {};
  }
  return index;
}

// A palette that is being put together, and the changes to colours that go with it.
class Repainting {
 public:
  Repainting(const Colouring& old, const Facts& facts) : old_(old), facts_(facts) {}

  // Each of these gives whether the palette can still serve.

  // The colour arguments will be `offset` more.
  bool shift(const std::vector<Ref>& colours, Fix offset) {
    for (const Ref colour : colours) {
      const bool fits = for_each_whole(facts_.value(colour).as_argument(), [&](int k) {
        return claim(k + offset.floor(), old_.palette[k & 15]);
      });
      if (!fits || (offset != 0_fx && !facts_.is_number(colour))) return false;
    }
    if (offset == 0_fx) return true;
    for (const Ref sum : sums_behind(colours, facts_)) replace(sum, offset_by(sum, offset, facts_));
    return true;
  }

  // The lookup gives way to its index, plus `offset`.
  bool absorb(Ref lookup, Fix offset) {
    const Ref index = index_in(lookup, facts_);
    const Value range = sharp_range(index, facts_);
    if (!range.is_number() || int64_t{range.most} - range.least > (64_fx).bits) return false;
    Calculator calculate(facts_);
    for (int k = Fix{range.least}.floor(); k <= Fix{range.most}.floor(); ++k) {
      calculate.pretend(index, Fix::from_int(k));
      const auto colour = calculate.evaluate(lookup).as_argument().constant();
      if (!colour || !claim(k + offset.floor(), old_.palette[colour->floor() & 15])) return false;
    }
    replace(lookup, offset == 0_fx ? single(index) : offset_by(index, offset, facts_));
    return true;
  }

  void propose(Proposals& out) {
    for (int slot = 0; slot < kColours; ++slot) {
      if (old_.unmovable[slot] && !claim(slot, old_.palette[slot])) return;
    }
    for (const Ref colour : old_.literals) {
      const auto slot = slot_for(colour.number().floor() & 15);
      if (!slot) return;
      if (*slot != (colour.number().floor() & 15)) replace(colour, number(*slot));
    }
    std::vector<Turn> turns;
    for (const Ref statement : old_.turns) {
      Turn& turn = turns.emplace_back(*as_turn(statement, facts_));
      if (!turn.clears || !old_.shows_clears) continue;
      turn.clears = slot_for(*turn.clears);
      if (!turn.clears) return;
    }
    Writes writes;
    for (int slot = first_changed(); slot <= last_changed(); ++slot)
      writes[old_.address + slot] = slots_[slot].value_or(slot);
    const auto text = writes.empty() ? "" : poke_text(writes, old_.setter, facts_);
    if (!text) return;
    for (size_t i = 0; i < turns.size(); ++i) {
      const Ref statement = old_.turns[i];
      Turn& turn = turns[i];
      if (statement == old_.setter) turn.poke = *text;
      if (turn == as_turn(statement, facts_)) continue;
      const bool printed =
          printed_text(statement, facts_) != nullptr && (turn.clears || !turn.poke.empty());
      replace(statement, printed ? print_text(as_text(turn), facts_) : as_calls(turn, facts_));
    }
    if (!old_.setter && !text->empty())
      edit_.insert(facts_.root(), facts_.root().begin() + 1, print_text(*text, facts_));
    if (are_apart(replaced_) && (!writes.empty() || old_.setter)) out.add(std::move(edit_));
  }

 private:
  template <class Visit>
  static bool for_each_whole(const Value& range, Visit visit) {
    const int first = Fix{range.least}.floor();
    const int last = std::min(Fix{range.most}.floor(), first + kColours - 1);
    for (int k = first; k <= last; ++k) {
      if (!visit(k)) return false;
    }
    return true;
  }

  void replace(Ref old, Tree replacement) {
    replaced_.push_back(old);
    edit_.replace(old, std::move(replacement));
  }

  bool claim(int colour, uint8_t shown) {
    std::optional<uint8_t>& slot = slots_[colour & 15];
    if (!slot) slot = shown;
    return slot == shown;
  }

  bool is_changed(int slot) const { return slots_[slot].value_or(slot) != slot; }
  int first_changed() const {
    int slot = 0;
    while (slot < kColours && !is_changed(slot)) ++slot;
    return slot;
  }
  int last_changed() const {
    int slot = kColours - 1;
    while (slot >= 0 && !is_changed(slot)) --slot;
    return slot;
  }

  // Where a single colour is cheapest to keep.
  std::optional<int> slot_for(int colour) {
    const uint8_t shown = old_.palette[colour];
    const auto cost = [&](int slot) {
      const int growth = slot == shown || last_changed() < 0
                             ? 0
                             : std::max({0, first_changed() - slot, slot - last_changed()});
      return 8 * growth + (slot > 9 ? 6 : 0) + (slots_[slot] ? 0 : 2) +
             (slot == colour || slot == 0 ? 0 : 1) + (slot != shown && last_changed() < 0 ? 64 : 0);
    };
    std::optional<int> best;
    for (int slot = 0; slot < kColours; ++slot) {
      if (slots_[slot].value_or(shown) == shown && (!best || cost(slot) < cost(*best))) best = slot;
    }
    if (best) slots_[*best] = shown;
    return best;
  }

  const Colouring& old_;
  const Facts& facts_;
  std::array<std::optional<uint8_t>, kColours> slots_;
  std::vector<Ref> replaced_;
  Edit edit_;
};

void propose_repaintings(const Colouring& old, const Facts& facts, Proposals& out) {
  const std::vector<Ref>& colours = old.computed;
  std::vector<Fix> offsets = {0_fx};
  for (const Ref sum : sums_behind(colours, facts)) {
    const Fix offset = -flr(constant_part(sum, facts));
    if (std::find(offsets.begin(), offsets.end(), offset) == offsets.end())
      offsets.push_back(offset);
  }
  // An offset saves too little to pay for a new palette.
  for (const Fix offset : old.setter ? offsets : std::vector<Fix>{}) {
    Repainting repainting(old, facts);
    if (repainting.shift(colours, offset)) repainting.propose(out);
  }
  for (const Ref lookup : colours) {
    const Ref index = index_in(lookup, facts);
    if (!index) continue;
    std::vector<Ref> others = colours;
    std::erase(others, lookup);
    for (const Fix offset : {0_fx, -flr(constant_part(index, facts))}) {
      Repainting repainting(old, facts);
      if (repainting.absorb(lookup, offset) && repainting.shift(others, 0_fx))
        repainting.propose(out);
    }
  }
}

template <bool kFirstFrameChanges>
void repaint(Ref node, const Facts& facts, Proposals& out) {
  if (node != facts.root() || !facts.can_name(Builtin::Print) || !facts.can_name(Builtin::Cls) ||
      !facts.can_name(Builtin::Flip))
    return;
  for (const Colouring& old : find_colourings(facts)) {
    if (old.first_frame_changes == kFirstFrameChanges) propose_repaintings(old, facts, out);
  }
}

constexpr Rule kPaletteRules[] = {
    {"palette",
     "let the palette offset or look up the colours",
     {Kind::Block},
     repaint<false>,
     kBold | kOneWay | kCostly},
    {"palette-with-flip",
     "let the palette that is set with the flip offset or look up the colours",
     {Kind::Block},
     repaint<true>,
     kBold | kOneWay | kCostly,
     Assurance::Tested},
};

}  // namespace

std::span<const Rule> palette_rules() { return kPaletteRules; }

}  // namespace tcart::minify
