#include "sound/oscillator.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

// Each formula was fitted to the player's samples, rounding included.
namespace tcart::sound {
namespace {

constexpr int kCycle = 0x10000;
constexpr int kHalfCycle = kCycle / 2;
constexpr int kQuarterCycle = kCycle / 4;
constexpr int kSquareLevel = 6143;
constexpr int kWaveGain = 3072;  // The gains that leave a level as it is.
constexpr int kNoiseGain = 2048;

int wrapped(int phase) { return phase & (kCycle - 1); }

int triangle(int phase) { return 3 * (kQuarterCycle - std::abs(wrapped(phase) - kHalfCycle)); }

template <int kPeak>
int tilted_saw(int phase) {
  constexpr int kHeight = 4 * kSquareLevel;
  phase = wrapped(phase);
  const int rise =
      phase < kPeak ? phase * kHeight / kPeak : (kCycle - 1 - phase) * kHeight / (kCycle - kPeak);
  return rise - kHeight / 2;
}

int saw(int phase) { return (wrapped(phase) - kHalfCycle) / 4; }

int square(int phase, int edge) { return wrapped(phase) < edge ? -kSquareLevel : kSquareLevel; }

// Two triangles, the second of them lower.
int organ(int phase) {
  phase = wrapped(phase);
  const int rise = kQuarterCycle - std::abs(phase % kHalfCycle - kQuarterCycle);
  return (phase < kHalfCycle ? rise : rise * 2 / 3) - kQuarterCycle / 2;
}

int drawn(const Tone& tone, int phase) {
  constexpr int kSpan = kCycle / 64;
  const int index = wrapped(phase) / kSpan;
  const int fraction = phase % kSpan;
  return (tone.drawn[index] * (kSpan - fraction) + tone.drawn[(index + 1) % 64] * fraction) >> 3;
}

// How the second wave runs beside the first.
struct Detuning {
  int ratio;  // In 256ths.
  int multiple = 1;
};

Detuning detuning_of(const Tone& tone) {
  const int level = tone.filters.detune;
  if (tone.wave == Wave::Phaser) return {std::array{254, 250, 508}[level]};
  if (tone.wave == Wave::Triangle) return {std::array{256, 193, 384}[level]};
  return {level == 0 ? 256 : 255, level == 2 ? 2 : 1};
}

int gain_of(const Tone& tone) {
  const bool boosted = tone.filters.detune > 0 && tone.wave < Wave::Noise;
  return (boosted ? tone.volume * 5 / 4 : tone.volume) * 3 / 2;
}

// From -width/2 up to width/2.
int random_level(RandomState& random, int width = 2 * kSquareLevel) {
  random.advance();
  return static_cast<int>(random.high % static_cast<uint32_t>(width)) - width / 2;
}

}  // namespace

template <class Shape>
void Oscillator::play_pair(const Tone& tone, std::span<int> samples, Shape shape) {
  const auto [ratio, multiple] = detuning_of(tone);
  const int increment = tone.increment;
  const int second_increment = increment * ratio / 256;
  const int gain = gain_of(tone);
  int phase = phase_;
  int second = second_increment == increment ? phase : second_phase_;
  for (int& sample : samples) {
    sample = shape(phase, second * multiple) * gain / kWaveGain;
    phase = wrapped(phase + increment);
    second = (second + second_increment) & (2 * kCycle - 1);
  }
  phase_ = phase;
  second_phase_ = second;
}

void Oscillator::play(const Tone& tone, RandomState& random, std::span<int> samples) {
  if (tone.volume == 0 && tone.filters.reverb == 0) {
    phase_ = 0;
    std::ranges::fill(samples, 0);
    return;
  }
  const bool buzz = tone.filters.buzz;
  const auto both = [&](auto wave) {
    play_pair(tone, samples, [&](int a, int b) { return wave(a) + wave(b) / 2; });
  };
  const auto plain_or_buzzing = [&](auto plain, auto buzzing) {
    buzz ? both(buzzing) : both(plain);
  };
  switch (tone.wave) {
    case Wave::Triangle:
    case Wave::Phaser:
      return plain_or_buzzing(
          [](int at) { return triangle(at) / 4; },
          [](int at) { return (triangle(at) / 4 * 3 + tilted_saw<0xe000>(at)) / 4; });
    case Wave::TiltedSaw:
      return plain_or_buzzing([](int at) { return tilted_saw<0xe000>(at); },
                              [](int at) { return tilted_saw<0xf000>(at); });
    case Wave::Saw:
      return plain_or_buzzing([](int at) { return saw(at); },
                              [](int at) { return (saw(at) + (at / 2 - kHalfCycle) / 4) / 2; });
    case Wave::Square: return both([&](int at) { return square(at, buzz ? 0x9800 : 0x8000); });
    case Wave::Pulse: return both([&](int at) { return square(at, buzz ? 0xc800 : 0xb000); });
    case Wave::Organ:
      if (!buzz) return both([](int at) { return organ(at); });
      return play_pair(tone, samples,
                       [](int a, int b) { return organ(a) + square(b, kHalfCycle) / 4; });
    case Wave::Drawn: return both([&](int at) { return drawn(tone, at); });
    case Wave::Noise:
      if (tone.filters.detune == 0) second_phase_ = phase_;
      if (tone.filters.noiz) return play_white_noise(tone, random, samples);
      return play_noise(tone, random, samples);
  }
}

// A random walk, with longer strides at higher pitches. Without buzz it crackles too.
void Oscillator::play_noise(const Tone& tone, RandomState& random, std::span<int> samples) {
  // Below any note, where a drop ends, the strides soon shrink to nothing.
  const int stride = std::clamp(60 * tone.increment - 2988, 0, 8 * tone.increment + 1120);
  const int crackle = tone.filters.buzz ? 0 : (tone.increment + 500) / 3;
  const int scale = 48 + 2048 / std::max(64, tone.written_pitch + 16);
  const int gain = gain_of(tone);
  for (int& sample : samples) {
    noise_moves_ = !noise_moves_;
    if (noise_moves_ && stride > 0) noise_level_ += random_level(random, stride);
    const int low = phase_ % 8192;
    if ((low * (low + 418) + 7441) % 8192 < crackle) {
      noise_level_ += random_level(random) * tone.crackle / kFullVolume;
    }
    sample = static_cast<int16_t>((noise_level_ >> 6) * scale * gain / kNoiseGain);
    noise_level_ = std::clamp(noise_level_, -kSquareLevel, kSquareLevel);
    phase_ = wrapped(phase_ + tone.increment);
  }
}

// Random levels, each held for longer at lower pitches.
void Oscillator::play_white_noise(const Tone& tone, RandomState& random, std::span<int> samples) {
  const int hold = std::max(1, 64 - tone.pitch);
  const int gain = gain_of(tone);
  for (int& sample : samples) {
    if (white_age_ == 0) white_level_ = std::exchange(white_next_, random_level(random));
    const int glided = tone.is_brown_noise() ? white_age_ : 0;
    sample = (white_level_ * (hold - glided) + white_next_ * glided) / hold * gain / kNoiseGain;
    white_age_ = (white_age_ + 1) % hold;
  }
}

}  // namespace tcart::sound
