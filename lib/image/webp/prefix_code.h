#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace tcart::image::webp {

// The lowest bit comes first.
class BitStream {
 public:
  void put(uint32_t bits, int count) {
    pending_ |= uint64_t{bits} << held_;
    held_ += count;
    if (held_ >= 32) spill();
  }
  std::string finish();

 private:
  void spill();

  std::string bytes_;
  uint64_t pending_ = 0;
  int held_ = 0;
};

// A Huffman code, as RFC 9649 describes it in section 3.7.2.1.
class PrefixCode {
 public:
  // For symbols that occur this often.
  explicit PrefixCode(std::span<const uint32_t> counts, int longest = 15);

  void describe(BitStream& out) const;
  void put(BitStream& out, int symbol) const {
    out.put(words_[symbol].bits, words_[symbol].length);
  }

 private:
  struct Word {
    uint16_t bits = 0;
    uint8_t length = 0;
  };

  std::vector<int> used_;
  std::vector<uint8_t> lengths_;
  std::vector<Word> words_;  // A lone symbol has a length, but takes no bits.
};

}  // namespace tcart::image::webp
