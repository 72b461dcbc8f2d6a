// Rules for the notes that follow "\a" in a printed string.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <tuple>

#include "minify/rules/rule.h"
#include "semantics/text_commands.h"
#include "sound/data.h"

namespace tcart::minify {
namespace {

constexpr int kOctaves = 6;

TextSound sound_of(std::string_view code) {
  TextParser parser(code);
  parser.next();
  return parser.sound();
}

bool sounds_alike(const TextSound& a, const TextSound& b) {
  const auto fields = [](const TextSound::Effect& effect) {
    return std::tie(effect.notes, effect.filters, effect.speed, effect.loop_start, effect.loop_end);
  };
  return a.index == b.index && a.effect.has_value() == b.effect.has_value() &&
         (!a.effect || fields(*a.effect) == fields(*b.effect));
}

// For each octave that the notes so far can leave selected, their shortest spelling.
using NoteSpellings = std::array<std::optional<std::string>, kOctaves>;

bool is_shorter(const std::optional<std::string>& a, const std::optional<std::string>& b) {
  return a && (!b || a->size() < b->size());
}

// `b#` and `c-` reach into the next octave, which can save naming it.
NoteSpellings with_pitch(const NoteSpellings& before, int pitch) {
  constexpr std::array<std::string_view, 14> kNames = {"c-", "c", "c#", "d", "d#", "e", "f",
                                                       "f#", "g", "g#", "a", "a#", "b", "b#"};
  NoteSpellings after;
  for (int to = 0; to < kOctaves; ++to) {
    const int name = pitch - 12 * to + 1;
    if (name < 0 || name >= std::ssize(kNames)) continue;
    for (int from = 0; from < kOctaves; ++from) {
      if (!before[from]) continue;
      std::string text = *before[from] + std::string(kNames[name]);
      if (from != to) text += std::to_string(to);
      if (is_shorter(text, after[to])) after[to] = std::move(text);
    }
  }
  return after;
}

// Only what differs from the note before is written.
std::string voice_change(sound::Note from, sound::Note to) {
  std::string text;
  if (to.instrument() != from.instrument()) text += fmt::format("i{}", to.instrument());
  if (to.effect() != from.effect()) text += fmt::format("x{}", static_cast<int>(to.effect()));
  switch (to.volume() - from.volume()) {
    case 0: return text;
    case 1: return text + '>';
    case -1: return text + '<';
    default: return text + fmt::format("v{}", to.volume());
  }
}

std::string spell_notes(std::span<const uint16_t> notes) {
  // No notes at all would be a beep.
  while (notes.size() > 1 && notes.back() == 0) notes = notes.first(notes.size() - 1);
  sound::Note voice = {sound_of("\ac").effect->notes[0]};
  NoteSpellings spellings;
  spellings[voice.pitch() / 12] = "";
  for (const uint16_t bits : notes) {
    const std::string prefix = bits == 0 ? "." : voice_change(voice, {bits});
    for (std::optional<std::string>& text : spellings) {
      if (text) *text += prefix;
    }
    if (bits == 0) continue;
    voice = {bits};
    spellings = with_pitch(spellings, voice.pitch());
  }
  return std::ranges::min(spellings, is_shorter).value_or("");
}

std::string spell_header(const TextSound::Effect& effect) {
  // What has no digit is spelled wrongly, and so refused when it is read back.
  const auto digit = [](int value) { return text_parameter(value).value_or('0'); };
  const TextSound::Effect plain;
  std::string text;
  if (effect.speed != plain.speed) text += {'s', digit(effect.speed)};
  if (effect.filters != plain.filters) text += {'z', digit(effect.filters / 2)};
  if (effect.loop_start != plain.loop_start || effect.loop_end != plain.loop_end)
    text += {'l', digit(effect.loop_start), digit(effect.loop_end)};
  return text;
}

// The shortest code that puts the same bytes in memory, if it is shorter than `written`.
std::string respelled(std::string_view written, const TextSound& wanted, std::string_view ending) {
  const std::string start = wanted.index ? fmt::format("\a{}", *wanted.index) : "\a";
  std::string best(written);
  const auto consider = [&](const std::string& body) {
    const std::string code = start + body + std::string(ending);
    if (code.size() < best.size() && sounds_alike(sound_of(code), wanted)) best = code;
  };
  consider("");
  if (wanted.effect) consider(spell_header(*wanted.effect) + spell_notes(wanted.effect->notes));
  return best;
}

void shorten_notes(Ref call, const Facts& facts, Proposals& out) {
  if (!facts.calls(call, Builtin::Print) || !call[1].is(Kind::String)) return;
  const std::string text = facts.symbols.text(call[1].id()).bytes;
  if (text.find('\a') == std::string::npos) return;
  std::string shorter;
  size_t copied = 0;
  TextParser parser(text);
  for (TextCommand command = parser.next(); command.begin < text.size() && !command.ends_text();
       command = parser.next()) {
    // One that is cut short takes the final newline for a parameter.
    if (command.op != TextOp::Sound || command.end > text.size()) continue;
    const bool is_last = command.end == text.size() || text[command.end] == '\n';
    shorter += text.substr(copied, command.begin - copied);
    shorter += respelled(std::string_view(text).substr(command.begin, command.end - command.begin),
                         parser.sound(), is_last ? "" : " ");
    copied = command.end;
  }
  shorter += text.substr(copied);
  if (shorter != text) out.add(call[1], leaf(Kind::String, facts.symbols.intern(shorter)));
}

constexpr Rule kSoundRules[] = {
    {"short-notes",
     "leave out what printed notes need not say",
     {Kind::Call},
     shorten_notes,
     trait::kOneWay | trait::kLocal},
};

}  // namespace

std::span<const Rule> sound_rules() { return kSoundRules; }

}  // namespace tcart::minify
