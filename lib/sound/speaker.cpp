#include "sound/speaker.h"

#include <bit>

namespace tcart::sound {

Heard Speaker::play_tick(Sequencer& sequencer, Memory memory) {
  Heard heard;
  for (++ticks_; steps_ * kStepSamples < samples_before(ticks_); ++steps_) {
    heard.digest = std::rotl(heard.digest, 1);
    if (!sequencer.is_idle()) heard.digest += digest_of(sequencer.step(memory));
  }
  return heard;
}

}  // namespace tcart::sound
