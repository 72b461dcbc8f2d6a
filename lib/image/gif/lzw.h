#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/frame.h"

namespace tcart::image::gif {

// A colour of kPalette, or one of the two values after them.
using Symbol = uint8_t;
inline constexpr Symbol kTransparent = kPalette.size();
inline constexpr Symbol kEndOfImage = kTransparent + 1;
inline constexpr int kSymbols = kEndOfImage + 1;

// Pixels of one symbol, from the end of the run before. Neighbouring runs differ in symbol.
struct Run {
  uint32_t end;
  Symbol symbol;
};

// The index in the file's colour table of each symbol in use.
struct Alphabet {
  std::array<uint8_t, kSymbols> index{};
  int bits = 2;  // GIF's "minimum code size".
};

// When to stop a phrase at the last change of colour instead of making it as long as possible.
// Scaled pictures repeat best from such places, but the shortened phrase teaches the dictionary
// nothing, so the next phrase must make up for it.
enum class BackOff : uint8_t {
  ForDistance,  // It then ends more than a margin further on.
  ForRuns,      // It then ends in a later run.
  Never,        // In a regular pattern, the others can back off for ever and learn nothing.
};

struct LzwOptions {
  BackOff back_off = BackOff::ForDistance;
  bool keep_dictionary = false;  // Never start again once it is full.
  int margin = 1;                // In pixels of the scaled picture.
};

// GIF's LZW, stepping through the dictionary a run at a time. Its time depends on the number of
// runs and codes, not of pixels.
class Lzw {
 public:
  Lzw();

  // The last run must be kEndOfImage, and not empty. The result lasts until the next call.
  std::string_view compress(std::span<const Run> runs, const Alphabet& alphabet,
                            const LzwOptions& options);

 private:
  using Code = uint16_t;

  // The codes of a phrase followed by 1, 2, ... `length` of a symbol, side by side in codes_.
  struct Chain {
    uint16_t first = 0;
    uint16_t length = 0;
  };

  // The longest known phrase at some place.
  struct Match {
    const Run* run;  // Holds the first pixel after the phrase.
    uint32_t end;
    Chain* chain;  // Where the phrase would grow.
    Code stem;     // The phrase without its pixels in `run`, or kNoPhrase.
  };

  Chain& chain(Code stem, Symbol symbol);
  Match match(const Run* run, uint32_t start);
  // These give how many pixels to drop from the end of `phrase`, and update the one after it.
  int back_off(const Match& phrase, Match& next, const LzwOptions& options);
  int back_off_freely(const Match& phrase, Match& next);
  void extend(Chain& grown, Code code);
  void restart(const Alphabet& alphabet);

  std::vector<Chain> chains_;
  std::vector<Chain*> used_chains_;
  std::vector<Code> codes_;
  uint16_t codes_used_ = 0;
  std::string bytes_;
};

}  // namespace tcart::image::gif
