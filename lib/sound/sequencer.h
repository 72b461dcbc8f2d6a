#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>

#include "sound/data.h"
#include "sound/step.h"
#include "sound/track.h"

namespace tcart::sound {

// Decides what plays when. It reads the notes from memory as it comes to them, and makes no
// samples.
class Sequencer {
 public:
  // sfx(), whose negative sounds and channels are commands. Gives its result, if it has one.
  std::optional<int> sfx(Memory memory, int sfx, int channel, int offset, int length);
  // music(). `reserved` has a bit for each channel that sfx() is not to pick.
  void music(Memory memory, int pattern, int fade_milliseconds, int reserved);
  // Where "\a" puts notes that have no index, and how it plays them.
  int spare_sfx() const;
  void play_printed(Memory memory, int sfx);
  // Unsigned samples at a quarter of the sample rate, as serial() sends them.
  void queue_pcm(std::span<const uint8_t> samples);

  // If so, steps are silent and change nothing.
  bool is_idle() const;
  Step step(Memory memory);

  // What stat() reports.
  std::optional<int> sfx_on(int channel) const { return heard(channel).sfx(); }
  std::optional<int> note_on(Memory memory, int channel) const;
  std::optional<int> pattern() const;
  std::optional<int> patterns_played() const;
  std::optional<int> steps_in_pattern() const;
  int queued_pcm() const { return static_cast<int>(pcm_.size()); }

 private:
  struct Channel {
    Track effect;
    Track music;
  };
  struct Fade {
    static constexpr int kFull = 256;

    int from = kFull;
    int to = kFull;
    int64_t samples = 0;
    int64_t elapsed = 0;

    int level() const;
  };
  struct Song {
    int pattern = 0;
    int played = 0;
    int steps_left = 0;
    int reserved = 0;
    Fade fade;
  };

  const Track& heard(int channel) const;
  std::optional<int> pick_channel(Memory memory) const;
  void stop_everywhere(int sfx);
  void start_pattern(Memory memory, int index);
  void stop_music();
  void advance_music(Memory memory);
  Step::Part play_part(Memory memory, int index);
  void take_pcm(Step& step);

  // The last note of PICO-8's start-up chime, from which a slide can start.
  static constexpr Note kChimeEnd = {53 | 5 << 6 | 1 << 9};

  std::array<Channel, kChannels> channels_ = {Channel{Track(kChimeEnd), Track()}};
  std::array<std::optional<Step::Part>, Step::kParts> held_;
  std::optional<Song> song_;
  std::deque<uint8_t> pcm_;
  int pcm_repeats_ = 0;  // How often the first of them has been played.
};

}  // namespace tcart::sound
