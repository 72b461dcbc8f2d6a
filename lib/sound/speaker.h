#pragma once

#include <cstdint>

#include "sound/sequencer.h"

namespace tcart::sound {

struct Heard {
  uint64_t digest = 0;  // Of the steps that began during the tick. Silence is 0.
};

// Keeps the sequencer in time with the display, whose ticks last a little over two steps.
class Speaker {
 public:
  Heard play_tick(Sequencer& sequencer, Memory memory);

 private:
  int64_t ticks_ = 0;
  int64_t steps_ = 0;
};

// How many samples come before a tick of the display.
constexpr int64_t samples_before(int64_t tick) { return tick * kSampleRate / 60; }

}  // namespace tcart::sound
