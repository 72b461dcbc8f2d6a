#include "sound/speaker.h"

#include <bit>

#include "sound/synthesiser.h"

namespace tcart::sound {

Speaker::Speaker(bool makes_samples)
    : synthesiser_(makes_samples ? std::make_unique<Synthesiser>() : nullptr) {}

Speaker::~Speaker() = default;

Heard Speaker::play_tick(Sequencer& sequencer, Memory memory) {
  samples_.erase(samples_.begin(), samples_.begin() + static_cast<ptrdiff_t>(given_));
  const int64_t start = samples_before(ticks_);
  const int64_t end = samples_before(++ticks_);
  uint64_t digest = 0;
  size_t count = 0;
  for (; steps_ * kStepSamples < end; ++steps_, ++count) {
    digests_[count] = 0;
    if (synthesiser_ || !sequencer.is_idle()) {
      const Step step = sequencer.step(memory);
      digests_[count] = digest_of(step);
      if (synthesiser_) synthesiser_->play(step, samples_);
    }
    digest = std::rotl(digest, 1) + digests_[count];
  }
  if (synthesiser_) given_ = static_cast<size_t>(end - start);
  return {digest, std::span(digests_).first(count), std::span(samples_).first(given_)};
}

}  // namespace tcart::sound
