#include "sound/track.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tcart::sound {
namespace {

constexpr int kSemitone = 0x10000;
constexpr int kOctave = 12 * kSemitone;
constexpr int kMiddlePitch = 24;  // Instruments are relative to it, and first slides start at it.

// Between semitones, it is the frequency that is interpolated.
int increment_of(int pitch) {
  constexpr std::array<int, 13> kHertz = {523, 554, 587, 622, 659, 698, 740,
                                          784, 831, 880, 932, 984, 1046};
  constexpr int kOctaveOfTable = 3;
  constexpr int kOctavesBelow = 4;
  constexpr int kHighestIncrement = 0x8000;
  const int raised = pitch + kOctavesBelow * kOctave;
  const int octave = raised / kOctave - kOctavesBelow - kOctaveOfTable;
  const int semitone = raised % kOctave / kSemitone;
  const int fraction = raised % kSemitone;
  const int increment =
      (kHertz[semitone] * (kSemitone - fraction) + kHertz[semitone + 1] * fraction) / kSampleRate;
  return octave >= 0 ? std::min(increment << octave, kHighestIncrement) : increment >> -octave;
}

// A note's vibrato adds to that of its instrument.
int vibrate(int increment, int position, int vibratos) {
  constexpr std::array<int, 8> kDepth = {0, 1, 2, 1, 0, -1, -2, -1};
  return increment * (128 + vibratos * kDepth[position / 2 % kDepth.size()]) / 128;
}

struct Shaped {
  int pitch;
  int volume;
};

// The effects that act on pitch or volume. The others act on the frequency.
Shaped shape(const Sfx& sfx, int position, Note previous) {
  const int speed = sfx.speed();
  const int index = position / speed;
  const int elapsed = position % speed;
  const Note note = sfx.note(index);
  const Shaped plain = {note.pitch() * kSemitone, note.volume() * kVolumeUnit};
  const auto between = [&](int from, int to) {
    return (from * (speed - elapsed) + to * elapsed) / speed;
  };
  const auto arpeggio = [&](int steps) -> Shaped {
    constexpr int kFastestPlainSpeed = 9;
    if (speed < kFastestPlainSpeed) steps /= 2;
    return {sfx.note((index & ~3) + position / steps % 4).pitch() * kSemitone, plain.volume};
  };
  switch (note.effect()) {
    case Effect::Slide:
      if (index == 0) return {between(kMiddlePitch * kSemitone, plain.pitch), plain.volume};
      return {between(previous.pitch() * kSemitone, plain.pitch),
              between(previous.volume() * kVolumeUnit, plain.volume)};
    case Effect::FadeIn: return {plain.pitch, between(0, plain.volume)};
    case Effect::FadeOut: return {plain.pitch, between(plain.volume, 0)};
    case Effect::FastArpeggio: return arpeggio(4);
    case Effect::SlowArpeggio: return arpeggio(8);
    default: return plain;
  }
}

Tone plain_tone(Wave wave, int pitch) {
  return {.wave = wave, .increment = increment_of(pitch), .pitch = pitch / kSemitone};
}

Tone drawn_tone(const Sfx& instrument, int pitch) {
  Tone tone = plain_tone(Wave::Drawn, instrument.is_bass() ? pitch - kOctave : pitch);
  tone.filters = instrument.filters();
  std::ranges::copy(instrument.waveform(), tone.drawn.begin());
  return tone;
}

int round_loop(const Sfx& sfx, int position) {
  const bool past = sfx.loops() && position >= sfx.loop_end() * sfx.speed();
  return past ? sfx.loop_start() * sfx.speed() : position;
}

Filters combined(Filters a, Filters b) {
  return {a.noiz || b.noiz, a.buzz || b.buzz, std::max(a.detune, b.detune),
          std::max(a.reverb, b.reverb), std::max(a.dampen, b.dampen)};
}

bool has_ended(const Sfx& sfx, int position) {
  return !sfx.loops() && position >= sfx.length() * sfx.speed();
}

// With an instrument, the drop effect only turns this decision round.
bool restarts_instrument(int index, Note previous, Note note, bool ended) {
  if (previous.instrument() != note.instrument()) return true;
  const bool jumps =
      note.effect() != Effect::Slide && (index == 0 || previous.pitch() != note.pitch());
  return (jumps || ended || note.effect() == Effect::FadeIn) != (note.effect() == Effect::Drop);
}

}  // namespace

