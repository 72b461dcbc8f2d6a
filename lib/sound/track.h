#pragma once

#include <optional>

#include "sound/data.h"
#include "sound/step.h"

namespace tcart::sound {

// Plays one sound effect at a time: it keeps the place, and turns notes and effects into tones.
class Track {
 public:
  Track() = default;
  explicit Track(Note last) : note_(last) {}

  // From note `offset`, for `length` notes if that is above 0.
  void start(Memory memory, int sfx, int offset = 0, int length = 0);
  void stop();
  void release() { released_ = true; }  // From its loop.

  // The tone of this step. The track then moves on, and round its loop.
  Tone play(Memory memory, const Hardware& hardware);
  // Whether a sound effect that plays on its own has no more to give. Music ends by its pattern.
  bool is_spent(Memory memory, const Hardware& hardware) const;
  // What is left between sound effects.
  Tone rest() const { return {.filters = {.dampen = instrument_filters_.dampen}}; }

  std::optional<int> sfx() const { return sfx_; }
  int position() const { return position_; }  // In steps.

 private:
  Tone play_instrument(const Sfx& instrument, int pitch, int volume, int vibratos);

  std::optional<int> sfx_;
  int position_ = 0;
  std::optional<int> steps_left_;
  bool released_ = false;

  int note_index_ = -1;
  Note note_;
  Note previous_;  // Where a slide comes from. It outlasts the sound effect.
  int instrument_position_ = 0;
  Note instrument_previous_;
  Filters instrument_filters_;
};

}  // namespace tcart::sound
