#include "minify/retreat.h"

#include <algorithm>

#include "minify/frame_cycles.h"
#include "minify/rules/main_loop.h"
#include "minify/study.h"

namespace tcart::minify {
namespace {

// Each gives up what those before it do, and more.
enum class Caution : uint8_t {
  None,
  NoGuesses,
  NoMoreCycles,
  NoCostlyEdits,  // No edit may add cycles, even where others have saved more.
  ProvedOnly,     // And code that only a forced trial ran counts as untested.
  ExactFrames,    // Only the set-up may change its cycle costs.
  Exact,
};

Caution next_after(Caution caution) { return static_cast<Caution>(static_cast<int>(caution) + 1); }

// A flip waits for the next frame, which wipes out any difference in the cycles before it.
bool is_sure_to_flip(const Facts& facts) {
  for (VariableId id = 0; id < facts.symbols.variable_count(); ++id) {
    if (facts.symbols.variable(id).callback && !facts.occurrences(id).empty()) return true;
  }
  const auto flips = [&](Ref statement) { return is_flip(statement, facts); };
  const Place last = opening_places(facts, flips).back();
  return last.at != last.holder.end() && flips(Ref(last.at));
}

class Attempt {
 public:
  Attempt(const Job& job, const Study& study, const Examiner& examiner, Caution caution)
      : options_(job.options), study_(study), caution_(caution) {
    draft = std::make_unique<Draft>(job, is_exact(), [&](const Facts& source) {
      Tree program = source.root();
      source.symbols.flipless = examiner.is_driven();
      coverage().mark(program);
      if (is_forced()) study.forced_trials()->mark(program, source);
      return program;
    });
    draft->shorten(policy());
    if (options_.on_progress) options_.on_progress("testing", draft->search().length());
    // A guess may rightly drop a branch that the cart is proved never to take, so this comes first.
    if (is_forced())
      judgement.verdict = study.forced_trials()->judge(draft->facts(), demands(), options_.jobs);
    if (judgement.verdict != Examiner::Verdict::Same) return;
    guessed = caution == Caution::None && !options_.proved_only && study.pace().is_steady() &&
              draft->guess(examiner.original().rom());
    const std::string text = draft->text();
    judgement = examiner.judge(text, demands());
    if (!is_exact() || judgement.verdict != Examiner::Verdict::Same) return;
    const runtime::Program program = *examiner.compile(text);
    const bool same = caution == Caution::Exact
                          ? same_cycle_costs(examiner.original(), program)
                          : same_frame_costs(examiner.original(), draft->source(), program);
    if (!same) judgement.verdict = Examiner::Verdict::Pace;
  }

  const Coverage& coverage() const { return study_.coverage(is_forced()); }

  std::unique_ptr<Draft> draft;
  Examiner::Judgement judgement;
  bool guessed = false;

 private:
  bool is_exact() const { return caution_ >= Caution::ExactFrames; }
  bool is_forced() const {
    return caution_ < Caution::ProvedOnly && study_.forced_trials() != nullptr;
  }

  Policy policy() const {
    const bool proved = options_.proved_only || caution_ >= Caution::ProvedOnly ||
                        study_.pace().restraint == Restraint::Flipless;
    const bool steady = study_.pace().is_steady();
    Policy policy{.allows = [proved, steady, caution = caution_](const Rule& rule) {
      return (!proved || rule.assurance == Assurance::Proved) &&
             (steady || !rule.has(trait::kNeedsPace)) &&
             (caution != Caution::Exact || rule.has(trait::kSameCycles));
    }};
    const bool untested = !coverage().is_complete();
    policy.admits = [untested, exact = is_exact()](const Rule& rule, const Edit& edit,
                                                   const Facts& facts) {
      return (!untested || spares_untested_code(rule, edit)) &&
             (!exact || keeps_frame_cycles(rule, edit, facts));
    };
    if (!is_exact()) limit_cycles(policy);
    return policy;
  }

