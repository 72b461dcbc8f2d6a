#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <string_view>

// The compression that PICO-8 has used since 0.2.0. After the header come bits, lowest first:
//   1, then n ones and a zero, then 4+n bits   a literal, by its rank among the recent ones
//   0, an offset, a length                     a copy of earlier code
//   0, the offset 1 written in 10 bits         plain bytes, up to a zero byte
namespace tcart::pxa {

// It is followed by the code's length and the stored length, each in 16 bits with the top first.
inline constexpr std::string_view kMagic{"\0pxa", 4};
inline constexpr size_t kHeaderBytes = 8;

inline constexpr int kLeastRankBits = 4;
inline constexpr int kShortestCopy = 3;
// A length is a sum of 3-bit parts, the last of which is below this.
inline constexpr int kLengthPartBits = 3;
inline constexpr int kFullLengthPart = 7;

// An offset is announced by a prefix, and stored less one.
struct OffsetForm {
  uint32_t prefix;
  int prefix_bits;
  int bits;
};
inline constexpr std::array<OffsetForm, 3> kOffsetForms = {
    {{0b11, 2, 5}, {0b01, 2, 10}, {0, 1, 15}}};
inline constexpr OffsetForm kPlainRunForm = kOffsetForms[1];

// The least rank that is written with this many ones.
constexpr int first_rank(int ones) { return ((1 << ones) - 1) << kLeastRankBits; }

constexpr int ones_for(int rank) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(rank >> kLeastRankBits) + 1)) - 1;
}

// The shortest that reaches, or else the longest.
constexpr const OffsetForm& form_for(int offset) {
  return *std::find_if(kOffsetForms.begin(), kOffsetForms.end() - 1,
                       [&](const OffsetForm& form) { return offset <= 1 << form.bits; });
}

constexpr int literal_bits(int rank) { return 2 + 2 * ones_for(rank) + kLeastRankBits; }

constexpr int copy_bits(const OffsetForm& form, int length) {
  const int parts = (length - kShortestCopy) / kFullLengthPart + 1;
  return 1 + form.prefix_bits + form.bits + parts * kLengthPartBits;
}

// The bytes, with the latest literal first.
class Recency {
 public:
  Recency() { std::iota(bytes_.begin(), bytes_.end(), uint8_t{0}); }

  int rank_of(char byte) const {
    const void* found = std::memchr(bytes_.data(), byte, bytes_.size());
    return static_cast<int>(static_cast<const uint8_t*>(found) - bytes_.data());
  }

  char use(int rank) {
    const uint8_t byte = bytes_[rank];
    std::copy_backward(bytes_.begin(), bytes_.begin() + rank, bytes_.begin() + rank + 1);
    return static_cast<char>(bytes_[0] = byte);
  }

  friend bool operator==(const Recency&, const Recency&) = default;

 private:
  std::array<uint8_t, 256> bytes_;
};

}  // namespace tcart::pxa
