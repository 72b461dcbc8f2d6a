#include "sound/track.h"

#include <algorithm>
#include <array>

namespace tcart::sound {
namespace {

constexpr int kSemitone = 0x10000;
constexpr int kOctave = 12 * kSemitone;
constexpr int kMiddlePitch = 24;  // Instruments are relative to it, and first slides start at it.
constexpr int kFullVolume = 7 * kVolumeUnit;

// Between semitones, it is the frequency that is interpolated.
int increment_of(int pitch) {
  constexpr std::array<int, 13> kHertz = {523, 554, 587, 622, 659, 698, 740,
                                          784, 831, 880, 932, 984, 1046};
  constexpr int kOctaveOfTable = 3;
  constexpr int kOctavesBelow = 4;
  const int raised = pitch + kOctavesBelow * kOctave;
  const int octave = raised / kOctave - kOctavesBelow - kOctaveOfTable;
  const int semitone = raised % kOctave / kSemitone;
  const int fraction = raised % kSemitone;
  const int increment =
      (kHertz[semitone] * (kSemitone - fraction) + kHertz[semitone + 1] * fraction) / kSampleRate;
  return octave >= 0 ? increment << octave : increment >> -octave;
}

int vibrate(int increment, int position) {
  constexpr std::array<int, 8> kDepth = {128, 129, 130, 129, 128, 127, 126, 127};
  return increment * kDepth[position / 2 % kDepth.size()] / kDepth[0];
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

int round_loop(const Sfx& sfx, int position) {
  const bool past = sfx.loops() && position >= sfx.loop_end() * sfx.speed();
  return past ? sfx.loop_start() * sfx.speed() : position;
}

Filters combined(Filters a, Filters b) {
  return {a.noiz || b.noiz, a.buzz || b.buzz, std::max(a.detune, b.detune),
          std::max(a.reverb, b.reverb), std::max(a.dampen, b.dampen)};
}

bool restarts_instrument(int index, Note previous, Note note) {
  if (!previous.is_custom() || previous.instrument() != note.instrument()) return true;
  const bool moved = index == 0 || previous.pitch() != note.pitch();
  switch (note.effect()) {
    case Effect::Slide: return false;
    case Effect::Drop: return !moved;
    default: return moved || previous.volume() == 0;
  }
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

void Track::start_note(int index, Note note) {
  previous_ = note_;
  note_index_ = index;
  if (note.is_custom() && restarts_instrument(index, previous_, note)) instrument_position_ = 0;
}

Tone Track::play(Memory memory) {
  const Sfx sfx(memory, *sfx_);
  const int speed = sfx.speed();
  const int index = position_ / speed;
  const Note note = sfx.note(index);
  if (index != note_index_) start_note(index, note);
  note_ = note;

  const auto [pitch, volume] = shape(sfx, position_, previous_);
  Tone tone = note.is_custom() ? play_instrument(memory, note, pitch, volume)
                               : Tone{.wave = static_cast<Wave>(note.instrument()),
                                      .increment = increment_of(pitch),
                                      .volume = volume};
  tone.filters = combined(tone.filters, sfx.filters());
  if (note.effect() == Effect::Vibrato) tone.increment = vibrate(tone.increment, position_);
  if (note.effect() == Effect::Drop && !note.is_custom()) {
    tone.increment = tone.increment * (speed - position_ % speed) / speed;
  }

  ++position_;
  if (position_ % speed == 0) note_index_ = -1;
  if (!released_) position_ = round_loop(sfx, position_);
  if (steps_left_) --*steps_left_;
  return tone;
}

Tone Track::play_instrument(Memory memory, Note note, int pitch, int volume) {
  const Sfx instrument(memory, note.instrument());
  Tone tone = {.filters = instrument.filters()};
  if (instrument.is_waveform()) {
    tone.wave = Wave::Drawn;
    tone.increment = increment_of(instrument.is_bass() ? pitch - kOctave : pitch);
    tone.volume = volume;
    std::ranges::copy(instrument.waveform(), tone.drawn.begin());
    return tone;
  }

  const int speed = instrument.speed();
  const int index = instrument_position_ / speed;
  const int left = speed - instrument_position_ % speed;
  const Note inner = index < instrument.length() ? instrument.note(index) : Note{};
  // So an instrument's slide arrives one step early.
  if (left == 1) instrument_previous_ = inner;
  const Shaped shaped = shape(instrument, instrument_position_, instrument_previous_);
  tone.wave = static_cast<Wave>(inner.instrument());
  tone.increment = increment_of(pitch + shaped.pitch - kMiddlePitch * kSemitone);
  tone.volume = index < instrument.length() ? volume * shaped.volume / kFullVolume : 0;
  if (inner.effect() == Effect::Vibrato) tone.increment = vibrate(tone.increment, position_);
  if (inner.effect() == Effect::Drop) tone.increment = tone.increment * (256 * left / speed) / 256;
  if (index <= kNotesPerSfx || instrument.loops()) {
    instrument_position_ = round_loop(instrument, instrument_position_ + 1);
  }
  return tone;
}

bool Track::is_spent(Memory memory) const {
  if (steps_left_ == 0) return true;
  const Sfx sfx(memory, *sfx_);
  const int index = position_ / sfx.speed();
  if (sfx.loops()) return released_ && index >= std::max(kNotesPerSfx, sfx.loop_end());
  for (int later = index; later < std::min(sfx.length(), kNotesPerSfx); ++later) {
    const Note note = sfx.note(later);
    if (note.volume() > 0 || note.effect() == Effect::Slide) return false;
  }
  return true;
}

}  // namespace tcart::sound
