#include "minify/minify.h"

#include <fmt/format.h>

#include <algorithm>

#include "minify/draft.h"
#include "minify/examiner.h"
#include "minify/frame_cycles.h"
#include "minify/names.h"
#include "minify/offers.h"
#include "minify/rules/main_loop.h"
#include "platforms/hazards.h"
#include "syntax/limits.h"
#include "syntax/parser.h"

namespace tcart::minify {
namespace {

constexpr runtime::Ticks kTestedTicks = 60 * runtime::kTicksPerSecond;
// Enough to catch a slip where nothing but names and layout changed.
constexpr runtime::Ticks kGlancedTicks = 12;

// Four times what PICO-8 takes.
constexpr int kMostTokens = 4 * syntax::kMaxTokens;
constexpr size_t kMostCharacters = size_t{4} * syntax::kMaxCharacters;

// What an attempt may use. Each one that fails its test is followed by a more careful one.
struct Caution {
  bool guesses = true;
  bool proved_only = false;
  bool no_more_cycles = false;
  bool same_frame_cycles = false;
  bool same_cycles = false;
};

// A flip waits for the next frame, which wipes out any difference in the cycles before it.
bool is_sure_to_flip(const Facts& facts) {
  for (VariableId id = 0; id < facts.symbols.variable_count(); ++id) {
    if (facts.symbols.variable(id).callback && !facts.occurrences(id).empty()) return true;
  }
  const auto flips = [&](Ref statement) { return is_flip(statement, facts); };
  const Place last = opening_places(facts, flips).back();
  return last.at != last.holder.end() && flips(Ref(last.at));
}

class Minifier {
 public:
  Minifier(std::string_view code, const Rom& rom, const Options& options)
      : code_(code), rom_(rom), options_(options), job_(read_job(code, options)) {
    result_.original_length = platforms::code_length(job_.platform, code);
    result_.code = lay_out(job_.program, platforms::byte_weights(job_.platform));
    // The author may know a trick that the printer does not.
    const bool pastes = code.find_first_of(std::string_view("\0\t\r", 3)) == std::string_view::npos;
    if (pastes && result_.original_length < platforms::code_length(job_.platform, result_.code))
      result_.code = code;
    laid_out_length_ = result_.length = platforms::code_length(job_.platform, result_.code);
  }

  Result run() {
    std::unique_ptr<Draft> best = std::make_unique<Draft>(job_, true);
    if (!is_enough()) {
      const std::string renamed = best->text();
      const bool suffices =
          options_.effort == 0 || (options_.stop_when_it_fits && fits(best->length_of(renamed)));
      const Examiner examiner(code_, rom_, suffices ? kGlancedTicks : kTestedTicks);
      if (examiner.is_costly()) result_.restraint = Restraint::Costly;
      std::unique_ptr<Draft> searched =
          suffices || examiner.is_costly() ? nullptr : search(examiner, *best);
      if (searched && searched->length_of(searched->text()) <= best->length_of(renamed)) {
        best = std::move(searched);
        if (!fits(best->length_of(best->text())) &&
            (options_.offer_changes || options_.allowed_change > 0)) {
          result_.offers =
              offer_changes(*best, examiner.original(), options_.limit, options_.allowed_change);
        }
        take(*best);
      } else if (examiner.judge(renamed, {}) == Examiner::Verdict::Same) {
        take(*best);
      }
    }
    result_.rewrites.insert(
        result_.rewrites.begin(),
        {"layout", "drop comments and spaces, and use the shortest spellings", Assurance::Proved, 0,
         true, result_.original_length - laid_out_length_});
    result_.fits = fits(result_.length);
    return std::move(result_);
  }

 private:
  static Job read_job(std::string_view code, const Options& options) {
    if (const int tokens = syntax::count_tokens(code);
        tokens > kMostTokens || code.size() > kMostCharacters) {
      throw InputError(
          fmt::format("the cart has {} characters and {} tokens; minify takes up to {} and {}",
                      code.size(), tokens, kMostCharacters, kMostTokens));
    }
    std::vector<Span> comments;
    syntax::Block program = syntax::parse(code, comments);
    return {std::move(program), find_keep_marks(code, comments),
            platforms::platform_named(options.target), options};
  }

  bool fits(int length) const { return options_.limit == 0 || length <= options_.limit; }
  bool is_enough() const {
    return options_.stop_when_it_fits && fits(result_.length) &&
           !platforms::has_link(job_.platform, result_.code);
  }

