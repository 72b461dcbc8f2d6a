#include "unminify/unminify.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "syntax/parser.h"
#include "syntax/printer.h"
#include "trace/compare.h"
#include "trace/trials.h"
#include "unminify/idioms.h"

namespace tcart::unminify {
namespace {

constexpr runtime::Ticks kTrialLength = 10 * runtime::kTicksPerSecond;
// Dearer code must leave this much of each frame, for busier times than the trials reach.
constexpr float kSafeLoad = 0.6F;
// For all the runs of one cart. When it is spent, the remaining idioms stay.
constexpr runtime::Work kMostWork = std::chrono::milliseconds(1500);

float load_with_setup(const trace::Trace& recording) {
  float peak = 0;
  for (const trace::Sample& sample : recording.samples) peak = std::max(peak, sample.load);
  return peak;
}

// Says whether other code can stand for the original, although its cycle costs differ.
class Judge {
 public:
  Judge(std::string_view code, const Rom& rom) : original_(code, rom) {}

  bool accepts(const std::string& code) {
    std::optional<runtime::Program> candidate;
    try {
      candidate.emplace(code, original_.rom());
    } catch (const CartError&) {
      // Calls take more room than operators, so code at one of PICO-8's limits may now be past it.
      return false;
    }
    for (size_t i = 0; i < trials_.size(); ++i) {
      if (i == recordings_.size() && !record(trials_[i])) return false;
      const float load = load_with_setup(recordings_[i]);
      if (recordings_[i].overruns || load > 1) return false;
      if (!spend(recordings_[i].work)) return false;
      const trace::Comparison result = trace::compare(recordings_[i], *candidate, trials_[i]);
      if (result.difference || result.second.overruns ||
          load_with_setup(result.second) > std::max(kSafeLoad, load)) {
        return false;
      }
    }
    return true;
  }

 private:
  bool spend(runtime::Work work) { return (work_left_ -= work).count() > 0; }

  bool record(trace::Trial trial) {
    if (work_left_.count() <= 0) return false;
    trial.most_work = work_left_;
    recordings_.push_back(trace::record(original_, trial));
    return spend(recordings_.back().work);
  }

  runtime::Program original_;
  std::vector<trace::Trial> trials_ = trace::standard_trials(kTrialLength);
  std::vector<trace::Trace> recordings_;
  runtime::Work work_left_ = kMostWork;
};

}  // namespace

std::string unminify(std::string_view code, const Rom& rom) {
  std::vector<Span> comments;
  syntax::Block program = syntax::parse(code, comments);
  Judge judge(code, rom);

  // Most carts take every idiom, and then one run settles it.
  syntax::Block expanded = program;
  Notes found;
  for (const Idiom idiom : kIdioms) idiom(expanded, found);
  Notes kept;
  if (found.empty() || judge.accepts(syntax::print_readable(expanded))) {
    program = std::move(expanded);
  } else {
    for (const Idiom idiom : kIdioms) {
      expanded = program;
      found.clear();
      idiom(expanded, found);
      if (!found.empty() && judge.accepts(syntax::print_readable(expanded))) {
        program = std::move(expanded);
      } else {
        kept.merge(found);
      }
    }
  }
  clarify_jumps(program);
  clarify_numbers(program);

  std::string layout = syntax::print_readable(program, code, comments);
  std::string legend;
  for (const std::string& note : kept) {
    // A second pass finds the first one's notes.
    if (layout.find(note) == std::string::npos) legend.append("-- ").append(note) += '\n';
  }
  if (legend.empty()) return layout;
  return "-- kept short, as other code would\n-- change the timing or the picture:\n" + legend +
         '\n' + layout;
}

}  // namespace tcart::unminify
