#include "loop/dissolve.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

// After video textures (Schödl et al. 2000) and per-pixel loops (Liao et al. 2013): each region
// fades when the two sides differ least there, and each pixel crosses when that does not show.
namespace tcart::loop {
namespace {

constexpr int kDitherLevels = 64;
constexpr int kRegionSize = 16;
constexpr int kRegionsAcross = kScreenSize / kRegionSize;
constexpr int kRegions = kRegionsAcross * kRegionsAcross;

// An 8x8 Bayer matrix: the bits of x^y and y, interleaved and reversed.
constexpr int dither_level(int x, int y) {
  int level = 0;
  for (int bit = 0; bit < 3; ++bit) level = level << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
  return level;
}

// For each region, the frame at which its fade begins.
using Beginnings = std::array<int, kRegions>;

// A region heeds those around it too, or what moves between them would fade in and out.
Beginnings best_beginnings(std::span<const Frame> outgoing, std::span<const Frame> incoming,
                           int fade) {
  const int count = static_cast<int>(incoming.size());
  std::vector<std::array<int, kRegions>> differing(count + 1);  // In all earlier frames.
  for (int frame = 0; frame < count; ++frame) {
    differing[frame + 1] = differing[frame];
    for (int at = 0; at < kScreenPixels; ++at) {
      const int region =
          at / kScreenSize / kRegionSize * kRegionsAcross + at % kScreenSize / kRegionSize;
      differing[frame + 1][region] += outgoing[frame].pixels[at] != incoming[frame].pixels[at];
    }
  }
  constexpr int kReach = 2;
  const int middle = (count - fade) / 2;
  Beginnings beginnings{};
  for (int region = 0; region < kRegions; ++region) {
    const auto cost = [&](int begin) {
      int64_t ghosts = 0;
      for (int other = 0; other < kRegions; ++other) {
        const int away = std::max(std::abs(other / kRegionsAcross - region / kRegionsAcross),
                                  std::abs(other % kRegionsAcross - region % kRegionsAcross));
        if (away <= kReach)
          ghosts += (differing[begin + fade][other] - differing[begin][other]) << (kReach - away);
      }
      // It leaves the middle only for a clear gain.
      return ghosts * (4 * count + std::abs(begin - middle));
    };
    int best = middle;
    for (int begin = 0; begin + fade <= count; ++begin) {
      if (cost(begin) < cost(best)) best = begin;
    }
    beginnings[region] = best;
  }
  return beginnings;
}

// Between the centres of the regions, so that their edges do not show.
double beginning_at(const Beginnings& beginnings, int x, int y) {
  const auto place = [](int at) {
    return std::clamp((at + 0.5) / kRegionSize - 0.5, 0.0, kRegionsAcross - 1.001);
  };
  const double across = place(x), down = place(y);
  const int corner = static_cast<int>(down) * kRegionsAcross + static_cast<int>(across);
  const auto along_row = [&](int left) {
    return std::lerp(beginnings[left], beginnings[left + 1], across - std::floor(across));
  };
  return std::lerp(along_row(corner), along_row(corner + kRegionsAcross), down - std::floor(down));
}

}  // namespace

void dissolve(std::span<const Frame> outgoing, std::span<Frame> incoming) {
  const int count = static_cast<int>(incoming.size());
  const int fade = count - count / 3;
  const Beginnings beginnings = best_beginnings(outgoing, incoming, fade);
  for (int at = 0; at < kScreenPixels; ++at) {
    const int x = at % kScreenSize, y = at / kScreenSize;
    // The first frame that is taken from `incoming`.
    const int due = static_cast<int>(beginning_at(beginnings, x, y) +
                                     (dither_level(x, y) + 0.5) * (fade + 1) / kDitherLevels);
    const auto agree = [&](int frame) {
      return frame >= 0 && frame < count &&
             outgoing[frame].pixels[at] == incoming[frame].pixels[at];
    };
    int crossing = due;
    for (int away = fade / 6; away > 0; --away) {
      if (agree(due + away)) crossing = due + away;
      if (agree(due - away)) crossing = due - away;
    }
    if (agree(due)) crossing = due;
    for (int frame = 0; frame < std::min(crossing, count); ++frame)
      incoming[frame].pixels[at] = outgoing[frame].pixels[at];
  }
}

}  // namespace tcart::loop
