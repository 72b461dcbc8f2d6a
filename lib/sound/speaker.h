#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sound/sequencer.h"

namespace tcart::sound {

class Synthesiser;

// One tick of the display. The spans are valid until the next.
struct Heard {
  uint64_t digest = 0;                     // Silence is 0.
  std::span<const uint64_t> step_digests;  // Of the steps that began during the tick.
  std::span<const int16_t> samples;
};

// Keeps the sequencer in time with the display, whose ticks last a little over two steps.
class Speaker {
 public:
  explicit Speaker(bool makes_samples);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  Heard play_tick(Sequencer& sequencer, Memory memory);

 private:
  std::unique_ptr<Synthesiser> synthesiser_;
  int64_t ticks_ = 0;
  int64_t steps_ = 0;
  std::array<uint64_t, 3> digests_ = {};
  std::vector<int16_t> samples_;  // The last tick's, and the rest of its last step.
  size_t given_ = 0;
};

// How many samples come before a tick of the display.
constexpr int64_t samples_before(int64_t tick) { return tick * kSampleRate / 60; }

}  // namespace tcart::sound
