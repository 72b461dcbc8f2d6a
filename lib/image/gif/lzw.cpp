#include "image/gif/lzw.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace tcart::image::gif {
namespace {

constexpr int kMaxCodeBits = 12;
constexpr int kMaxCodes = 1 << kMaxCodeBits;
constexpr uint16_t kNoPhrase = kMaxCodes;
// Not a power of two, which would put every symbol's chains in the same cache sets.
constexpr int kChainsPerSymbol = kMaxCodes + 48;
// A chain has room for this many codes, and moves to twice the room whenever it is full.
constexpr uint16_t kFirstRoom = 4;
constexpr int kMostDropsTried = 12;

class BitWriter {
 public:
  explicit BitWriter(std::string& bytes) : bytes_(bytes) {}

  void put(unsigned code, int width) {
    if (at_ + kSlack > bytes_.size()) bytes_.resize(2 * at_ + 4096);
    pending_ |= code << held_;
    held_ += width;
    char* next = bytes_.data() + at_;
    for (int i = 0; i < kSlack; ++i) next[i] = static_cast<char>(pending_ >> 8 * i);
    at_ += held_ / 8;
    pending_ >>= held_ / 8 * 8;
    held_ %= 8;
  }
  int64_t bits() const { return static_cast<int64_t>(at_) * 8 + held_; }
  std::string_view written() const { return {bytes_.data(), at_ + (held_ > 0)}; }

 private:
  static constexpr int kSlack = 4;

  std::string& bytes_;
  size_t at_ = 0;
  uint32_t pending_ = 0;
  int held_ = 0;
};

// Tells when a full dictionary has stopped suiting the picture: its recent codes cover fewer
// pixels per bit than all those since it was empty, which is what a new one could expect.
class Staleness {
 public:
  void note(uint32_t phrase_length) { recent_ += phrase_length - recent_ / kMemory; }
  void restart(uint32_t position, int64_t bits) {
    first_position_ = position;
    first_bit_ = bits;
  }
  bool worth_restarting(uint32_t position, uint32_t total, int64_t bits) const {
    const int64_t left = total - position;
    const int64_t covered = position - first_position_;
    return recent_ * (bits - first_bit_) * 100 < covered * kMemory * kMaxCodeBits * kPercent &&
           left * kMemory > recent_ * kCodesToRecover;
  }

 private:
  static constexpr int64_t kMemory = 128;  // In codes.
  static constexpr int64_t kPercent = 92;
  static constexpr int64_t kCodesToRecover = 1000;

  int64_t recent_ = 0;  // kMemory times the mean length of recent phrases.
  uint32_t first_position_ = 0;
  int64_t first_bit_ = 0;
};

}  // namespace

Lzw::Lzw() : chains_(kSymbols * kChainsPerSymbol), codes_(kFirstRoom * (kMaxCodes + kSymbols)) {}

Lzw::Chain& Lzw::chain(Code stem, Symbol symbol) {
  return chains_[symbol * kChainsPerSymbol + stem];
}

inline Lzw::Match Lzw::match(const Run* run, uint32_t start) {
  for (Code stem = kNoPhrase;; ++run) {
    Chain& known = chain(stem, run->symbol);
    const uint32_t wanted = run->end - start;
    if (known.length < wanted) return {run, start + known.length, &known, stem};
    stem = codes_[known.first + wanted - 1];
    start = run->end;
  }
}

inline void Lzw::extend(Chain& grown, Code code) {
  if (grown.length == 0) {
    used_chains_.push_back(&grown);
    grown.first = codes_used_;
    codes_used_ += kFirstRoom;
  } else if (grown.length >= kFirstRoom && (grown.length & (grown.length - 1)) == 0) {
    std::copy_n(&codes_[grown.first], grown.length, &codes_[codes_used_]);
    grown.first = codes_used_;
    codes_used_ += 2 * grown.length;
  }
  codes_[grown.first + grown.length++] = code;
}

inline int Lzw::back_off(const Match& phrase, Match& next, const LzwOptions& options) {
  const int tail = phrase.chain->length;
  if (tail == 0 || phrase.stem == kNoPhrase || options.back_off == BackOff::Never) return 0;
  const Match other = match(phrase.run, phrase.end - tail);
  const bool pays = options.back_off == BackOff::ForRuns ? other.run > next.run
                                                         : other.end > next.end + options.margin;
  if (!pays) return 0;
  next = other;
  return tail;
}

// A full dictionary learns nothing anyway, so any gain will do.
inline int Lzw::back_off_freely(const Match& phrase, Match& next) {
  const int most = phrase.chain->length - (phrase.stem == kNoPhrase ? 1 : 0);
  int best = 0;
  for (int dropped = most; dropped > 0; dropped = std::min(dropped - 1, kMostDropsTried)) {
    const Match other = match(phrase.run, phrase.end - dropped);
    if (other.end <= next.end) continue;
    next = other;
    best = dropped;
  }
  return best;
}

void Lzw::restart(const Alphabet& alphabet) {
  for (Chain* used : used_chains_) *used = {};
  used_chains_.clear();
  codes_used_ = 0;
  for (Symbol symbol = 0; symbol < kEndOfImage; ++symbol) {
    extend(chain(kNoPhrase, symbol), alphabet.index[symbol]);
  }
}

std::string_view Lzw::compress(std::span<const Run> runs, const Alphabet& alphabet,
                               const LzwOptions& options) {
  const uint32_t total = runs[runs.size() - 2].end;
  const int clear_code = 1 << alphabet.bits;
  const int end_code = clear_code + 1;
  int next_code = end_code + 1;
  int width = alphabet.bits + 1;
  BitWriter out(bytes_);
  Staleness staleness;
  out.put(clear_code, width);
  restart(alphabet);

  Match phrase = match(runs.data(), 0);
  for (uint32_t position = 0; position < total;) {
    const bool full = next_code == kMaxCodes;
    Match next = match(phrase.run, phrase.end);
    const int dropped = full ? back_off_freely(phrase, next) : back_off(phrase, next, options);
    const int tail = phrase.chain->length - dropped;
    const Code code = tail > 0 ? codes_[phrase.chain->first + tail - 1] : phrase.stem;
    phrase.end -= dropped;
    out.put(code, width);
    staleness.note(phrase.end - position);
    position = phrase.end;

    if (!full) {
      // The decoder spends a code on every phrase, even one that it already has.
      if (dropped == 0 && position < total) {
        extend(*phrase.chain, static_cast<Code>(next_code));
        if (next.chain == phrase.chain) next = match(phrase.run, position);
      }
      width += next_code == 1 << width;
      ++next_code;
    } else if (!options.keep_dictionary &&
               staleness.worth_restarting(position, total, out.bits())) {
      out.put(clear_code, width);
      staleness.restart(position, out.bits());
      restart(alphabet);
      next_code = end_code + 1;
      width = alphabet.bits + 1;
      next = match(phrase.run, position);
    }
    phrase = next;
  }
  out.put(end_code, width);
  return out.written();
}

}  // namespace tcart::image::gif
