#pragma once

#include <array>
#include <cstdint>

#include "sound/data.h"

// What the sequencer hands to the synthesiser.
namespace tcart::sound {

inline constexpr int kSampleRate = 22050;
// Notes change only between steps. PICO-8's manual calls them ticks.
inline constexpr int kStepSamples = 183;
inline constexpr int kVolumeUnit = 256;  // One of a note's seven levels.
inline constexpr int kFullVolume = 7 * kVolumeUnit;

enum class Wave : uint8_t {
  Triangle,
  TiltedSaw,
  Saw,
  Square,
  Pulse,
  Organ,
  Noise,
  Phaser,
  Drawn,
};

// What one track plays for one step.
struct Tone {
  Wave wave = Wave::Triangle;
  Filters filters = {};
  int increment = 0;      // Of the phase for each sample, where 65536 is one cycle.
  int pitch = 0;          // In semitones. These two colour noise.
  int written_pitch = 0;  // Before effects.
  int volume = 0;
  int crackle = 0;  // The volume of noise's crackle, which an instrument's notes do not lower.
  std::array<int8_t, 64> drawn = {};

  // White noise that is dampened most glides between its levels, in place of being filtered.
  bool is_brown_noise() const { return wave == Wave::Noise && filters.noiz && filters.dampen == 2; }
};

// The switches at 0x5f40, for one channel.
struct Hardware {
  bool half_speed = false;
  bool octave_down = false;
  uint8_t reverb = 0;
  uint8_t distortion = 0;
  uint8_t dampen = 0;
};

struct Step {
  static constexpr int kParts = 2 * kChannels;

  struct Part {
    bool playing = false;  // A rest counts.
    bool held = false;     // At half speed, this is the second half of the last step's tone.
    bool covered = false;  // Music goes on unheard while its channel has a sound effect.
    Tone tone = {};
    Hardware hardware = {};
  };

  std::array<Part, kParts> parts = {};        // Each channel's sound effect, then each one's music.
  std::array<int8_t, kStepSamples> pcm = {};  // What serial() sent, at the sample rate.
  bool smooths_pcm = true;
};

// The same for steps that sound the same, whichever channels and sound effects they come from, on
// every system. Silence is 0.
uint64_t digest_of(const Step& step);

}  // namespace tcart::sound
