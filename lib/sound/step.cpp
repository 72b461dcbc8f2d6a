#include "sound/step.h"

#include <xxhash.h>

namespace tcart::sound {
namespace {

// Golden files hold these digests, so the fields and their order are fixed.
uint64_t digest_of_part(const Step::Part& part) {
  const Tone& tone = part.tone;
  if (tone.volume == 0 || part.covered) return 0;
  const Filters& filters = tone.filters;
  const Hardware& hardware = part.hardware;
  const std::array<int32_t, 12> fields = {static_cast<int>(tone.wave),
                                          tone.increment,
                                          tone.volume,
                                          tone.wave == Wave::Noise ? tone.pitch : 0,
                                          filters.noiz && tone.wave == Wave::Noise,
                                          filters.buzz,
                                          filters.detune,
                                          filters.reverb,
                                          filters.dampen,
                                          hardware.half_speed,
                                          hardware.distortion,
                                          hardware.dampen};
  const uint64_t digest = XXH3_64bits(fields.data(), sizeof fields);
  if (tone.wave == Wave::Noise && !filters.noiz && !filters.buzz && tone.crackle != tone.volume)
    return XXH3_64bits_withSeed(&tone.crackle, sizeof tone.crackle, digest);
  if (tone.wave != Wave::Drawn) return digest;
  return XXH3_64bits_withSeed(tone.drawn.data(), tone.drawn.size(), digest);
}

}  // namespace

uint64_t digest_of(const Step& step) {
  uint64_t sum = 0;
  for (const Step::Part& part : step.parts) sum += digest_of_part(part);
  if (step.pcm != decltype(step.pcm){}) {
    sum += XXH3_64bits_withSeed(step.pcm.data(), step.pcm.size(), step.smooths_pcm ? 1 : 0);
  }
  return sum;
}

}  // namespace tcart::sound
