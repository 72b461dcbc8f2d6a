#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sound/step.h"
#include "sound/voice.h"

namespace tcart::sound {

// Makes the samples of each step, in whole numbers only, so that they are the same everywhere.
class Synthesiser {
 public:
  Synthesiser();

  // Adds kStepSamples to `output`.
  void play(const Step& step, std::vector<int16_t>& output);

 private:
  std::array<Voice, Step::kParts> voices_;
  RandomState random_;
  int last_pcm_ = 0;
};

}  // namespace tcart::sound
