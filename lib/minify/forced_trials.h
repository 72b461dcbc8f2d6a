#pragma once

#include <map>
#include <string>
#include <vector>

#include "minify/coverage.h"
#include "minify/examiner.h"
#include "minify/printer/printer.h"

namespace tcart::minify {

// Short trials in which some tests always come out one way, in the original and in its drafts
// alike, so that the branches run which no other trial reached.
//
// This is fair to a draft because no analysis goes by a test's outcome. A forced test is marked in
// the tree, and the mark passes to whatever a rule puts in its place.
class ForcedTrials {
 public:
  // What the first ticks of one of the examiner's trials ran.
  struct Opening {
    runtime::Settings settings;
    Coverage::Hits hits;
  };

  // Adds to `coverage` what the trials run. The examiner and the code must outlive them.
  ForcedTrials(std::string_view code, const Facts& source, const Examiner& examiner,
               const std::vector<Opening>& openings, Coverage& coverage);

  struct Trial {
    std::map<uint32_t, bool> outcomes;  // By the origin of the test.
    uint32_t branch = 0;                // The origin of an `if` that it was made for.
    Examiner::Run run = {};
  };
  const std::vector<Trial>& trials() const { return trials_; }

  // Marks the forced tests in a copy of the source.
  void mark(Tree& program, const Facts& source) const;
  Examiner::Verdict judge(const Facts& draft, Examiner::Demands demands, int jobs) const;

 private:
  class Planner;
  struct ForcedCode;

  ForcedCode force(const std::map<uint32_t, bool>& outcomes) const;
  Examiner::Verdict judge(const Trial& trial, const Facts& draft, const Names& names,
                          const Examiner::Demands& demands) const;

  std::string_view code_;
  const Examiner& examiner_;
  std::map<uint32_t, uint32_t> test_ends_;  // By origin.
  std::vector<Trial> trials_;
};

}  // namespace tcart::minify
