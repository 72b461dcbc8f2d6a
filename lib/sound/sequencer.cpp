#include "sound/sequencer.h"

#include <algorithm>
#include <utility>

namespace tcart::sound {
namespace {

constexpr int kStop = -1;     // As a sound.
constexpr int kRelease = -2;  // Likewise.
constexpr int kAnyChannel = -1;
constexpr int kNoChannel = -2;

constexpr int kPauseAddress = 0x5f2f;
constexpr int kFeaturesAddress = 0x5f36;
constexpr int kRawPcmFeature = 0x20;
constexpr int kHardwareAddress = 0x5f40;

constexpr int kPcmRepeats = 4;
constexpr size_t kMostPcm = size_t{1} << 20;

// Each byte has two bits for a channel, four apart.
Hardware hardware_of(Memory memory, int channel) {
  const auto bits = [&](int byte) {
    const int shifted = memory[kHardwareAddress + byte] >> channel;
    return static_cast<uint8_t>((shifted & 1) | (shifted >> 3 & 2));
  };
  constexpr std::array<uint8_t, 4> kReverbs = {0, 2, 1, 2};
  return {(bits(0) & 1) != 0, (bits(0) & 2) != 0, kReverbs[bits(1)], bits(2), bits(3)};
}

// The first sound effect that does not loop sets the length. If all loop, the slowest does.
int pattern_steps(Memory memory, const Pattern& pattern) {
  int slowest = 0;
  for (int channel = 0; channel < kChannels; ++channel) {
    if (!pattern.plays(channel)) continue;
    const Sfx sfx(memory, pattern.sfx(channel));
    if (!sfx.loops()) return sfx.length() * sfx.speed();
    slowest = std::max(slowest, sfx.speed());
  }
  return kNotesPerSfx * slowest;
}

std::optional<int> pattern_after(Memory memory, int index) {
  const Pattern pattern(memory, index);
  if (pattern.stops()) return std::nullopt;
  if (!pattern.ends_loop()) {
    return index + 1 < kPatternCount ? std::optional(index + 1) : std::nullopt;
  }
  while (index > 0 && !Pattern(memory, index).starts_loop()) --index;
  return index;
}

}  // namespace

std::optional<int> Sequencer::sfx(Memory memory, int sfx, int channel, int offset, int length) {
  if (channel < kNoChannel || channel >= kChannels) return std::nullopt;
  if (sfx == kStop || sfx == kRelease) {
    for (int index = 0; index < kChannels; ++index) {
      if (channel >= 0 && index != channel) continue;
      if (sfx == kStop) {
        channels_[index].effect.stop();
      } else {
        channels_[index].effect.release();
        channels_[index].music.release();
      }
    }
    return sfx == kStop ? std::optional(-1) : std::nullopt;
  }

  stop_everywhere(sfx);
  if (channel == kNoChannel) return std::nullopt;
  const std::optional<int> chosen = channel == kAnyChannel ? pick_channel(memory) : channel;
  if (!chosen) return -1;
  channels_[*chosen].effect.start(memory, std::clamp(sfx, 0, kSfxCount - 1), offset, length);
  return chosen;
}

void Sequencer::stop_everywhere(int sfx) {
  for (Channel& channel : channels_) {
    if (channel.effect.sfx() == sfx) channel.effect.stop();
    if (channel.music.sfx() == sfx) channel.music.stop();
  }
}

// A silent channel, or else one with only music, or else the last with the fastest sound effect.
std::optional<int> Sequencer::pick_channel(Memory memory) const {
  std::optional<int> best;
  std::pair<int, int> best_rank;
  for (int index = 0; index < kChannels; ++index) {
    if (song_ && (song_->reserved >> index & 1) != 0) continue;
    const Channel& channel = channels_[index];
    const std::optional<int> sfx = channel.effect.sfx();
    const auto rank = sfx ? std::pair(Sfx(memory, *sfx).speed(), -index)
                          : std::pair(channel.music.sfx() ? 0 : -1, index);
    if (!best || rank < best_rank) {
      best = index;
      best_rank = rank;
    }
  }
  return best;
}

int Sequencer::spare_sfx() const {
  for (int sfx = kSfxCount - 1; sfx >= kSfxCount - kChannels; --sfx) {
    const auto plays = [&](const Channel& channel) { return channel.effect.sfx() == sfx; };
    if (std::ranges::none_of(channels_, plays)) return sfx;
  }
  return kSfxCount - 1;
}

void Sequencer::play_printed(Memory memory, int sfx) {
  if (const auto channel = pick_channel(memory)) channels_[*channel].effect.start(memory, sfx);
}

int Sequencer::Fade::level() const {
  return elapsed >= samples ? to : from + static_cast<int>((to - from) * elapsed / samples);
}

void Sequencer::music(Memory memory, int pattern, int fade_milliseconds, int reserved) {
  Fade fade = {.from = song_ ? song_->fade.level() : 0,
               .samples = int64_t{fade_milliseconds} * kSampleRate / 1000};
  if (pattern != kStop) {
    song_ = Song{.reserved = reserved, .fade = fade};
    start_pattern(memory, std::clamp(pattern, 0, kPatternCount - 1));
  } else if (song_ && fade.samples > 0) {
    fade.to = 0;
    song_->fade = fade;
  } else {
    stop_music();
  }
}

void Sequencer::start_pattern(Memory memory, int index) {
  const Pattern pattern(memory, index);
  if (pattern.is_empty()) return stop_music();
  song_->pattern = index;
  song_->steps_left = pattern_steps(memory, pattern);
  for (int channel = 0; channel < kChannels; ++channel) {
    Track& track = channels_[channel].music;
    if (pattern.plays(channel)) {
      track.start(memory, pattern.sfx(channel));
    } else {
      track.stop();
    }
  }
}

void Sequencer::stop_music() {
  song_.reset();
  for (Channel& channel : channels_) channel.music.stop();
}

void Sequencer::advance_music(Memory memory) {
  song_->fade.elapsed += kStepSamples;
  if (song_->fade.to == 0 && song_->fade.elapsed >= song_->fade.samples) return stop_music();
  if (--song_->steps_left > 0) return;
  const std::optional<int> next = pattern_after(memory, song_->pattern);
  if (!next) return stop_music();
  ++song_->played;
  start_pattern(memory, *next);
}

void Sequencer::queue_pcm(std::span<const uint8_t> samples) {
  const auto kept = samples.first(std::min(samples.size(), kMostPcm - pcm_.size()));
  pcm_.insert(pcm_.end(), kept.begin(), kept.end());
}

void Sequencer::take_pcm(Step& step) {
  for (int8_t& sample : step.pcm) {
    if (pcm_.empty()) return;
    sample = static_cast<int8_t>(pcm_.front() - 128);
    if (++pcm_repeats_ == kPcmRepeats) {
      pcm_repeats_ = 0;
      pcm_.pop_front();
    }
  }
}

bool Sequencer::is_idle() const {
  const auto plays = [](const Channel& channel) { return channel.effect.sfx().has_value(); };
  const auto is_held = [](const auto& part) { return part.has_value(); };
  return !song_ && pcm_.empty() && std::ranges::none_of(channels_, plays) &&
         std::ranges::none_of(held_, is_held);
}

Step::Part Sequencer::play_part(Memory memory, int index) {
  if (held_[index]) return *std::exchange(held_[index], std::nullopt);
  const bool is_music = index >= kChannels;
  Channel& channel = channels_[index % kChannels];
  Track& track = is_music ? channel.music : channel.effect;
  Step::Part part = {.playing = track.sfx().has_value(),
                     .tone = track.rest(),
                     .hardware = hardware_of(memory, index % kChannels)};
  if (part.playing) {
    part.tone = track.play(memory, part.hardware);
    if (is_music) {
      part.tone.volume = part.tone.volume * song_->fade.level() / Fade::kFull;
    } else if (track.is_spent(memory, part.hardware)) {
      track.stop();
    }
  }
  if (part.playing && part.hardware.half_speed) {
    held_[index] = part;
    held_[index]->held = true;
  }
  return part;
}

Step Sequencer::step(Memory memory) {
  Step step;
  if (memory[kPauseAddress] == 1) return step;
  for (int index = 0; index < Step::kParts; ++index) step.parts[index] = play_part(memory, index);
  for (int index = 0; index < kChannels; ++index) {
    step.parts[kChannels + index].covered = step.parts[index].playing;
  }
  if (song_) advance_music(memory);
  step.smooths_pcm = (memory[kFeaturesAddress] & kRawPcmFeature) == 0;
  take_pcm(step);
  return step;
}

const Track& Sequencer::heard(int channel) const {
  return channels_[channel].effect.sfx() ? channels_[channel].effect : channels_[channel].music;
}

std::optional<int> Sequencer::note_on(Memory memory, int channel) const {
  const Track& track = heard(channel);
  if (!track.sfx()) return std::nullopt;
  return track.position() / Sfx(memory, *track.sfx()).speed();
}

std::optional<int> Sequencer::pattern() const {
  return song_ ? std::optional(song_->pattern) : std::nullopt;
}

std::optional<int> Sequencer::patterns_played() const {
  return song_ ? std::optional(song_->played) : std::nullopt;
}

// It is the furthest that any channel has come, so it goes back when they all loop.
std::optional<int> Sequencer::steps_in_pattern() const {
  if (!song_) return std::nullopt;
  int furthest = 0;
  for (const Channel& channel : channels_) {
    if (channel.music.sfx()) furthest = std::max(furthest, channel.music.position());
  }
  return furthest;
}

}  // namespace tcart::sound
