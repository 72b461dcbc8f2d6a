#pragma once

#include <cstdint>
#include <vector>

#include "loop/signature.h"

namespace tcart::loop {

// An animation's frames, at its own rate.
struct Reel {
  int fps = 30;
  std::vector<const Signature*> signatures;
  std::vector<uint64_t> hashes;
};

// In frames. Playing it jumps from frame `start + length - 1` back to `start`.
struct Cut {
  int start = 0;
  int length = 0;
  double seam = 0;  // As in Loop.
  bool near = false;
};

// Frames on each side of a seam that show whether the motion carries across it.
inline constexpr int kSeamReach = 2;

// Seams are compared with the steps this many frames either side of them.
inline constexpr int kNeighbourhood = 6;

// A near loop if there is one, and otherwise the best cut of a watchable length.
// The reel has at least `longest + kSeamReach` frames.
Cut best_cut(const Reel& reel, int longest);

}  // namespace tcart::loop
