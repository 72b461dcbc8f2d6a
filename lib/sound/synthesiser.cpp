#include "sound/synthesiser.h"

#include <algorithm>

namespace tcart::sound {
namespace {

// Where PICO-8's start-up leaves the first channel and the source of noise.
constexpr int kPhaseAtStart = 26056;
constexpr int kNoiseUsedAtStart = 3424;

// Past this, a sum grows only a fifth as fast.
int compressed(int level) {
  constexpr int kKnee = 24576;
  const int within = std::clamp(level, -kKnee, kKnee);
  return within + (level - within) / 5;
}

}  // namespace

Synthesiser::Synthesiser() : random_(RandomState::seeded(0)) {
  voices_[0] = Voice(kPhaseAtStart);
  for (int i = RandomState::kWarmUp; i < kNoiseUsedAtStart; ++i) random_.advance();
}

void Synthesiser::play(const Step& step, std::vector<int16_t>& output) {
  std::array<StepSamples, Step::kParts> parts;
  std::array<bool, Step::kParts> audible{};
  for (size_t i = 0; i < parts.size(); ++i) {
    audible[i] = voices_[i].play(step.parts[i], random_, parts[i]) && !step.parts[i].covered;
  }
  // They are mixed in pairs, then in pairs of pairs.
  for (size_t gap = 1; gap < parts.size(); gap *= 2) {
    for (size_t i = 0; i < parts.size(); i += 2 * gap) {
      if (!audible[i] && !audible[i + gap]) continue;
      if (!audible[i]) parts[i].fill(0);
      if (!audible[i + gap]) parts[i + gap].fill(0);
      audible[i] = true;
      for (int at = 0; at < kStepSamples; ++at) {
        parts[i][at] = compressed(parts[i][at] + parts[i + gap][at]);
      }
    }
  }
  for (int at = 0; at < kStepSamples; ++at) {
    const int raw = step.pcm[at] * 256;
    const int pcm = step.smooths_pcm ? (raw + last_pcm_) / 2 : raw;
    last_pcm_ = raw;
    const int level = std::clamp((audible[0] ? parts[0][at] : 0) + pcm, -32768, 32767);
    output.push_back(static_cast<int16_t>(level * 3 >> 2));
  }
}

}  // namespace tcart::sound
