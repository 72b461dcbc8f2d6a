#pragma once

#include <cstdint>
#include <map>

#include "analysis/facts.h"

namespace tcart::minify {

using namespace analysis;

// Cycles, roughly. Only the difference between two versions of a program means much.
struct Load {
  double setup = 0;
  double frame = 0;  // As if every branch were taken.
};

// How often a frame ran each statement when the cart was watched, by its origin.
using Frequencies = std::map<uint32_t, double>;

Load estimate_load(const Facts& facts, const Frequencies& measured);
// Of one run of a statement, without the functions that it calls.
double estimate_cycles(Ref statement, const Facts& facts);

}  // namespace tcart::minify
