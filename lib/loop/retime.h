#pragma once

#include <string_view>
#include <vector>

#include "loop/edit.h"
#include "loop/loop.h"

namespace tcart::loop {

struct PaceChange {
  Edit edit;
  Span context;  // The code around the edit that is worth quoting.
  double ratio;  // 1.25 if the motion becomes a quarter faster.
};

// Changes to a cart's time constants, after which it has been seen to loop exactly.
struct Retiming {
  std::vector<PaceChange> changes;  // In order of position.
  Loop loop = {};

  Edits edits() const;
};

struct Proposals {
  std::vector<Retiming> retimings;
  Ending ending = Ending::Complete;
  // If there are none, the likeliest reason. Its span is empty if no one expression is to blame.
  Diagnostic obstacle = {};
};

// A few ways to make the cart loop within `search.longest`, the smallest change first. There may
// be none. Throws CartError if the code does not compile.
Proposals propose_retimings(std::string_view code, const Rom& rom,
                            const runtime::Settings& settings, const Search& search);

}  // namespace tcart::loop