void Track::start(Memory memory, int sfx, int offset, int length) {
  const int speed = Sfx(memory, sfx).speed();
  sfx_ = sfx;
  position_ = std::clamp(offset, 0, kNotesPerSfx - 1) * speed;
  steps_left_ = length > 0 ? std::optional(length * speed) : std::nullopt;
  released_ = false;
  note_index_ = -1;
}

void Track::stop() {
  sfx_.reset();
  instrument_position_ = 0;
}

Tone Track::play(Memory memory, const Hardware& hardware) {
  const Sfx sfx(memory, *sfx_);
  const int speed = sfx.speed();
  const int index = position_ / speed;
  const Note note = sfx.note(index);
  const bool starts = std::exchange(note_index_, index) != index;
  if (starts) previous_ = note_;
  note_ = note;

  const auto [pitch, volume] = shape(sfx, position_, previous_);
  const int vibratos = note.effect() == Effect::Vibrato ? 1 : 0;
  const Sfx instrument(memory, note.instrument());
  Tone tone;
  if (note.is_custom() && !instrument.is_waveform()) {
    instrument_position_ = round_loop(instrument, instrument_position_ + 1);
    const bool ended = has_ended(instrument, instrument_position_);
    if (starts && restarts_instrument(index, previous_, note, ended)) instrument_position_ = 0;
    tone = play_instrument(instrument, pitch, volume, vibratos);
  } else {
    instrument_position_ = 0;
    tone = note.is_custom() ? drawn_tone(instrument, pitch)
                            : plain_tone(static_cast<Wave>(note.instrument()), pitch);
    tone.written_pitch = note.pitch();
    tone.volume = tone.crackle = volume;
    tone.increment = vibrate(tone.increment, position_, vibratos);
    if (note.effect() == Effect::Drop) {
      tone.increment = tone.increment * (speed - position_ % speed) / speed;
    }
  }
  // An instrument's reverb and dampening come a step late, and so go a step late.
  const Filters late = std::exchange(instrument_filters_, tone.filters);
  if (note.is_custom()) tone.filters.reverb = late.reverb;
  tone.filters.dampen = late.dampen;
  tone.filters = combined(combined(tone.filters, sfx.filters()), {.reverb = hardware.reverb});
  if (hardware.octave_down) tone.increment /= 2;

  ++position_;
  if (position_ % speed == 0) note_index_ = -1;
  if (!released_) position_ = round_loop(sfx, position_);
  if (steps_left_) --*steps_left_;
  return tone;
}

Tone Track::play_instrument(const Sfx& instrument, int pitch, int volume, int vibratos) {
  const int speed = instrument.speed();
  const int index = instrument_position_ / speed;
  const int left = speed - instrument_position_ % speed;
  const Note note = instrument.note(index);
  // So an instrument's slide arrives one step early.
  if (left == 1) instrument_previous_ = note;
  const Shaped shaped = shape(instrument, instrument_position_, instrument_previous_);
  Tone tone = plain_tone(static_cast<Wave>(note.instrument()),
                         pitch + shaped.pitch - kMiddlePitch * kSemitone);
  tone.written_pitch = note_.pitch() + note.pitch() - kMiddlePitch;
  tone.filters = instrument.filters();
  tone.volume =
      has_ended(instrument, instrument_position_) ? 0 : volume * shaped.volume / kFullVolume;
  tone.crackle = shaped.volume * (kFullVolume / kVolumeUnit) / std::max(1, note.volume());
  if (note.effect() == Effect::Vibrato) ++vibratos;
  tone.increment = vibrate(tone.increment, position_, vibratos);
  if (note.effect() == Effect::Drop) tone.increment = tone.increment * (256 * left / speed) / 256;
  return tone;
}

bool Track::is_spent(Memory memory, const Hardware& hardware) const {
  if (steps_left_ == 0) return true;
  const Sfx sfx(memory, *sfx_);
  const int index = position_ / sfx.speed();
  if (sfx.loops()) return released_ && index >= std::max(kNotesPerSfx, sfx.loop_end());
  if (index >= std::min(sfx.length(), kNotesPerSfx)) return true;
  if (sfx.filters().reverb > 0 || hardware.reverb > 0) return false;
  for (int later = index; later < kNotesPerSfx; ++later) {
    const Note note = sfx.note(later);
    // A slide into silence is heard, except as the last note.
    if (note.volume() > 0 || (note.effect() == Effect::Slide && later + 1 < kNotesPerSfx))
      return false;
  }
  return true;
}

}  // namespace tcart::sound
