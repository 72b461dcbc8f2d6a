#include "minify/offers.h"

#include <algorithm>

#include "minify/candidates.h"
#include "minify/names.h"
#include "minify/pixel_meter.h"

namespace tcart::minify {
namespace {

constexpr size_t kMostTried = 60;
constexpr size_t kMostOffered = 8;
constexpr int kMostApplied = 40;
// Past this, it is another picture rather than a changed one.
constexpr double kMostShare = 0.5;

std::string shown(const Tree& code, const Facts& facts) {
  if (code.empty()) return {};
  const Tree shown_part = code.root().is_expression() ? code : block(code);
  std::string text = print_shortest(shown_part.root(), facts.symbols, source_names(facts));
  std::replace(text.begin(), text.end(), '\n', ' ');
  return text;
}

struct Change {
  Candidate candidate;
  std::optional<runtime::Program> program;
  double share = 1;
};

// Small savings come from constants, which tend to show least, so this keeps some of both.
std::vector<Change> some_changes(const Facts& facts, const Examiner& examiner, size_t most) {
  constexpr Visits kMostWork = 30'000'000;
  std::vector<const Rule*> rules = all_guesses();
  std::erase_if(rules, [](const Rule* rule) { return !rule->has(trait::kGentle); });
  Visits work = 0;
  std::vector<Candidate> found = find_candidates(rules, facts, work, kMostWork);
  const size_t count = std::min(most, found.size());
  std::vector<Change> changes;
  Facts changed(facts.symbols);
  for (size_t i = 0; i < count; ++i) {
    Candidate& candidate = found[i * found.size() / count];
    const Tree program = candidate.result(facts);
    changed.analyse(program.root());
    changes.push_back({std::move(candidate), examiner.compile(write_out(changed))});
  }
  return changes;
}

// Code that no run reached would seem to make no difference.
bool is_conditional(Ref node, const Facts& facts) {
  const auto is_helper = [&](Ref part) {
    return part.is(Kind::Function) && !facts.is_outermost(part);
  };
  for (; node; node = facts.parent(node)) {
    if (node.is(Kind::If) || node.is(Op::And) || node.is(Op::Or) || is_helper(node)) return true;
  }
  return false;
}

// Least visible for each character first. `already` is the share that earlier changes took.
void rank(std::vector<Change>& changes, double already) {
  std::erase_if(changes, [](const Change& change) { return change.share > kMostShare; });
  std::stable_sort(changes.begin(), changes.end(), [&](const Change& a, const Change& b) {
    return (a.share - already) * b.candidate.saving < (b.share - already) * a.candidate.saving;
  });
}

// A glance picks the best for each place, and then a full measure ranks them. It stops at the first
// whose share is `enough` to apply.
std::vector<Change> best_changes(const Facts& facts, const PixelMeter& meter,
                                 const Examiner& examiner, double already, double enough) {
  std::vector<Change> changes =
      some_changes(facts, examiner, std::min(kMostTried, meter.affordable_glances()));
  for (Change& change : changes) {
    if (change.program) change.share = meter.share_at_a_glance(*change.program);
  }
  rank(changes, already);
  std::vector<Change> best;
  size_t measured = 0;
  for (Change& change : changes) {
    const auto is_rival = [&](const Change& other) {
      return other.candidate.node == change.candidate.node;
    };
    if (!change.program || std::any_of(best.begin(), best.end(), is_rival)) continue;
    change.share = meter.changed_share(*change.program);
    if (change.share != already || !is_conditional(change.candidate.node, facts))
      best.push_back(std::move(change));
    if ((!best.empty() && best.back().share <= enough) || best.size() == kMostOffered ||
        ++measured == std::min(2 * kMostOffered, meter.affordable_shares()))
      break;
  }
  rank(best, already);
  return best;
}

Offer describe(const Change& change, const Facts& facts) {
  const std::vector<Edit::Change>& parts = change.candidate.edit.changes();
  const auto first = std::find_if(parts.begin(), parts.end(),
                                  [](const Edit::Change& part) { return !part.nodes.empty(); });
  const Edit::Change& part = first == parts.end() ? parts.front() : *first;
  Offer offer = {shown(Ref(part.begin), facts), shown(part.nodes, facts),
                 change.candidate.node->origin, change.candidate.saving, change.share};
  const Tree program = change.candidate.result(facts);
  Facts changed(facts.symbols);
  changed.analyse(program.root());
  offer.code = write_out(changed);
  return offer;
}

}  // namespace

std::vector<Offer> offer_changes(Draft& draft, const Examiner& examiner, int limit,
                                 double allowed_share) {
  constexpr Visits kFollowUpWork = 20'000'000;
  const PixelMeter meter(examiner);
  std::vector<Offer> offers;
  double share = 0;
  for (int applied = 0; draft.length_of(draft.text()) > limit; ++applied) {
    const double enough = allowed_share > 0 && applied < kMostApplied ? allowed_share : -1;
    const Facts& facts = draft.facts();
    const std::vector<Change> changes = best_changes(facts, meter, examiner, share, enough);
    const auto allowed = std::find_if(changes.begin(), changes.end(),
                                      [&](const Change& change) { return change.share <= enough; });
    if (allowed == changes.end()) {
      for (const Change& change : changes) offers.push_back(describe(change, facts));
      break;
    }
    share = allowed->share;
    offers.push_back(describe(*allowed, facts));
    offers.back().applied = true;
    const Candidate& chosen = allowed->candidate;
    draft.search().apply({chosen.rule, chosen.node->origin, 0, true}, chosen.edit);
    draft.search().descend(draft.search().visits() + kFollowUpWork);
  }
  return offers;
}

}  // namespace tcart::minify
