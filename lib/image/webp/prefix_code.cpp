#include "image/webp/prefix_code.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tcart::image::webp {
namespace {

constexpr int kFewZeros = 17;   // 3 to 10.
constexpr int kManyZeros = 18;  // 11 to 138.
constexpr std::array<uint8_t, 19> kLengthOrder = {17, 18, 0, 1,  2,  3,  4,  5,  16, 6,
                                                  7,  8,  9, 10, 11, 12, 13, 14, 15};

// Of each leaf of Huffman's tree. The weights are in rising order, and so are the sums of pairs.
std::vector<int> leaf_depths(std::vector<uint64_t> weights) {
  const size_t leaves = weights.size();
  std::vector<size_t> parents(2 * leaves - 1);
  size_t leaf = 0, inner = leaves;
  const auto take_lightest = [&] {
    const bool takes_leaf =
        leaf < leaves && (inner == weights.size() || weights[leaf] <= weights[inner]);
    const size_t node = takes_leaf ? leaf++ : inner++;
    parents[node] = weights.size();
    return weights[node];
  };
  while (weights.size() < parents.size()) {
    const uint64_t first = take_lightest();
    const uint64_t second = take_lightest();
    weights.push_back(first + second);
  }
  std::vector<int> depths(parents.size());
  for (size_t node = parents.size() - 1; node-- > 0;) depths[node] = depths[parents[node]] + 1;
  depths.resize(leaves);
  return depths;
}

uint16_t reversed(unsigned bits, int length) {
  unsigned result = 0;
  for (int bit = 0; bit < length; ++bit) result = result << 1 | (bits >> bit & 1);
  return static_cast<uint16_t>(result);
}

}  // namespace

void BitStream::spill() {
  const std::array<char, 4> word = {static_cast<char>(pending_), static_cast<char>(pending_ >> 8),
                                    static_cast<char>(pending_ >> 16),
                                    static_cast<char>(pending_ >> 24)};
  bytes_.append(word.data(), word.size());
  pending_ >>= 32;
  held_ -= 32;
}

std::string BitStream::finish() {
  const size_t size = bytes_.size() + (held_ + 7) / 8;
  spill();
  bytes_.resize(size);
  return std::move(bytes_);
}

PrefixCode::PrefixCode(std::span<const uint32_t> counts, int longest)
    : lengths_(counts.size()), words_(counts.size()) {
  for (size_t symbol = 0; symbol < counts.size(); ++symbol) {
    if (counts[symbol] > 0) used_.push_back(static_cast<int>(symbol));
  }
  if (used_.empty()) used_.push_back(0);
  lengths_[used_.front()] = 1;
  if (used_.size() == 1) return;

  std::vector<int> by_count = used_;
  std::ranges::stable_sort(by_count, {}, [&](int symbol) { return counts[symbol]; });
  // Counting rare symbols as commoner flattens the tree.
  for (uint64_t least = 1;; least *= 4) {
    std::vector<uint64_t> weights;
    weights.reserve(2 * by_count.size());
    for (const int symbol : by_count) weights.push_back(std::max<uint64_t>(counts[symbol], least));
    const std::vector<int> depths = leaf_depths(std::move(weights));
    for (size_t at = 0; at < depths.size(); ++at)
      lengths_[by_count[at]] = static_cast<uint8_t>(depths[at]);
    if (std::ranges::max(depths) <= longest) break;
  }
  unsigned next = 0;
  for (int length = 1; length <= longest; ++length, next *= 2) {
    for (const int symbol : used_) {
      if (lengths_[symbol] == length) words_[symbol] = {reversed(next++, length), lengths_[symbol]};
    }
  }
}

void PrefixCode::describe(BitStream& out) const {
  const bool is_simple = used_.size() <= 2 && used_.back() <= UINT8_MAX;
  out.put(is_simple, 1);
  if (is_simple) {
    out.put(used_.size() - 1, 1);
    out.put(1, 1);  // The first symbol has eight bits too.
    for (const int symbol : used_) out.put(symbol, 8);
    return;
  }
  struct Item {
    int symbol, extra, extra_bits;
  };
  std::vector<Item> items;
  std::array<uint32_t, kLengthOrder.size()> counts{};
  for (size_t at = 0; at < lengths_.size();) {
    int zeros = 0;
    while (zeros < 138 && at + zeros < lengths_.size() && lengths_[at + zeros] == 0) ++zeros;
    items.push_back(zeros >= 11  ? Item{kManyZeros, zeros - 11, 7}
                    : zeros >= 3 ? Item{kFewZeros, zeros - 3, 3}
                                 : Item{lengths_[at], 0, 0});
    ++counts[items.back().symbol];
    at += zeros >= 3 ? zeros : 1;
  }
  const PrefixCode code(counts, 7);
  size_t listed = kLengthOrder.size();
  while (listed > 4 && code.lengths_[kLengthOrder[listed - 1]] == 0) --listed;
  out.put(listed - 4, 4);
  for (size_t at = 0; at < listed; ++at) out.put(code.lengths_[kLengthOrder[at]], 3);
  out.put(0, 1);  // Every symbol's length follows.
  for (const Item& item : items) {
    code.put(out, item.symbol);
    out.put(item.extra, item.extra_bits);
  }
}

}  // namespace tcart::image::webp
