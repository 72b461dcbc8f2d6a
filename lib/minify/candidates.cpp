#include "minify/candidates.h"

#include <algorithm>

#include "minify/estimate.h"

namespace tcart::minify {

Tree Candidate::result(const Facts& facts) const {
  Tree program;
  edit.apply(facts.root(), facts.parents(), program);
  return program;
}

std::vector<Candidate> find_candidates(std::span<const Rule* const> rules, const Facts& facts,
                                       Work& work, Work limit) {
  std::vector<Candidate> found;
  Proposals proposals;
  proposals.start(facts);
  const int length = estimate_length(facts.root(), facts.symbols, false);
  for (const Ref node : facts.root().nodes()) {
    for (const Rule* rule : rules) {
      if (!rule->anchors.has(node.kind()) || node->kept || work > limit) continue;
      proposals.clear();
      rule->propose(node, facts, proposals);
      for (Edit& edit : proposals.edits()) {
        Candidate candidate{rule, node, std::move(edit)};
        candidate.saving =
            length - estimate_length(candidate.result(facts).root(), facts.symbols, false);
        work += 2 * Work{facts.size()};
        if (candidate.saving > 0) found.push_back(std::move(candidate));
      }
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Candidate& a, const Candidate& b) { return a.saving > b.saving; });
  return found;
}

}  // namespace tcart::minify
