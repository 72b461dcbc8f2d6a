#include "play/loudspeaker.h"

#include <algorithm>
#include <system_error>

#include "sound/step.h"
#include "sound/wav.h"

namespace tcart::play {

void Loudspeaker::start() {
  started_ = true;
  try {
    ffplay_.emplace(std::vector<std::string>{"ffplay", "-v", "quiet", "-nodisp", "-autoexit",
                                             "-probesize", "32", "-f", "s16le", "-sample_rate",
                                             std::to_string(sound::kSampleRate), "-i", "pipe:0"});
  } catch (const std::system_error&) {
    ffplay_.reset();
  }
}

void Loudspeaker::play(std::span<const int16_t> samples) {
  const bool silent = std::ranges::all_of(samples, [](int16_t sample) { return sample == 0; });
  silent_samples_ = silent ? silent_samples_ + samples.size() : 0;
  if (!silent && !started_) start();
  // A long silence is not sent, which lets ffplay catch up if it has fallen behind.
  if (!ffplay_ || silent_samples_ > sound::kSampleRate) return;
  // What does not fit is dropped, but never half a sample.
  if (unsent_.empty()) unsent_ = sound::bytes_of(samples);
  unsent_.erase(0, ffplay_->offer(unsent_));
}

}  // namespace tcart::play
