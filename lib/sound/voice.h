#pragma once

#include <array>
#include <span>

#include "sound/oscillator.h"
#include "sound/step.h"

namespace tcart::sound {

using StepSamples = std::array<int, kStepSamples>;

// The samples of one track: its tones, joined smoothly, through its filters.
class Voice {
 public:
  explicit Voice(int phase = 0) : oscillator_(phase) {}

  // Gives false, and leaves `samples` alone, if there is nothing to hear.
  bool play(const Step::Part& part, RandomState& random, StepSamples& samples);

 private:
  static constexpr int kHistorySteps = 4;

  bool is_quiet(const Step::Part& part) const;
  void play_tone(const Tone& tone, RandomState& random, StepSamples& samples);
  void fade_out(RandomState& random, StepSamples& samples);
  void add_echo(int steps_ago, std::span<int> samples) const;
  const StepSamples& past(int steps_ago) const;

  Oscillator oscillator_;
  Tone last_tone_;
  std::array<StepSamples, kHistorySteps> history_ = {};
  int newest_ = 0;
  int silent_steps_ = kHistorySteps;
};

}  // namespace tcart::sound
