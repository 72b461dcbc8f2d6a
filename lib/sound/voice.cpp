#include "sound/voice.h"

#include <algorithm>

namespace tcart::sound {
namespace {

// Each step fades over from the last step's tone, which plays on for this long.
constexpr int kFadeSamples = 64;
using FadeSamples = std::array<int, kFadeSamples>;

void crossfade(const FadeSamples& from, StepSamples& to) {
  for (int i = 0; i < kFadeSamples; ++i) {
    to[i] = (from[i] * (kFadeSamples - i) + to[i] * i) / kFadeSamples;
  }
}

// A low-pass filter that keeps `inertia` sixteenths of the sample before.
void dampen(int inertia, int before, StepSamples& samples) {
  if (inertia == 0) return;
  for (int& sample : samples) before = sample = (before * inertia + sample * (16 - inertia)) / 16;
}

void distort(int mode, StepSamples& samples) {
  if (mode == 0) return;
  for (int& sample : samples) sample = (mode & 1) != 0 ? sample / 4096 * 4096 : sample & ~0xff8;
}

}  // namespace

const StepSamples& Voice::past(int steps_ago) const {
  return history_[(newest_ + 1 + kHistorySteps - steps_ago) % kHistorySteps];
}

void Voice::add_echo(int steps_ago, std::span<int> samples) const {
  if (steps_ago == 0) return;
  const StepSamples& echo = past(steps_ago);
  for (size_t i = 0; i < samples.size(); ++i)
    samples[i] = static_cast<int16_t>((2 * samples[i] + echo[i]) / 2);
}

void Voice::play_tone(const Tone& tone, RandomState& random, StepSamples& samples) {
  Oscillator before = oscillator_;
  oscillator_.play(tone, random, samples);
  add_echo(2 * tone.filters.reverb, samples);
  FadeSamples fading;
  before.play(last_tone_, random, fading);
  add_echo(2 * last_tone_.filters.reverb, fading);
  crossfade(fading, samples);
  last_tone_ = tone;
}

void Voice::fade_out(RandomState& random, StepSamples& samples) {
  samples.fill(0);
  if (last_tone_.volume > 0) {
    FadeSamples fading;
    oscillator_.play(last_tone_, random, fading);
    add_echo(2 * last_tone_.filters.reverb, fading);
    crossfade(fading, samples);
  }
  last_tone_ = {};
}

bool Voice::is_quiet(const Step::Part& part) const {
  return !part.playing && last_tone_.volume == 0 && silent_steps_ >= kHistorySteps;
}

bool Voice::play(const Step::Part& part, RandomState& random, StepSamples& samples) {
  const Hardware& hardware = part.hardware;
  if (!part.held) {
    if (is_quiet(part)) return false;
    if (part.playing) {
      play_tone(part.tone, random, samples);
    } else {
      fade_out(random, samples);
    }
    distort(hardware.distortion, samples);
    dampen(std::max(std::array{0, 8, part.tone.is_brown_noise() ? 0 : 12}[part.tone.filters.dampen],
                    std::array{0, 12, 8, 15}[hardware.dampen]),
           past(1).back(), samples);
    newest_ = (newest_ + 1) % kHistorySteps;
    history_[newest_] = samples;
    silent_steps_ = samples == StepSamples{} ? std::min(silent_steps_ + 1, kHistorySteps) : 0;
  }
  if (hardware.half_speed) {
    const int start = part.held ? kStepSamples : 0;
    for (int i = 0; i < kStepSamples; ++i) samples[i] = past(1)[(start + i) / 2];
  }
  return true;
}

}  // namespace tcart::sound
