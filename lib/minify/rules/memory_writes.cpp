#include "minify/rules/memory_writes.h"

#include <fmt/format.h>

#include <algorithm>

#include "machine/addresses.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/calculator.h"
#include "minify/rules/draw_calls.h"
#include "semantics/text_commands.h"

namespace tcart::minify {
namespace {

namespace address = machine::address;

bool is_drawn_colour(int at) {
  return at >= address::kDrawPalette && at < address::kDisplayPalette;
}

// Finds the bytes that statements write, if that is all that they do and it is always the same.
class WriteFinder {
 public:
  explicit WriteFinder(const Facts& facts) : facts_(facts), calculate_(facts) {}

  Writes writes;

  bool add(Ref statement) {
    if (statement.is(Kind::For) || statement.is(Kind::ForIn)) return add_loop(statement);
    if (!statement.is(Kind::Perform) || statement[0].last().spreads() ||
        !facts_.effects(statement[0].children()).changes_nothing())
      return false;
    const Ref call = statement[0];
    if (facts_.calls(call, Builtin::Pal)) return add_palette(call);
    if (facts_.calls(call, Builtin::Print)) return add_text(call);
    if (facts_.calls(call, Builtin::Camera)) return add_camera(call);
    if (facts_.calls(call, Builtin::Fillp)) return add_pattern(call);
    const auto start =
        facts_.calls(call, Builtin::Poke) && call[1] ? calculate_(call[1]) : std::nullopt;
    if (!start) return false;
    int at = start->floor() & 0xffff;
    writes[at] = 0;
    for (const Ref argument : call.children(2)) {
      const auto byte = calculate_(argument);
      if (!byte) return false;
      writes[at++] = byte->floor();
    }
    return at <= address::kEnd;
  }

 private:
  bool add_text(Ref call) {
    if (call.count() != 2 || !call[1].is(Kind::String)) return false;
    const auto poked = writes_of(facts_.symbols.text(call[1].id()).bytes);
    for (const auto& [at, byte] : poked.value_or(Writes{})) writes[at] = byte;
    return poked.has_value();
  }

  void add_word(int at, Fix value) {
    writes[at] = value.floor();
    writes[at + 1] = value.floor() >> 8;
  }

  bool add_camera(Ref call) {
    const auto x = call[1] ? calculate_(call[1]) : 0_fx;
    const auto y = call[2] ? calculate_(call[2]) : 0_fx;
    if (!x || !y) return false;
    add_word(address::kCameraX, *x);
    add_word(address::kCameraY, *y);
    return true;
  }

  // The flags can be left out if they are off, and nothing else can set them.
  bool add_pattern(Ref call) {
    const auto pattern = call[1] ? calculate_(call[1]) : std::nullopt;
    if (!pattern || !pattern->is_whole() ||
        !has_to_itself(facts_.parent(call), address::kFillFlags, 1, facts_))
      return false;
    add_word(address::kFillPattern, *pattern);
    return true;
  }

  bool add_palette(Ref call) {
    if (!call[1]) return false;
    const auto entries = numbers_in(constant_list(call[1], facts_));
    const Ref which = call[entries ? 2 : 3];
    const auto palette = which ? calculate_(which) : 0_fx;
    // The draw palette also holds which colours are clear in sprites.
    if (palette != 1_fx && (palette != 0_fx || draws_sprites(facts_) ||
                            facts_.hardware().peeked.has(address::kDrawPalette, kColours)))
      return false;
    const auto set = [&](Fix index, Fix colour) {
      writes[address::kDrawPalette + palette->floor() * kColours + (index.floor() & 15)] =
          colour.floor() & (palette == 1_fx ? 0xff : 15);
    };
    if (entries) {
      // Where two keys mean one colour, the order of pairs() would decide.
      if (entries->empty() ||
          entries->rbegin()->first.floor() - entries->begin()->first.floor() >= kColours)
        return false;
      for (const auto& [index, colour] : *entries) {
        if (!index.is_whole()) return false;
        set(index, colour);
      }
      return true;
    }
    const auto index = call[2] ? calculate_(call[1]) : std::nullopt;
    const auto colour = index ? calculate_(call[2]) : std::nullopt;
    if (colour) set(*index, *colour);
    return colour.has_value();
  }

  bool add_loop(Ref loop) {
    constexpr size_t kMostTurns = 64;
    if (loop.last().count() != 1 || !loop.last()[0].is(Kind::Perform)) return false;
    const Ref body = loop.last()[0];
    if (const auto values = counter_values(loop, facts_, kMostTurns)) {
      return std::all_of(values->begin(), values->end(), [&](Fix value) {
        calculate_.set(loop[0].id(), value);
        return add(body);
      });
    }
    const Ref walk = facts_.walked_by(loop);
    const Ref list = walk && loop.targets() == 2 && walk[0].builtin() != Builtin::All
                         ? constant_list(walk[1], facts_)
                         : Ref();
    const auto entries = list && !has_kind(list, Kind::Entry) ? numbers_in(list) : std::nullopt;
    return entries && std::all_of(entries->begin(), entries->end(), [&](const auto& entry) {
             calculate_.set(loop[0].id(), entry.first);
             calculate_.set(loop[1].id(), entry.second);
             return add(body);
           });
  }

