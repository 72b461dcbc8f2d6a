#pragma once

#include <vector>

#include "analysis/tree/node.h"

namespace tcart::minify {

using namespace analysis;

// A product as it would be on paper, where nothing is rounded.
struct Product {
  double scale = 1;
  std::vector<Ref> above = {}, below = {};
  double leeway = 0.002;  // The share by which a shorter number may be off.

  Product& times(Ref factor, bool inverted = false);
  // With the scale as a factor and as a divisor, in the shortest numbers that are close.
  std::vector<Tree> spellings() const;
  // Some spellings of the sum with each of its terms multiplied by this.
  std::vector<Tree> distributed_over(Ref sum) const;
};

// Takes the factors that both have out of them, apart from the scale.
Product take_common(Product& first, Product& second);

}  // namespace tcart::minify
