#pragma once

#include <span>
#include <vector>

#include "minify/search.h"

namespace tcart::minify {

// An edit that shortens a program, and has yet to be run.
struct Candidate {
  const Rule* rule;
  Ref node;
  Edit edit;
  int saving = 0;

  Tree result(const Facts& facts) const;
};

// The largest saving first. It stops looking once `work` passes `limit`.
std::vector<Candidate> find_candidates(std::span<const Rule* const> rules, const Facts& facts,
                                       Visits& work, Visits limit);

}  // namespace tcart::minify
