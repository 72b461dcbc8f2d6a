#include "minify/whole/guesser.h"

#include <algorithm>
#include <set>

#include "minify/candidates.h"
#include "minify/whole/whole_test.h"

namespace tcart::minify {
namespace {

// Tells an edit from others, and stays the same while other parts of the program change.
std::vector<int64_t> identity_of(const Candidate& candidate) {
  std::vector<int64_t> identity = {candidate.node->origin};
  const auto add = [&](std::span<const Node> nodes) {
    identity.push_back(std::ssize(nodes));
    for (const Node& node : nodes)
      identity.insert(identity.end(),
                      {static_cast<int>(node.kind), static_cast<int>(node.op), node.value});
  };
  for (const Edit::Change& change : candidate.edit.changes()) {
    identity.push_back((change.begin - 1)->origin);
    add({change.begin, change.end});
    add(change.nodes.nodes());
  }
  return identity;
}

}  // namespace

bool apply_guesses(Search& search, const Rom& rom, Visits limit) {
  Visits work = 0;
  auto test = WholeTest::of(search.facts(), rom, work);
  if (!test) return false;
  const int length = search.length();
  const std::vector<const Rule*> rules = all_guesses();
  std::set<std::vector<int64_t>> tried;
  Facts changed(search.facts().symbols);
  const auto passes = [&](const Candidate& candidate) {
    if (work > limit || !tried.insert(identity_of(candidate)).second) return false;
    const Tree program = candidate.result(search.facts());
    changed.analyse(program.root());
    return test->passes(changed, work);
  };
  while (work < limit) {
    const std::vector<Candidate> candidates = find_candidates(rules, search.facts(), work, limit);
    const auto right = std::find_if(candidates.begin(), candidates.end(), passes);
    if (right == candidates.end()) break;
    const Visits before = search.visits();
    search.apply({right->rule, right->node->origin, 0}, right->edit);
    search.descend(before + limit / 4);
    work += search.visits() - before;
  }
  return search.length() < length;
}

}  // namespace tcart::minify