  const Facts& facts_;
  Calculator calculate_;
};

// Whether the palettes are still as at power-on when a statement starts.
bool palettes_are_untouched(Ref statement, const Facts& facts) {
  return facts.holds_before(statement, true, [&](int point) {
    bool touches = facts.effects_at(point).calls != 0;
    for (const Node& node : facts.work_of(point).span()) {
      const Ref call(&node);
      if (!call.is_call() || !overlap(facts.own_effects(call).changes, State::Pen)) continue;
      const Ref holder = facts.parent(call);
      const auto known = holder.is(Kind::Perform) && facts.runs_once(holder)
                             ? writes_of(holder, facts)
                             : std::nullopt;
      const auto called = facts.builtin_called(call);
      if (known) {
        touches |= !known->empty() && known->begin()->first < address::kClip &&
                   known->rbegin()->first >= address::kDrawPalette;
      } else {
        touches |= !called || called == Builtin::Pal ||
                   (facts.hardware().poked.has(address::kDrawPalette, 2 * kColours) &&
                    (called == Builtin::Print || signature_of(*called).writes == State::Ram));
      }
    }
    return touches ? ControlFlow::Verdict::Destroys : ControlFlow::Verdict::Neither;
  });
}

// A palette entry in a character that needs no escape, and is light on X.
char spell(int at, uint8_t byte, const Facts& facts) {
  constexpr uint8_t kDigitZero = '0';
  const bool hidden = !facts.hardware().peeked.has(address::kDrawPalette, 2 * kColours);
  if (hidden && is_shown_colour(at))
    return static_cast<char>(byte < 0x80 ? kDigitZero | (byte & 15) : byte & kShownColourBits);
  if (hidden && is_drawn_colour(at) && !draws_sprites(facts))
    return static_cast<char>(kDigitZero | (byte & 15));
  return static_cast<char>(byte);
}

// Whether a call may set any of these registers through the builtin that is meant for them.
bool sets_by_name(Ref call, int first, int count, const Facts& facts) {
  const auto meets = [&](int start, int length) {
    return first < start + length && start < first + count;
  };
  const auto called = facts.builtin_called(call);
  if (!called) return is_obscure(call, facts);
  switch (*called) {
    case Builtin::Pal:
    case Builtin::Palt:
      return meets(address::kDrawPalette, 2 * kColours) ||
             meets(address::kSecondaryPalette, kColours);
    case Builtin::Camera: return meets(address::kCameraX, 4);
    case Builtin::Fillp: return meets(address::kFillPattern, 3);
    default: return called == Builtin::Reset || called == Builtin::Run;
  }
}

}  // namespace

std::optional<Writes> writes_of(Ref statement, const Facts& facts) {
  WriteFinder finder(facts);
  return finder.add(statement) ? std::optional(std::move(finder.writes)) : std::nullopt;
}

std::optional<Writes> writes_of(std::string_view text) {
  const TextCommand command = TextParser(text).next();
  if (command.op != TextOp::PokeRest || command.data.empty()) return {};
  int at = command.value;
  Writes writes;
  for (const char byte : command.data) writes[at++] = byte;
  return at <= address::kEnd ? std::optional(writes) : std::nullopt;
}

bool is_within(const Writes& writes, int first, int count) {
  return !writes.empty() && writes.begin()->first >= first &&
         writes.rbegin()->first < first + count;
}

std::optional<std::array<Fix, 2>> camera_in(const Writes& writes) {
  if (writes.size() != 4 || !is_within(writes, address::kCameraX, 4)) return {};
  const auto word = [&](int at) { return Fix::from_int(writes.at(at) | writes.at(at + 1) << 8); };
  return std::array{word(address::kCameraX), word(address::kCameraY)};
}

bool is_shown_colour(int at) {
  return at >= address::kDisplayPalette && at < address::kDisplayPalette + kColours;
}

bool has_to_itself(Ref statement, int first, int count, const Facts& facts) {
  const Hardware& hardware = facts.hardware();
  // A colour can then carry a pattern.
  if (hardware.peeked.has(first, count) || hardware.poked.has(address::kColourMode)) return false;
  for (const Ref call : facts.root().nodes()) {
    if (!call.is_call() || (statement && statement.contains(call))) continue;
    if (facts.pokes(call).has(first, count) || sets_by_name(call, first, count, facts))
      return false;
  }
  return true;
}

std::optional<std::string> poke_text(const Writes& writes, Ref place, const Facts& facts) {
  if (writes.empty()) return {};
  const int start = writes.begin()->first;
  const int end = writes.rbegin()->first + 1;
  const bool gaps = end - start != std::ssize(writes);
  const bool in_palettes =
      start >= (draws_sprites(facts) ? address::kDisplayPalette : address::kDrawPalette) &&
      end <= address::kClip;
  if (gaps && (!in_palettes || !palettes_are_untouched(place, facts))) return {};
  // Printing puts back the cursor that it started with.
  if (start <= address::kCursorY && end > address::kCursorHome) return {};
  std::string text = fmt::format("\6!{:04x}", start);
  for (int at = start; at < end; ++at)
    text += spell(at, writes.contains(at) ? writes.at(at) : at % kColours, facts);
  return text;
}

}  // namespace tcart::minify
