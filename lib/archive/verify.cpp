#include "archive/verify.h"

#include <fmt/core.h>

#include <algorithm>

#include "archive/recording.h"
#include "loop/loop.h"

namespace tcart::archive {
namespace {

Mismatch find_mismatch(const Golden& golden, const Recording& recording,
                       const runtime::Program& program, const runtime::Settings& settings) {
  const auto is_wrong = [&](Ticks tick) { return golden.digests[tick] != recording.digests[tick]; };
  Mismatch mismatch;
  mismatch.frames = Moment{golden.length() - 1, recording.fps}.frame() + 1;
  for (Ticks tick = 0, counted_frame = -1; tick < golden.length(); ++tick) {
    const Moment moment{tick, recording.fps};
    if (!is_wrong(tick) || moment.frame() == counted_frame) continue;
    if (mismatch.wrong_frames++ == 0) mismatch.first = moment;
    counted_frame = moment.frame();
  }

  Pictures expected = expected_pictures(golden, settings, {mismatch.first.tick});
  for (const KeptPicture& kept : golden.pictures) {
    if (!expected.empty() || !is_wrong(kept.tick)) continue;
    if (const auto frame = unpack_frame(kept.packed)) expected.emplace(kept.tick, *frame);
  }
  for (const auto& [tick, frame] : expected) {
    mismatch.shown = {tick, recording.fps};
    mismatch.pixels = image::compare_pixels(frame, pictures_at(program, settings, {tick}).at(tick));
  }
  return mismatch;
}

Problem frames_problem(const Mismatch& mismatch) {
  std::string message = fmt::format("{} is the first wrong one ({} of {} differ)",
                                    mismatch.first.text(), mismatch.wrong_frames, mismatch.frames);
  if (mismatch.pixels && mismatch.shown.tick == mismatch.first.tick) {
    return {Fault::Frames, message, mismatch.pixels->text()};
  }
  std::string detail = "the recorded code draws differently too, so tcart itself has changed\n";
  detail += mismatch.pixels
                ? fmt::format("in {}, {}", mismatch.shown.text(), mismatch.pixels->text())
                : "the golden file keeps no picture of a wrong frame";
  return {Fault::Frames, message, detail};
}

// Empty if the golden file was recorded as the rules now ask.
std::string changed_settings(const Golden& golden, const Rules& rules) {
  std::string changes;
  const auto note = [&](std::string_view name, const std::string& was, const std::string& now) {
    if (was == now) return;
    changes +=
        fmt::format("{}{} was {}, and is now {}", changes.empty() ? "" : "; ", name, was, now);
  };
  const auto seconds = [](Ticks ticks) {
    return fmt::format("{:.5g}", double(ticks) / runtime::kTicksPerSecond);
  };
  note("seconds", seconds(golden.length()), seconds(rules.length));
  const Conditions conditions = conditions_of(rules.settings);
  for (size_t i = 0; i < conditions.size(); ++i) {
    note(kConditionNames[i], golden.conditions[i], conditions[i]);
  }
  return changes;
}

// The checks of one cart.
class Check {
 public:
  Check(const Verifier& verifier, const Entry& entry)
      : goldens_(verifier.goldens),
        entry_(entry),
        rules_(entry.rules(verifier.overrides)),
        // A cart that is expected to fail would otherwise have its fault recorded as right.
        update_(verifier.update && !rules_.expect_failure.set),
        result_{entry.path} {}

  Result run() {
    if (rules_.skip.set) return {entry_.path, Status::Skipped, rules_.skip.reason};
    try {
      cart_ = entry_.load();
      check_cart();
    } catch (const CartError& error) {
      add(code_problem(Fault::Syntax, cart_, error.diagnostic()));
    } catch (const std::exception& error) {
      add({Fault::Unreadable, error.what()});
    }
    if (!result_.problems.empty()) result_.status = Status::Failed;
    if (rules_.expect_failure.set) weigh_expected_failure();
    return std::move(result_);
  }

