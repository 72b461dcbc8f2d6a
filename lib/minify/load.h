#pragma once

#include <map>
#include <set>
#include <vector>

#include "analysis/facts.h"

namespace tcart::minify {

using namespace analysis;

// Cycles, roughly. Only the difference between two versions of a program means much.
struct Load {
  double setup = 0;
  double frame = 0;
};

struct Frequencies {
  // How often a frame ran each statement when the cart was watched, by its origin.
  std::map<uint32_t, double> measured;
  // Estimates a frame like those watched, rather than one in which every branch is taken.
  bool typical = false;
  // Loops that may come to take many more turns than they were seen to.
  std::set<uint32_t> growing;
};

Load estimate_load(const Facts& facts, const Frequencies& frequencies);

// The most that one run of a statement can take, without the functions that it calls. It is
// infinite if nothing bounds a loop.
double most_cycles(Ref statement, const Facts& facts);

// The loops, calls and recursive functions whose work in a frame may grow.
std::vector<Ref> unbounded_work(const Facts& facts);

}  // namespace tcart::minify
