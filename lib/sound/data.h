#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

// Notes, sound effects and patterns, as they lie in the machine's memory.
namespace tcart::sound {

using Memory = std::span<const uint8_t>;

inline constexpr int kChannels = 4;
inline constexpr int kSfxCount = 64;
inline constexpr int kPatternCount = 64;
inline constexpr int kNotesPerSfx = 32;
inline constexpr int kSfxBytes = 2 * kNotesPerSfx + 4;

constexpr int sfx_address(int index) { return 0x3200 + index * kSfxBytes; }
constexpr int pattern_address(int index) { return 0x3100 + index * kChannels; }

enum class Effect : uint8_t {
  None,
  Slide,
  Vibrato,
  Drop,
  FadeIn,
  FadeOut,
  FastArpeggio,
  SlowArpeggio,
};

struct Note {
  uint16_t bits = 0;

  int pitch() const { return bits & 63; }
  // A built-in wave or, if the note is custom, one of the first eight sound effects.
  int instrument() const { return bits >> 6 & 7; }
  int volume() const { return bits >> 9 & 7; }
  Effect effect() const { return static_cast<Effect>(bits >> 12 & 7); }
  bool is_custom() const { return bits >> 15 != 0; }
};

struct Filters {
  bool noiz = false;
  bool buzz = false;
  uint8_t detune = 0;  // These three go from 0 to 2.
  uint8_t reverb = 0;
  uint8_t dampen = 0;

  friend bool operator==(const Filters&, const Filters&) = default;
};

class Sfx {
 public:
  Sfx(Memory memory, int index) : bytes_(memory.subspan(sfx_address(index)).first<kSfxBytes>()) {}

  // Music and loops can run past the last note, into silence.
  Note note(int index) const {
    if (index >= kNotesPerSfx) return {};
    return {static_cast<uint16_t>(bytes_[2 * index] | bytes_[2 * index + 1] << 8)};
  }
  Filters filters() const {
    const int bits = bytes_[kHeader];
    const auto level = [&](int unit) { return static_cast<uint8_t>(bits / unit % 3); };
    return {(bits & 2) != 0, (bits & 4) != 0, level(8), level(24), level(72)};
  }
  int speed() const { return std::max<int>(1, bytes_[kHeader + 1]); }  // Steps for each note.
  int loop_start() const { return bytes_[kHeader + 2]; }
  int loop_end() const { return bytes_[kHeader + 3]; }
  bool loops() const { return loop_start() < loop_end(); }
  // In notes. A loop's start without an end is a length.
  int length() const { return loop_end() == 0 && loop_start() > 0 ? loop_start() : kNotesPerSfx; }

  // As an instrument, a sound effect can hold one cycle of a wave in place of its notes.
  bool is_waveform() const { return (bytes_[kHeader + 2] & 0x80) != 0; }
  bool is_bass() const { return (bytes_[kHeader + 1] & 1) != 0; }
  std::span<const uint8_t> waveform() const { return bytes_.first(kHeader); }

 private:
  static constexpr int kHeader = 2 * kNotesPerSfx;

  std::span<const uint8_t, kSfxBytes> bytes_;
};

class Pattern {
 public:
  Pattern(Memory memory, int index)
      : bytes_(memory.subspan(pattern_address(index)).first<kChannels>()) {}

  bool plays(int channel) const { return (bytes_[channel] & 0x40) == 0; }
  int sfx(int channel) const { return bytes_[channel] & 63; }
  bool is_empty() const { return !plays(0) && !plays(1) && !plays(2) && !plays(3); }
  bool starts_loop() const { return flag(0); }
  bool ends_loop() const { return flag(1); }
  bool stops() const { return flag(2); }

 private:
  bool flag(int index) const { return (bytes_[index] & 0x80) != 0; }

  std::span<const uint8_t, kChannels> bytes_;
};

}  // namespace tcart::sound
