#include <algorithm>
#include <array>
#include <vector>

#include "cart/compression.h"
#include "cart/pxa.h"

namespace tcart {
namespace {

// The parse is chosen as if every literal cost this, and is then priced exactly.
constexpr int kUsualLiteralBits = 7;
constexpr int kMostTries = 24;
constexpr int kLongestCompared = 64;
constexpr int kBucketBits = 11;

// The cheapest way on from a position.
struct Onward {
  int bits = 0;
  int length = 1;
  int copy_bits = 0;  // 0 for a literal.
  int earlier = -1;   // The last position that may start with the same three bytes.
};

void link_repeats(std::string_view code, std::vector<Onward>& onward) {
  std::array<int, 1 << kBucketBits> latest;
  latest.fill(-1);
  for (size_t at = 0; at + pxa::kShortestCopy <= code.size(); ++at) {
    const auto byte = [&](size_t ahead) -> uint32_t {
      return static_cast<uint8_t>(code[at + ahead]);
    };
    int& bucket =
        latest[(byte(0) | byte(1) << 8 | byte(2) << 16) * 0x9e3779b1U >> (32 - kBucketBits)];
    onward[at].earlier = bucket;
    bucket = static_cast<int>(at);
  }
}

void choose_step(std::string_view code, int at, std::vector<Onward>& onward) {
  Onward& step = onward[at];
  step.bits = onward[at + 1].bits + kUsualLiteralBits;
  const int most = static_cast<int>(code.size()) - at;
  int longest = pxa::kShortestCopy - 1;
  for (int from = step.earlier, tries = 0; from >= 0 && tries < kMostTries && longest < most;
       from = onward[from].earlier, ++tries) {
    if (code[from + longest] != code[at + longest]) continue;
    int length = 0;
    while (length < std::min(most, kLongestCompared) && code[from + length] == code[at + length])
      ++length;
    if (length <= longest) continue;
    longest = length;
    const int bits = pxa::copy_bits(pxa::form_for(at - from), length);
    if (bits + onward[at + length].bits < step.bits) {
      step = {bits + onward[at + length].bits, length, bits, step.earlier};
    }
  }
}

}  // namespace

int estimate_compressed_bits(std::string_view code) {
  const int size = static_cast<int>(code.size());
  std::vector<Onward> onward(code.size() + 1);
  link_repeats(code, onward);
  for (int at = size - 1; at >= 0; --at) choose_step(code, at, onward);

  pxa::Recency recency;
  int bits = 8 * pxa::kHeaderBytes;
  for (int at = 0; at < size; at += onward[at].length) {
    bits += onward[at].copy_bits;
    if (onward[at].copy_bits > 0) continue;
    const int rank = recency.rank_of(code[at]);
    bits += pxa::literal_bits(rank);
    recency.use(rank);
  }
  return std::min(bits, 8 * size);
}

}  // namespace tcart
