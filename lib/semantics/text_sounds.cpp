// The notes that can follow \a in printed text.

#include <algorithm>

#include "semantics/text_commands.h"

namespace tcart {
namespace {

constexpr int kLastSound = 63;
constexpr int kHighestPitch = 63;
constexpr int kLoudest = 7;

bool is_decimal(uint8_t byte) { return byte >= '0' && byte <= '9'; }

}  // namespace

// What carries over from one note to the next.
struct TextParser::Voice {
  int octave = 3;
  int instrument = 5;
  int volume = 5;
  int effect = 0;

  uint16_t note(int pitch) const {
    return uint16_t(std::clamp(pitch, 0, kHighestPitch) | instrument << 6 | volume << 9 |
                    effect << 12);
  }
};

bool TextParser::at_end_of_sound() const { return peek() == ' ' || peek() == '\n' || peek() == 0; }

// sound = [digit [digit]] effect [" "]
void TextParser::read_sound() {
  sound_ = {};
  if (is_decimal(peek())) {
    int index = parameter();
    if (is_decimal(peek())) index = index * 10 + parameter();
    sound_.index = std::min(index, kLastSound);
  }
  if (!sound_.index || !at_end_of_sound()) sound_.effect = read_effect();
  if (remaining() > 0 && peek() != '\n') take();
}

// effect = {"s" speed | "z" filters | "l" start end} {note}
TextSound::Effect TextParser::read_effect() {
  TextSound::Effect effect;
  while (true) {
    if (accept('s')) {
      effect.speed = uint8_t(parameter());
    } else if (accept('z')) {
      effect.filters = uint8_t(parameter() * 2);
    } else if (accept('l')) {
      effect.loop_start = uint8_t(parameter());
      effect.loop_end = uint8_t(parameter());
    } else {
      break;
    }
  }
  if (at_end_of_sound()) {
    constexpr int kBeepPitch = 46;
    effect.speed = 16;
    effect.notes[0] = Voice{.instrument = 0}.note(kBeepPitch);
  }
  Voice voice;
  for (size_t count = 0; count < effect.notes.size() && !at_end_of_sound();) {
    if (const auto note = read_note(voice)) effect.notes[count++] = *note;
  }
  return effect;
}

// Nothing for a letter that only changes the voice. One that means nothing else is the note C.
std::optional<uint16_t> TextParser::read_note(Voice& voice) {
  const uint8_t letter = take();
  switch (letter) {
    case 'i': voice.instrument = parameter() & 7; return std::nullopt;
    case 'v': voice.volume = parameter() & 7; return std::nullopt;
    case 'x': voice.effect = parameter() & 7; return std::nullopt;
    case '<': voice.volume = std::max(voice.volume - 1, 0); return std::nullopt;
    case '>': voice.volume = std::min(voice.volume + 1, kLoudest); return std::nullopt;
    case '.': return 0;
    default: break;
  }
  constexpr std::array<int, 7> kSemitones = {9, 11, 0, 2, 4, 5, 7};
  int semitone = letter >= 'a' && letter <= 'g' ? kSemitones[letter - 'a'] : 0;
  if (accept('#')) {
    ++semitone;
  } else if (accept('-')) {
    --semitone;
  }
  if (peek() >= '0' && peek() <= '5') voice.octave = parameter();
  return voice.note(voice.octave * 12 + semitone);
}

}  // namespace tcart
