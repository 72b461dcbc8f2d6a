#include "minify/minify.h"

#include <fmt/format.h>

#include <algorithm>

#include "minify/draft.h"
#include "minify/examiner.h"
#include "minify/mentions.h"
#include "minify/names.h"
#include "minify/offers.h"
#include "minify/retreat.h"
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
    if (!is_enough()) shorten();
    avoid_mentions();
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
    if (draft.length_of(code) > result_.length && !unlinks) return result_.speed_change.reset();
    result_.code = std::move(code);
    result_.length = draft.length_of(result_.code);
    result_.rewrites = draft.rewrites(laid_out_length_, result_.code);
    result_.portions = draft.portions(result_.code);
  }

  void shorten() {
    const Draft plain(job_, true);
    const std::string renamed = plain.text();
    const bool suffices =
        options_.effort == 0 || (options_.stop_when_it_fits && fits(plain.length_of(renamed)));
    const bool may_drive = !suffices && !options_.proved_only && options_.most_speed_change > 0 &&
                           !plain.source().hardware().cycle_reader;
    if (const auto clock = may_drive ? trace::TurnClock::of(code_, rom_) : std::nullopt) {
      Examiner driven(code_, rom_, kTestedTicks, clock, options_.jobs);
      if (search(driven, plain)) return;
    }
    Examiner examiner(code_, rom_, suffices ? kGlancedTicks : kTestedTicks, {}, options_.jobs);
    if (!suffices && search(examiner, plain)) return;
    if (examiner.is_costly()) result_.restraint = Restraint::Costly;
    if (examiner.judge(renamed, {}).verdict == Examiner::Verdict::Same) take(plain);
  }

  // Gives whether it found something better than the plain draft.
  bool search(Examiner& examiner, const Draft& plain) {
    if (examiner.is_costly()) return false;
    const std::unique_ptr<Draft> best =
        first_sound_draft(job_, code_, plain.source(), examiner, result_);
    const int length = best ? best->length_of(best->text()) : 0;
    if (!best || length > plain.length_of(plain.text())) {
      result_.speed_change.reset();
      return false;
    }
    if (!fits(length) && (options_.offer_changes || options_.allowed_change > 0)) {
      result_.offers = offer_changes(*best, examiner, options_.limit, options_.allowed_change);
    }
    take(*best);
    return true;
  }

  // Unless that alone would make it too long.
  void avoid_mentions() {
    std::string code = without_mentions(result_.code, code_, job_.platform);
    const int length = platforms::code_length(job_.platform, code);
    if (code == result_.code || (fits(result_.length) && !fits(length))) return;
    result_.rewrites.push_back({"no-mention", "keep an @ from mentioning someone",
                                Assurance::Proved, 0, true, result_.length - length});
    result_.code = std::move(code);
    result_.length = length;
  }

  std::string_view code_;
  const Rom& rom_;
  const Options& options_;
  Job job_;
  Result result_;
  int laid_out_length_ = 0;
};

}  // namespace

std::string explain(Restraint restraint, std::optional<int> line) {
  const std::string place = line ? fmt::format(" at line {}", *line) : "";
  const std::string exact = ", so only rewrites that keep its cycle costs were used";
  switch (restraint) {
    case Restraint::None: break;
    case Restraint::Opaque:
      return "the cart uses _ENV, metamethods, menu items or hooks, which rule out most rewrites";
    case Restraint::NearBudget:
      return "the cart has few cycles to spare, so no rewrite may slow it";
    case Restraint::GrowingLoad:
      return "the work" + place + " may grow to fill a frame, so no rewrite may slow the cart";
    case Restraint::FrameRate:
      return "the cart overloads its frames, so only rewrites that keep its frame rate were used";
    case Restraint::Flipless:
      return "the cart never flips, so its frames may differ; each turn of its loop does the same";
    case Restraint::Overruns:
      return "the cart's pictures depend on how long its code takes" + exact;
    case Restraint::MayOverrun: return "the work" + place + " may overrun a frame" + exact;
    case Restraint::ReadsCycles: return "the cart asks how busy PICO-8 is" + place + exact;
    case Restraint::Fails:
      return "the cart stops with an error, so only the plainest rewrites were used ('tcart run' "
             "shows the error)";
    case Restraint::Costly:
      return "the cart takes too long to run for a full test, so only names and layout changed";
  }
  return {};
}

Result minify(std::string_view code, const Rom& rom, const Options& options) {
  return Minifier(code, rom, options).run();
}

}  // namespace tcart::minify
