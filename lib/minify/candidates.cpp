#include "minify/candidates.h"

#include <algorithm>

#include "minify/printer/printer.h"

namespace tcart::minify {

Tree Candidate::result(const Facts& facts) const {
  Tree program;
  edit.apply(facts.root(), facts.parents(), program);
  return program;
}

std::vector<Candidate> find_candidates(std::span<const Rule* const> rules, const Facts& facts,
                                       Visits& work, Visits limit) {
  std::vector<Candidate> found;
  Proposals proposals;
  proposals.start(facts);
  const int length = measure(facts.root(), facts.symbols);
  for (const Ref node : facts.root().nodes()) {
    for (const Rule* rule : rules) {
      if (!rule->anchors.has(node.kind()) || node->kept || work > limit) continue;
      proposals.clear();
      rule->propose(node, facts, proposals);
      for (Edit& edit : proposals.edits()) {
        Candidate candidate{rule, node, std::move(edit)};
        candidate.saving = length - measure(candidate.result(facts).root(), facts.symbols);
        work += 2 * Visits{facts.size()};
        if (candidate.saving > 0) found.push_back(std::move(candidate));
      }
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const Candidate& a, const Candidate& b) { return a.saving > b.saving; });
  return found;
}

}  // namespace tcart::minify
