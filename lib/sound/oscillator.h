#pragma once

#include <cstdint>
#include <span>

#include "base/random_state.h"
#include "sound/step.h"

namespace tcart::sound {

// Turns tones into samples. Most waves are the sum of two that can be detuned, the second of them
// half as loud.
class Oscillator {
 public:
  explicit Oscillator(int phase = 0) : phase_(phase), second_phase_(phase) {}

  void play(const Tone& tone, RandomState& random, std::span<int> samples);

 private:
  template <class Shape>
  void play_pair(const Tone& tone, std::span<int> samples, Shape shape);
  void play_noise(const Tone& tone, RandomState& random, std::span<int> samples);
  void play_white_noise(const Tone& tone, RandomState& random, std::span<int> samples);

  int phase_;
  int second_phase_;  // It counts two cycles.
  int noise_level_ = 0;
  bool noise_moves_ = false;
  int white_level_ = 0;
  int white_next_ = 0;
  int white_age_ = 0;
};

}  // namespace tcart::sound
