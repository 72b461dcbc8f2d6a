#pragma once

#include <string>
#include <vector>

#include "archive/result.h"

// How verify and gallery show their results.
namespace tcart::cli {

// Says nothing of a cart that simply passed, unless `verbose`.
void print_result(const archive::Result& result, bool verbose);

// Prints one JSON object piece by piece, so that memory does not grow with the archive.
class JsonResults {
 public:
  JsonResults();
  void add(const archive::Result& result);
  void finish(const archive::Tally& tally, const std::vector<std::string>& parts,
              const std::vector<std::string>& orphans, bool pruned, bool passed) const;

 private:
  bool empty_ = true;
};

}  // namespace tcart::cli