  void take(const Draft& draft) {
    std::string code = draft.text();
    // A link would damage the code, so it is worth characters to be rid of one.
    const bool unlinks = platforms::has_link(job_.platform, result_.code) &&
                         !platforms::has_link(job_.platform, code);
    if (draft.length_of(code) > result_.length && !unlinks) return;
    result_.code = std::move(code);
    result_.length = draft.length_of(result_.code);
    result_.rewrites = draft.rewrites(laid_out_length_, result_.code);
    result_.portions = draft.portions(result_.code);
  }

  Restraint find_restraint(const Examiner& examiner, const Facts& source) const {
    if (examiner.fails()) return Restraint::Fails;
    if (examiner.is_cycle_bound() || source.hardware().reads_cycles) return Restraint::CycleBound;
    return source.symbols.opaque() ? Restraint::Opaque : Restraint::None;
  }

  // The first draft that passes its test, if any does.
  std::unique_ptr<Draft> search(const Examiner& examiner, const Draft& plain) {
    result_.restraint = find_restraint(examiner, plain.source());
    const auto is_exact = [&] {
      return result_.restraint == Restraint::Fails || result_.restraint == Restraint::CycleBound;
    };
    const Examiner::Headroom room =
        is_exact() ? Examiner::Headroom{} : examiner.headroom(plain.source());
    if (room.may_overrun) result_.restraint = Restraint::CycleBound;
    const bool exact = is_exact();
    Caution caution{.proved_only = options_.proved_only || exact,
                    .same_frame_cycles = exact,
                    .same_cycles = result_.restraint == Restraint::Fails ||
                                   (exact && !is_sure_to_flip(plain.source()))};

    while (true) {
      auto draft = std::make_unique<Draft>(job_, caution.same_frame_cycles);
      draft->shorten(policy_for(caution, room));
      const bool guessed = caution.guesses && !caution.proved_only && draft->guess(rom_);
      if (options_.on_progress) options_.on_progress("testing", draft->search().length());
      const bool tested = draft->uses(Assurance::Tested);
      // A set-up that takes other cycles shows in how far the first frame gets.
      const trace::Tolerance tolerance =
          tested ? trace::kMovedStart
                 : trace::Tolerance{.lead_in = caution.same_frame_cycles && !caution.same_cycles &&
                                                       !options_.proved_only
                                                   ? trace::kMovedStart.lead_in
                                                   : 0};
      const Examiner::Verdict verdict = examiner.judge(draft->text(), tolerance);
      if (verdict == Examiner::Verdict::Same) return draft;
      if (caution.same_cycles) return nullptr;
      if (verdict == Examiner::Verdict::Different && !caution.same_frame_cycles)
        ++result_.rejected_drafts;
      if (guessed) {
        caution.guesses = false;
      } else if (caution.same_frame_cycles) {
        caution.same_cycles = true;
      } else if (verdict == Examiner::Verdict::Different && tested) {
        caution.proved_only = true;
      } else if (!caution.no_more_cycles) {
        caution.no_more_cycles = true;
        result_.restraint = Restraint::NearBudget;
      } else {
        caution.same_frame_cycles = caution.proved_only = true;
        result_.restraint = Restraint::CycleBound;
      }
    }
  }

  static Policy policy_for(Caution caution, const Examiner::Headroom& room) {
    Policy policy{.allows = [caution](const Rule& rule) {
      return (!caution.proved_only || rule.assurance == Assurance::Proved) &&
             (!caution.same_cycles || rule.has(trait::kSameCycles));
    }};
    if (caution.same_frame_cycles) {
      policy.admits = keeps_frame_cycles;
      return policy;
    }
    // Enough to set a few constants and aliases.
    constexpr double kLittle = 200;
    policy.spare_frame_cycles = kLittle / 4 + (caution.no_more_cycles ? 0 : room.cycles);
    if (caution.no_more_cycles) policy.spare_setup_cycles = kLittle;
    policy.frequencies = room.frequencies;
    return policy;
  }

  std::string_view code_;
  const Rom& rom_;
  const Options& options_;
  Job job_;
  Result result_;
  int laid_out_length_ = 0;
};

}  // namespace

Result minify(std::string_view code, const Rom& rom, const Options& options) {
  return Minifier(code, rom, options).run();
}

}  // namespace tcart::minify
