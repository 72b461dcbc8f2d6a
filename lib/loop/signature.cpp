#include "loop/signature.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace tcart::loop {
namespace {

constexpr int kCell = 4;
constexpr int kCells = kScreenSize / kCell;
constexpr int kCellsPerPatch = 4;
constexpr int kPatches = kCells / kCellsPerPatch;
constexpr int kChannels = 3;

// Red, green and blue in fields of one word, so that one addition sums all three.
constexpr int kFieldBits = 21;
constexpr auto kPacked = [] {
  std::array<uint64_t, kPalette.size()> packed{};
  for (size_t colour = 0; colour < packed.size(); ++colour) {
    const Rgb rgb = kPalette[colour];
    packed[colour] = (uint64_t{rgb.blue} << kFieldBits | rgb.green) << kFieldBits | rgb.red;
  }
  return packed;
}();

constexpr int field(uint64_t packed, int channel) {
  return static_cast<int>(packed >> channel * kFieldBits & ((1 << kFieldBits) - 1));
}

// The cells around a patch count for less the further they are, so it changes smoothly as things
// move through it.
uint64_t patch_sum(const uint64_t* cells, int stride, int patch) {
  constexpr std::array<int, 2 * kCellsPerPatch> kWeights = {1, 3, 5, 7, 7, 5, 3, 1};
  uint64_t sum = 0;
  int cell = patch * kCellsPerPatch - kCellsPerPatch / 2;
  for (const int weight : kWeights)
    sum += weight * cells[std::clamp(cell++, 0, kCells - 1) * stride];
  return sum;
}

template <class Levels>
int total_difference(const Levels& a, const Levels& b) {
  int total = 0;
  for (size_t at = 0; at < a.size(); ++at) total += std::abs(a[at] - b[at]);
  return total;
}

// None is negative, so differences fit in 16 bits too, and a compiler can take eight at a time.
template <size_t count>
int total_difference(const std::array<int16_t, count>& a, const std::array<int16_t, count>& b) {
  int total = 0;
  for (size_t at = 0; at < count; ++at) {
    const auto difference = static_cast<int16_t>(a[at] - b[at]);
    total += static_cast<uint16_t>(std::max(difference, static_cast<int16_t>(-difference)));
  }
  return total;
}

}  // namespace

Signature::Signature(const Frame& frame) {
  std::array<uint64_t, kCells * kCells> sums{};
  for (int cell = 0; cell < kCells * kCells; ++cell) {
    const int left = cell % kCells * kCell;
    const int top = cell / kCells * kCell;
    uint64_t sum = 0;
    for (int y = 0; y < kCell; ++y) {
      for (int x = 0; x < kCell; ++x) sum += kPacked[frame.at(left + x, top + y)];
    }
    sums[cell] = sum;
    for (int channel = 0; channel < kChannels; ++channel) {
      cells[cell * kChannels + channel] = field(sum, channel) / (kCell * kCell);
    }
    // Scattered, so that no fill pattern or grid can hide between the samples.
    const uint32_t place = static_cast<uint32_t>(cell) * 0x9e3779b9U >> 28;
    samples[cell] = frame.at(left + place % kCell, top + place / kCell);
  }

  std::array<uint64_t, kCells * kPatches> rows{};
  for (int at = 0; at < kCells * kPatches; ++at) {
    rows[at] = patch_sum(&sums[at / kPatches * kCells], 1, at % kPatches);
  }
  // The second pass would overflow the fields, so it takes one channel at a time.
  constexpr int kShiftToFit = 7;
  for (int channel = 0; channel < kChannels; ++channel) {
    std::array<uint64_t, kCells * kPatches> levels{};
    for (size_t at = 0; at < rows.size(); ++at) levels[at] = field(rows[at], channel);
    for (int at = 0; at < kPatches * kPatches; ++at) {
      blurred[at * kChannels + channel] = static_cast<int16_t>(
          patch_sum(&levels[at % kPatches], kPatches, at / kPatches) >> kShiftToFit);
    }
  }
}

int distance(const Signature& a, const Signature& b, Detail detail) {
  if (detail == kCoarse) return total_difference(a.blurred, b.blurred);
  if (detail == kMedium) return total_difference(a.cells, b.cells);
  int changed = 0;
  for (size_t at = 0; at < a.samples.size(); ++at) changed += a.samples[at] != b.samples[at];
  return changed;
}

int block_distance(const Signature& a, const Signature& b) {
  std::array<int, kPatches * kPatches * kChannels> sums{};
  for (int cell = 0; cell < kCells * kCells; ++cell) {
    const int block = cell / kCells / kCellsPerPatch * kPatches + cell % kCells / kCellsPerPatch;
    for (int channel = 0; channel < kChannels; ++channel) {
      const int at = cell * kChannels + channel;
      sums[block * kChannels + channel] += a.cells[at] - b.cells[at];
    }
  }
  return total_difference(sums, decltype(sums){});
}

ChangeMap change_map(const Signature& before, const Signature& after) {
  constexpr int kRun = kCellsPerPatch * kChannels;
  std::array<int64_t, kPatches * kPatches> sums{};
  for (int run = 0; run < kCells * kPatches; ++run) {
    int sum = 0;
    for (int at = run * kRun; at < (run + 1) * kRun; ++at)
      sum += std::abs(before.cells[at] - after.cells[at]);
    sums[run / kPatches / kCellsPerPatch * kPatches + run % kPatches] += sum;
  }
  const int64_t total = std::accumulate(sums.begin(), sums.end(), int64_t{1});
  ChangeMap map;
  for (size_t at = 0; at < map.size(); ++at)
    map[at] = static_cast<int16_t>(sums[at] * kWholeChange / total);
  return map;
}

int distance(const ChangeMap& a, const ChangeMap& b) { return total_difference(a, b); }

}  // namespace tcart::loop
