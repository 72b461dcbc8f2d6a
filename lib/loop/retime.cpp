#include "loop/retime.h"

#include <algorithm>
#include <optional>

#include "loop/clip.h"
#include "loop/obstacles.h"
#include "loop/plans.h"

namespace tcart::loop {
namespace {

constexpr size_t kMostProposals = 3;
constexpr size_t kMostPlans = 24;
constexpr Ticks kTrialWarmUp = 5 * kTicksPerSecond;
constexpr Ticks kTrialTicks = kTicksPerSecond / 2;
// Once there is an answer, the search for more ends after this much work.
constexpr int64_t kCyclesForAlternatives = int64_t{60} << 23;

class Trials {
 public:
  Trials(std::string_view code, const Rom& rom, const runtime::Settings& settings,
         const Search& search)
      : code_(code), rom_(rom), settings_(with_least_work(settings)), search_(search) {}

  // A quick test, of half a second against the same a period later.
  bool seems_to_loop(const Retiming& retiming) {
    if (is_out_of_work()) return false;
    const Ticks first = search_.earliest + kTrialWarmUp;
    const Ticks second = first + retiming.loop.length;
    std::vector<Frame> frames;
    Ticks matched = 0;
    int64_t cycles = 0;
    const auto compare = [&](const runtime::Tick& tick) {
      cycles = tick.cycles;
      if (tick.index >= first && tick.index < first + kTrialTicks) frames.push_back(tick.frame);
      if (tick.index < second) return runtime::Flow::Continue;
      if (tick.frame != frames[matched]) return runtime::Flow::Stop;
      ++matched;
      return runtime::Flow::Continue;
    };
    work_ += run(program_for(retiming), settings_, second + kTrialTicks,
                 {.on_tick = compare, .most_work = most_work() - work_})
                 .work;
    spent_ += cycles;
    return matched == kTrialTicks;
  }

  // Symmetry, or a wrong guess about the code, can make a change needless.
  Retiming without_needless_changes(Retiming retiming) {
    for (size_t at = retiming.changes.size(); at-- > 0 && retiming.changes.size() > 1;) {
      Retiming fewer = retiming;
      fewer.changes.erase(fewer.changes.begin() + static_cast<ptrdiff_t>(at));
      if (seems_to_loop(fewer)) retiming = fewer;
    }
    return retiming;
  }

  std::optional<Retiming> confirmed(const Retiming& retiming) {
    const Loop loop = find_loop(program_for(retiming), settings_,
                                {search_.earliest, retiming.loop.length, true, search_.exhaustive});
    work_ += loop.work;
    if (loop.kind != Kind::Exact || loop.frames() == 1) return std::nullopt;
    return Retiming{retiming.changes, loop};
  }

  int64_t spent() const { return spent_; }
  bool is_out_of_work() const { return work_ >= most_work(); }

 private:
  // What has passed the quick test may be confirmed beyond this.
  runtime::Work most_work() const { return 2 * search_.most_work(); }

  runtime::Program program_for(const Retiming& retiming) const {
    return {edited(code_, retiming.edits()), rom_};
  }

  std::string_view code_;
  const Rom& rom_;
  runtime::Settings settings_;
  const Search& search_;
  int64_t spent_ = 0;
  runtime::Work work_ = {};
};

}  // namespace

Edits Retiming::edits() const {
  Edits all;
  for (const PaceChange& change : changes) all.push_back(change.edit);
  return all;
}

Proposals propose_retimings(std::string_view code, const Rom& rom,
                            const runtime::Settings& settings, const Search& search) {
  const runtime::Program program(code, rom);
  const SourceTiming source(code, native_fps(program, settings));
  std::vector<Retiming> plans = plans_for(code, source, search.longest);
  plans.resize(std::min(plans.size(), kMostPlans));
  Trials trials(code, rom, settings, search);
  std::vector<Retiming> found;
  for (size_t at = 0; at < plans.size() && found.size() < kMostProposals; ++at) {
    if (trials.is_out_of_work() || (!found.empty() && trials.spent() > kCyclesForAlternatives))
      break;
    if (search.on_progress) search.on_progress(static_cast<double>(at) / plans.size());
    try {
      if (!trials.seems_to_loop(plans[at])) continue;
      const Retiming least = trials.without_needless_changes(plans[at]);
      // A slight drift can pass the quick test.
      std::optional<Retiming> result = trials.confirmed(least);
      if (!result && least.edits() != plans[at].edits() && !trials.is_out_of_work())
        result = trials.confirmed(plans[at]);
      if (result) add_if_new(found, *result);
    } catch (const CartError&) {
      continue;  // The changes broke the cart.
    }
  }
  sort_by_cost(found);
  Proposals proposals = {found, trials.is_out_of_work() ? Ending::Costly : Ending::Complete};
  if (found.empty()) proposals.obstacle = name_obstacle(source, program, settings, search);
  return proposals;
}

}  // namespace tcart::loop
