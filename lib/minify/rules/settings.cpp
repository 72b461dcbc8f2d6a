// Rules about the draw state that a cart sets once and for all, or never needs to set.

#include <algorithm>

#include "machine/addresses.h"
#include "minify/rules/draw_calls.h"
#include "minify/rules/main_loop.h"
#include "minify/rules/memory_writes.h"

namespace tcart::minify {
namespace {

using namespace trait;
using Verdict = ControlFlow::Verdict;
namespace address = machine::address;

// Whether a call puts back what PICO-8 starts with.
bool restores_default(Ref call, Builtin setter, const Facts& facts) {
  if (!call[1]) return true;
  if (setter != Builtin::Fillp && setter != Builtin::Camera) return false;
  for (const Ref argument : call.children(1)) {
    if (facts.value(argument).constant() != 0_fx || argument.spreads()) return false;
  }
  return true;
}

bool is_default_before(Ref statement, Builtin setter, const Facts& facts) {
  const auto alters = [&](Ref call) {
    return is_obscure(call, facts) ||
           (setter == Builtin::Pal && facts.calls(call, Builtin::Palt)) ||
           (facts.calls(call, setter) && !restores_default(call, setter, facts));
  };
  bool ever_altered = false;
  for (const Ref call : facts.root().nodes()) ever_altered |= call.is_call() && alters(call);
  return !ever_altered || facts.holds_before(statement, true, [&](int point) {
    bool altered = false;
    for_each_call(point, facts, [&](Ref call) { altered |= alters(call); });
    if (altered) return Verdict::Destroys;
    return call_of(facts.points()[point].node, setter, facts) ? Verdict::Establishes
                                                              : Verdict::Neither;
  });
}

bool random_numbers_matter(const Facts& facts) {
  for (const Ref call : facts.root().nodes()) {
    if (!call.is_call() || !overlap(facts.own_effects(call).senses, State::Random)) continue;
    const bool unused = facts.calls(call, Builtin::Rnd) && facts.parent(call).is(Kind::Perform);
    if (!unused && !facts.calls(call, Builtin::Stat) && !facts.only_function(facts.callee(call)))
      return true;
  }
  return facts.hardware().peeked.has(address::kRandomState,
                                     address::kButtons - address::kRandomState);
}

bool is_seeded_again(Ref statement, const Facts& facts) {
  return facts.holds_after(statement, [&](int point) {
    if (overlap(facts.effects_at(point).senses, State::Random)) return Verdict::Destroys;
    return call_of(facts.points()[point].node, Builtin::Srand, facts) ? Verdict::Establishes
                                                                      : Verdict::Neither;
  });
}

// Whether anything but `statement` may reach the sprite sheet, wherever that has been put.
bool uses_sheet(Ref statement, const Facts& facts) {
  for (const Ref part : facts.root().nodes()) {
    if (statement.contains(part)) continue;
    const bool by_address =
        facts.calls(part, Builtin::Print) && facts.print_actions(part).pokes &&
        !sets_only_registers(as_turn(facts.parent(part), facts).value_or(Turn{}).writes());
    if (by_address || (part.is(Kind::Unary) && part.op() >= Op::Peek)) return true;
    if (!part.is(Kind::Builtin) || part.builtin() == Builtin::Print ||
        part.builtin() == Builtin::Flip)
      continue;
    const Signature& signature = signature_of(part.builtin());
    const bool is_shape =
        signature.reads == State::Drawing && signature.writes == (State::Screen | State::Pen);
    if (overlap(signature.reads | signature.writes, State::Memory) && !is_shape) return true;
  }
  return draws_sprites(facts);
}

void drop_idle_setting(Ref node, const Facts& facts, Proposals& out) {
  const Ref call = node[0];
  const auto setter = facts.builtin_called(call);
  if (!setter || !facts.effects(call.children()).changes_nothing()) return;
  const Hardware& hardware = facts.hardware();
  const auto is_idle = [&](int first, int count) {
    return restores_default(call, *setter, facts) && !hardware.poked.has(first, count) &&
           !hardware.poked.has(address::kColourMode) && is_default_before(node, *setter, facts);
  };
  bool idle = false;
  switch (*setter) {
    case Builtin::Rnd:
    case Builtin::Srand:
      idle = !random_numbers_matter(facts) || is_seeded_again(node, facts);
      break;
    case Builtin::Palt:
      idle = !draws_sprites(facts) && !hardware.peeked.has(address::kDrawPalette, kColours);
      break;
    case Builtin::Fillp: idle = is_idle(address::kFillPattern, 3); break;
    case Builtin::Camera: idle = is_idle(address::kCameraX, 4); break;
    case Builtin::Clip: idle = is_idle(address::kClip, 4); break;
    case Builtin::Pal:
      idle = is_idle(address::kDrawPalette, address::kDrawStateEnd - address::kDrawPalette);
      break;
    default:
      idle = is_within(writes_of(node, facts).value_or(Writes{}), address::kSheetPage, 1) &&
             !uses_sheet(node, facts);
  }
  if (idle) out.add(Edit().remove(node));
}

// Colours at either end of a palette that stand for themselves, as they do from the start.
void trim_palette(Ref node, const Facts& facts, Proposals& out) {
  Turn turn = as_turn(node, facts).value_or(Turn{});
  Writes writes = turn.writes();
  if (!is_within(writes, address::kDisplayPalette, kColours) ||
      !has_to_itself(node, address::kDisplayPalette, kColours, facts))
    return;
  const size_t length = writes.size();
  const auto is_idle = [](const Writes::value_type& entry) {
    return (entry.second & kShownColourBits) == entry.first % kColours;
  };
  while (writes.size() > 1 && is_idle(*writes.begin())) writes.erase(writes.begin());
  while (writes.size() > 1 && is_idle(*writes.rbegin())) writes.erase(writes.rbegin()->first);
  const auto text = writes.size() < length ? poke_text(writes, node, facts) : std::nullopt;
  if (!text) return;
  turn.poke = *text;
  out.add(node, print_text(as_text(turn), facts));
}

// A statement that is alone in writing some registers, and always writes the same.
struct Setting {
  bool display_only = false;  // It makes no difference until the screen is shown.
  std::vector<Place> places;  // It is at one of these, and could be at any.
};

std::optional<Setting> as_setting(Ref node, const Facts& facts) {
  const auto writes = writes_of(node, facts);
  if (!writes || !facts.effects(node[0].children()).depends_on_nothing()) return {};
  const auto sets = [&](int first, int count) {
    return is_within(*writes, first, count) && has_to_itself(node, first, count, facts);
  };
  Setting setting;
  setting.display_only = sets(address::kDisplayPalette, kColours) || sets(address::kDisplayMode, 1);
  if (!setting.display_only && !sets(address::kDrawPalette, kColours) &&
      !(sets(address::kCameraX, 4) && !camera_may_scroll(facts)) && !sets(address::kFillPattern, 3))
    return {};
  setting.places = opening_places(facts, [&](Ref statement) {
    return statement != node &&
           (may_flip(statement, facts) || (!setting.display_only && may_draw(statement, facts)));
  });
  return is_among(node, setting.places) ? std::optional(std::move(setting)) : std::nullopt;
}

// Inside a loop it is repeated to no effect, and `do?` needs no space.
void move_setting(Ref node, const Facts& facts, Proposals& out) {
  constexpr ptrdiff_t kMostPlaces = 24;
  const auto setting = as_setting(node, facts);
  if (!setting) return;
  const auto first = setting->places.end() - std::min(std::ssize(setting->places), kMostPlaces);
  for (auto place = first; place != setting->places.end(); ++place) {
    if (place->holder != facts.parent(node) ||
        (place->at != node.begin() && place->at != node.end()))
      out.add(Edit().remove(node).insert(place->holder, place->at, node));
  }
}

// The first frame is then shown without it, and perhaps drawn without it.
void poke_with_flip(Ref node, const Facts& facts, Proposals& out) {
  const auto poke = as_turn(node, facts);
  const auto setting = poke ? as_setting(node, facts) : std::nullopt;
  if (!setting) return;
  for (const Ref head : facts.root().children()) {
    const auto loop = as_main_loop(head, facts);
    if (!loop || !is_among(*loop->body().begin(), setting->places)) continue;
    const Ref first = *loop->body().begin();
    for (const Ref carrier : {first, last_of(loop->body())}) {
      const auto flip = as_turn(carrier, facts);
      if (!flip || !flip->flips ||
          overlap(facts.effects({first.begin(), carrier.begin()}).changes, State::Clock))
        continue;
      const bool wiped = clears(carrier, facts) && first_frame_is_harmless(head, facts);
      const auto both = joined(*flip, *poke, carrier, facts);
      if (both && (setting->display_only || carrier == first || wiped))
        out.add(Edit(carrier, print_text(as_text(*both), facts)).remove(node));
    }
  }
}

constexpr Rule kSettingRules[] = {
    {"idle-setting",
     "drop a setting that is already so, or that nothing uses",
     {Kind::Perform},
     drop_idle_setting,
     kTidy | kOneWay},
    {"trim-palette",
     "leave out the colours that stay as they are",
     {Kind::Perform},
     trim_palette,
     kOneWay},
    {"move-setting",
     "make a setting somewhere else that needs no separator",
     {Kind::Perform},
     move_setting},
    {"poke-with-flip",
     "make a setting along with the flip",
     {Kind::Perform},
     poke_with_flip,
     kFollowsUp,
     Assurance::Tested},
};

}  // namespace

std::span<const Rule> setting_rules() { return kSettingRules; }

}  // namespace tcart::minify