  void limit_cycles(Policy& policy) const {
    // Enough to set a few constants and aliases.
    constexpr double kLittle = 200;
    const Pace& pace = study_.pace();
    policy.frequencies = study_.frequencies();
    if (std::isfinite(pace.needless_cycles)) {
      // It has to stay between two limits, so each retreat narrows the gap.
      constexpr std::array kShares = {1.0, 1.0, 0.6, 0.3, 0.1};
      const double share = kShares.at(static_cast<size_t>(caution_));
      policy.spare_frame_cycles = share * pace.spare_cycles;
      policy.needless_frame_cycles = share * pace.needless_cycles;
      return;
    }
    policy.spare_frame_cycles = caution_ < Caution::NoMoreCycles ? kLittle / 4 + pace.spare_cycles
                                : caution_ == Caution::NoMoreCycles
                                    ? kLittle / 4
                                    : -std::numeric_limits<double>::infinity();
    if (caution_ >= Caution::NoMoreCycles) policy.spare_setup_cycles = kLittle;
  }

  Examiner::Demands demands() const {
    Examiner::Demands demands{.same_start = options_.proved_only,
                              .no_more_load = study_.pace().restraint == Restraint::GrowingLoad,
                              .most_speed_change = study_.most_speed_change()};
    if (draft->uses(Assurance::Tested)) demands.tolerance = trace::kMovedStart;
    // A set-up that takes other cycles shows in how far the first frame gets.
    if (caution_ == Caution::ExactFrames && !options_.proved_only)
      demands.tolerance.lead_in = trace::kMovedStart.lead_in;
    return demands;
  }

  const Options& options_;
  const Study& study_;
  Caution caution_;
};

Caution retreat_from(Caution caution, const Attempt& failed, const Pace& pace) {
  if (failed.guessed) return Caution::NoGuesses;
  if (failed.judgement.verdict == Examiner::Verdict::Different)
    return std::max(next_after(caution), Caution::ProvedOnly);
  // From NoMoreCycles on, the set-up's are limited too. ExactFrames would only free them again.
  if (failed.judgement.verdict == Examiner::Verdict::Start)
    return caution < Caution::NoMoreCycles ? Caution::NoMoreCycles : Caution::Exact;
  // With no cycles to spare from the start, the first step would change nothing.
  const Caution least = pace.spare_cycles == 0 ? Caution::NoCostlyEdits : Caution::NoMoreCycles;
  return std::max(next_after(caution), least);
}

}  // namespace

std::unique_ptr<Draft> first_sound_draft(const Job& job, std::string_view code, const Facts& source,
                                         Examiner& examiner, Result& result) {
  const Study study(code, source, examiner, job.options);
  const Pace& pace = study.pace();
  result.restraint = pace.restraint;
  result.restraint_origin = pace.origin;
  for (Caution caution = pace.is_exact() ? Caution::ExactFrames : Caution::None;;) {
    // A driven clock hides cycle costs, so the caller must try again without it.
    if (caution >= Caution::ExactFrames && examiner.is_driven()) return nullptr;
    if (caution == Caution::ExactFrames && (examiner.fails() || !is_sure_to_flip(source)))
      caution = Caution::Exact;
    Attempt attempt(job, study, examiner, caution);
    if (attempt.judgement.verdict == Examiner::Verdict::Same) {
      if (examiner.is_driven()) result.speed_change = attempt.judgement.speed_change;
      for (const Ref statement : attempt.coverage().untested()) {
        const auto last =
            std::max_element(statement.begin(), statement.end(),
                             [](const Node& a, const Node& b) { return a.origin < b.origin; });
        result.untested.push_back({statement->origin, last->origin + 1});
      }
      return std::move(attempt.draft);
    }
    if (caution == Caution::Exact) return nullptr;
    const bool too_slow = attempt.judgement.verdict == Examiner::Verdict::Pace;
    if (attempt.judgement.verdict == Examiner::Verdict::Different && caution < Caution::ExactFrames)
      ++result.rejected_drafts;
    caution = retreat_from(caution, attempt, pace);
    if (too_slow && caution >= Caution::NoMoreCycles && pace.restraint == Restraint::None)
      result.restraint = Restraint::NearBudget;
    if (caution >= Caution::ExactFrames && !pace.is_exact()) {
      result.restraint =
          pace.restraint == Restraint::FrameRate ? Restraint::Overruns : Restraint::MayOverrun;
      result.restraint_origin = pace.origin ? pace.origin : study.busiest_origin();
    }
  }
}

}  // namespace tcart::minify