 private:
  void add(Problem problem) { result_.problems.push_back(std::move(problem)); }

  void check_cart() {
    const runtime::Program program(cart_.code, cart_.rom);
    const Recording recording = record(program, rules_.settings, rules_.length,
                                       update_ ? ticks_to_keep(rules_.length) : std::set<Ticks>{});
    if (recording.error) {
      const Moment moment{static_cast<Ticks>(recording.digests.size()), recording.fps};
      return add(code_problem(Fault::Crash, cart_, *recording.error, " in " + moment.text()));
    }
    try {
      check_loop(program);
    } catch (const CartError& error) {
      return add(code_problem(Fault::Crash, cart_, error.diagnostic(), " before it loops"));
    }
    check_length();
    check_golden(program, recording);
  }

  void check_length() {
    if (rules_.limit == 0) return;
    const Fit& fit = result_.fit.emplace(measure_fit(cart_, rules_));
    if (!fit.fits()) add({Fault::Length, fit.text()});
  }

  void check_loop(const runtime::Program& program) {
    if (rules_.must_loop == LoopRule::Free) return;
    const bool exact = rules_.must_loop == LoopRule::Exact;
    // A cart must not fail the rule only for being costly.
    const loop::Search search = {.exact_only = exact, .exhaustive = true};
    if (loop::find_loop(program, rules_.settings, search).kind == loop::Kind::None) {
      add({Fault::Loop,
           fmt::format("must loop, but has no {} loop", exact ? "exact" : "seamless")});
    }
  }

  void check_golden(const runtime::Program& program, const Recording& recording) {
    const auto file_problem = [&](Fault fault, std::string_view state) {
      return Problem{fault, fmt::format("the golden file {} {}",
                                        goldens_.file_of(entry_.key).string(), state)};
    };
    try {
      const std::optional<Golden> golden = goldens_.read(entry_.key);
      if (!golden) {
        if (update_) return write(recording, Status::Recorded);
        return add(file_problem(Fault::MissingGolden, "is missing"));
      }
      const std::string changes = changed_settings(*golden, rules_);
      if (changes.empty() && golden->digests == recording.digests) return;
      if (update_) return write(recording, Status::Updated);
      if (!changes.empty()) {
        return add({Fault::Settings, "was recorded with other settings: " + changes});
      }
      add(frames_problem(
          result_.mismatch.emplace(find_mismatch(*golden, recording, program, rules_.settings))));
    } catch (const ForeignGoldenError& error) {
      add(file_problem(Fault::BadGolden, error.what()));
    } catch (const GoldenError& error) {
      if (update_) return write(recording, Status::Updated);
      add(file_problem(Fault::BadGolden, error.what()));
    }
  }

  void write(const Recording& recording, Status status) {
    try {
      goldens_.write(entry_.key, make_golden(cart_, rules_.settings, recording));
      result_.status = status;
    } catch (const InputError& error) {
      add({Fault::Unwritable, error.what()});
    }
  }

  // Only a fault of the cart counts, or a mended cart with no golden file would go unnoticed.
  void weigh_expected_failure() {
    result_.reason = rules_.expect_failure.reason;
    if (std::any_of(result_.problems.begin(), result_.problems.end(), [](const Problem& problem) {
          return problem.fault != Fault::MissingGolden && problem.fault != Fault::BadGolden &&
                 problem.fault != Fault::Settings;
        })) {
      result_.status = Status::ExpectedFailure;
      return;
    }
    result_.status = Status::Failed;
    add({Fault::UnexpectedPass,
         "is expected to fail, but shows no fault; remove 'expect_failure' from tcart.toml"});
  }

  const GoldenFolder& goldens_;
  const Entry& entry_;
  const Rules rules_;
  const bool update_;
  Cart cart_;
  Result result_;
};

}  // namespace

Result Verifier::verify(const Entry& entry) const { return Check(*this, entry).run(); }

}  // namespace tcart::archive
