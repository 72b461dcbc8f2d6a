#pragma once

#include <cstdint>
#include <map>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/tree/node.h"

namespace tcart::minify {

using namespace analysis;

struct Sample {
  Fix input, output;

  friend bool operator<(Sample a, Sample b) {
    return std::tie(a.input, a.output) < std::tie(b.input, b.output);
  }
};

// Operations with small numbers, each on the result of the last.
struct Formula {
  struct Step {
    Op op = Op::None;
    Fix number;
    bool number_first = false;
  };
  std::vector<Step> steps;

  Tree applied_to(Tree subject) const;
};

// Tries every formula of up to two steps and then a sum, and remembers its answers.
class FormulaSearch {
 public:
  // The shortest that give every sample's output in these bits, and add fewer than `room`
  // characters.
  const std::vector<Formula>& find(const std::vector<Sample>& samples, uint32_t bits, int room);
  // How many it has tried since this was last asked.
  int64_t take_tries() { return std::exchange(tries_, 0); }

 private:
  std::map<std::tuple<std::vector<Sample>, uint32_t, int>, std::vector<Formula>> known_;
  int64_t tries_ = 0;
};

}  // namespace tcart::minify
