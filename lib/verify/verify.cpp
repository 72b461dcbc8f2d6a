#include "verify/verify.h"

#include <fmt/core.h>

#include <algorithm>

#include "archive/parts.h"
#include "base/spelling.h"
#include "golden/recording.h"
#include "io/paths.h"
#include "loop/loop.h"
#include "verify/blank.h"
#include "verify/differences.h"

namespace tcart::verify {
namespace {

using archive::Fault;
using archive::LoopRule;
using archive::Problem;
using archive::Status;
using golden::Golden;
using runtime::Ticks;

static_assert(archive::kMaxSeconds * runtime::kTicksPerSecond <= golden::kMaxGoldenTicks);

bool is_difference(Fault fault) { return fault >= Fault::Frames && fault <= Fault::SavedData; }

// Empty if the golden file was recorded with these settings.
std::string changed_settings(const Golden& recorded, Ticks length,
                             const runtime::Settings& settings) {
  std::string changes;
  const auto note = [&](std::string_view name, const std::string& was, const std::string& now) {
    if (was == now) return;
    changes +=
        fmt::format("{}{} was {}, and is now {}", changes.empty() ? "" : "; ", name, was, now);
  };
  const auto seconds = [](Ticks ticks) {
    return fmt::format("{:.5g}", double(ticks) / runtime::kTicksPerSecond);
  };
  note("seconds", seconds(recorded.length()), seconds(length));
  const golden::Conditions conditions = golden::conditions_of(settings);
  for (size_t i = 0; i < conditions.size(); ++i) {
    note(golden::kConditionNames[i], recorded.conditions[i], conditions[i]);
  }
  return changes;
}

std::string why_unreached(const std::filesystem::path& cart) {
  std::error_code ignored;
  std::filesystem::path above;
  for (const std::filesystem::path& part : cart) {
    above /= part;
    const std::string name = above.string();
    if (above != cart && std::filesystem::is_symlink(above, ignored)) {
      return fmt::format("{} is a link, and links to folders are not followed", name);
    }
    if (part != ".." && part.string().starts_with('.')) return fmt::format("{} is hidden", name);
  }
  if (!std::filesystem::is_regular_file(cart, ignored)) return "it is not a file that can be read";
  if (!archive::is_cart_name(cart.string())) return "its name is not that of a cart";
  return "with no path given, only cartridges/ is searched";
}

// The checks of one cart. They find all that is wrong, and only then is anything written.
class Check {
 public:
  Check(const Verifier& verifier, const Task& task)
      : verifier_(verifier),
        task_(task),
        rules_(task.cart.rules(verifier.overrides)),
        result_{.cart = task.cart.path, .reason = rules_.expect_failure.reason} {}

  archive::Result run() {
    if (rules_.skip.set) return {result_.cart, Status::Skipped, rules_.skip.reason};
    if (!task_.reached) {
      add({Fault::Unreached,
           "has a golden file, but was not reached: " + why_unreached(result_.cart),
           "name it on the command line, give it 'skip' in tcart.toml, or delete " + file()});
      result_.status = Status::Failed;
      return std::move(result_);
    }
    read_golden();
    try {
      cart_ = task_.cart.load();
      if (!recorded_ && archive::is_data_only(cart_)) {
        return {result_.cart, Status::Skipped, "it has data, but no code"};
      }
      check_cart();
      if (!recorded_ && has([](Fault fault) { return fault == Fault::Blank; }) &&
          only_defines(cart_)) {
        return {result_.cart, Status::Skipped, "it draws nothing, and only defines functions"};
      }
    } catch (const CartError& error) {
      add(archive::code_problem(Fault::Syntax, cart_, error.diagnostic()));
    } catch (const std::exception& error) {
      add({Fault::Unreadable, error.what()});
    }
    add_file_problems();
    if (verifier_.update && !foreign_) update();
    if (!result_.problems.empty()) result_.status = Status::Failed;
    if (rules_.expect_failure.set) weigh_expected_failure();
    return std::move(result_);
  }

 private:
  void add(Problem problem) { result_.problems.push_back(std::move(problem)); }

  void note(std::string_view words) {
    if (!result_.reason.empty()) result_.reason += "; ";
    result_.reason += words;
  }

  template <class Test>
  bool has(Test test) const {
    return std::any_of(result_.problems.begin(), result_.problems.end(),
                       [&](const Problem& problem) { return test(problem.fault); });
  }

  std::string file() const { return verifier_.goldens.file_of(task_.key).generic_string(); }

  void read_golden() {
    try {
      recorded_ = verifier_.golden_of(task_);
    } catch (const golden::GoldenError& error) {
      foreign_ = dynamic_cast<const golden::ForeignGoldenError*>(&error) != nullptr;
      damage_ = error.what();
    }
  }

  bool has_recording() const { return recorded_ && recorded_->length() > 0; }
  bool is_version_1() const { return has_recording() && !recorded_->tracks.is_whole(); }

  // The search for a loop takes several times as long as the check, so a cart that is as it was
  // recorded is spared it.
  bool length_is_known() const {
    if (rules_.length) return true;
    if (!has_recording() || recorded_->conditions != golden::conditions_of(rules_.settings)) {
      return false;
    }
    if (is_version_1()) return !verifier_.update;
    return recorded_->default_length && recorded_->code == cart_.code &&
           recorded_->packed_rom == golden::pack(cart_.rom);
  }

  void check_cart() {
    const runtime::Program program(cart_.code, cart_.rom);
    const bool known = length_is_known();
    Ticks length = rules_.length ? *rules_.length : known ? recorded_->length() : kLeastLength;
    std::optional<loop::Loop> found;
    try {
      if (!known || rules_.must_loop != LoopRule::Free) found = find_loop(program);
    } catch (const CartError&) {
      length = golden::kMaxGoldenTicks;  // The run will end at the same error, and say when.
    }
    const bool loops = found && found->kind != loop::Kind::None;
    if (!known && loops) length = std::max(length, found->start + found->length);
    length_ = length;
    if (!rules_.length && has_recording()) length = std::max(length, recorded_->length());

    trace_ = golden::record(program, rules_.settings, length,
                            verifier_.update ? golden::ticks_to_keep(length_) : std::set<Ticks>());
    if (trace_.error) {
      const trace::Moment moment{trace_.length(), trace_.fps};
      return add(archive::code_problem(Fault::Crash, cart_, *trace_.error, " in " + moment.text()));
    }
    if (rules_.must_loop != LoopRule::Free && !loops) {
      add({Fault::Loop, fmt::format("must loop, but has no {} loop",
                                    rules_.must_loop == LoopRule::Exact ? "exact" : "seamless")});
    }
    if (rules_.limit != 0) {
      result_.fit = archive::post_of(cart_, rules_, verifier_.minifying).fit;
      if (!result_.fit->fits()) add({Fault::Length, result_.fit->text()});
    }
    compare({program, rules_.settings, golden::tracks_of(trace_), trace_.fps});
  }

  // A cart must not fail the rule only for being costly.
  loop::Loop find_loop(const runtime::Program& program) const {
    return loop::find_loop(program, rules_.settings,
                           {.exact_only = rules_.must_loop == LoopRule::Exact,
                            .exhaustive = rules_.must_loop != LoopRule::Free});
  }

  void compare(const Run& run) {
    const bool as_recorded = is_version_1() && !verifier_.update;
    const std::optional<Problem> blank = blank_problem(cart_, run.tracks);
    if (blank && !(as_recorded && draws_nothing(recorded_->tracks))) add(*blank);
    runs_well_ = !blank;
    if (!blank && draws_nothing(run.tracks)) note("it draws nothing");

    if (!has_recording()) {
      if (!blank && damage_.empty()) {
        add({Fault::MissingGolden, fmt::format("the golden file {} is missing", file())});
      }
      return;
    }
    // An edit may have given the cart a longer loop, which the recorded code can be run for too.
    const bool stretches = !rules_.length && (recorded_->default_length || is_version_1());
    const std::string changes = changed_settings(
        *recorded_, stretches ? recorded_->length() : trace_.length(), rules_.settings);
    if (!changes.empty()) {
      return add({Fault::Settings, "was recorded with other settings: " + changes});
    }
    Golden longer = *recorded_;
    if (!is_version_1()) golden::extend(longer, rules_.settings, trace_.length());
    explain_differences(longer, run, result_);
  }

  void add_file_problems() {
    if (!damage_.empty())
      add({Fault::BadGolden, fmt::format("the golden file {} {}", file(), damage_)});
    if (task_.moved_from.empty()) return;
    const std::string words =
        fmt::format("moved from {}",
                    io::shown_path(verifier_.goldens.cart_of(task_.moved_from)).generic_string());
    if (!verifier_.update) return add({Fault::Moved, fmt::format("has {}", words)});
    result_.status = Status::Updated;
    note(words);
  }

  bool recording_is_outdated() const {
    return !has_recording() || is_version_1() || recorded_->length() < length_ ||
           (!rules_.length && !recorded_->default_length) ||
           has([](Fault fault) { return fault == Fault::Settings || is_difference(fault); });
  }

  void update() {
    const bool expected = rules_.expect_failure.set;
    // If a difference is all that is wrong, it is the fault that is expected, and not to be
    // recorded.
    const bool has_other_fault = has([](Fault f) { return is_of_cart(f) && !is_difference(f); });
    const bool records = runs_well_ && (!expected || has_other_fault) && recording_is_outdated();
    std::optional<Golden> next = recorded_;
    if (records) {
      trace_.samples.resize(length_);
      next = golden::make_golden(cart_.code, cart_.rom, rules_.settings, trace_);
      next->default_length = !rules_.length;
      if (is_version_1())
        note(has(is_difference) ? "from format 1, with changed frames" : "from format 1");
    }
    const auto is_settled = [&](Fault fault) {
      return fault == Fault::MissingGolden || fault == Fault::BadGolden ||
             (records && (fault == Fault::Settings || is_difference(fault)));
    };
    const std::vector<std::string> faults = expected ? fault_names(is_settled) : Names();
    if (!next && !faults.empty())
      next = golden::make_golden(cart_.code, cart_.rom, rules_.settings, {});
    if (!next || (!runs_well_ && faults.empty())) return;
    next->faults = faults;
    if (next != recorded_ && !write(*next)) return;
    std::erase_if(result_.problems, [&](const Problem& p) { return is_settled(p.fault); });
    if (records) result_.mismatch.reset();
  }

  bool write(const Golden& next) {
    try {
      verifier_.goldens.write(task_.key, next);
    } catch (const InputError& error) {
      result_.problems.insert(result_.problems.begin(), {Fault::Unwritable, error.what()});
      return false;
    }
    result_.status = recorded_ || !damage_.empty() ? Status::Updated : Status::Recorded;
    if (!next.faults.empty()) note("recorded as " + alternatives(next.faults));
    recorded_ = next;
    return true;
  }

  using Names = std::vector<std::string>;

  template <class Test>
  Names fault_names(Test leave_out) const {
    Names names;
    for (const Problem& problem : result_.problems) {
      if (is_of_cart(problem.fault) && !leave_out(problem.fault)) {
        names.emplace_back(name_of(problem.fault));
      }
    }
    return names;
  }

  // Only a fault of the cart counts, or a mended cart with no golden file would go unnoticed.
  void weigh_expected_failure() {
    result_.status = Status::Failed;
    if (!has(archive::is_of_cart)) {
      return add(
          {Fault::UnexpectedPass,
           "is expected to fail, but shows no fault; remove 'expect_failure' from tcart.toml"});
    }
    const Names known = recorded_ ? recorded_->faults : Names();
    const Names others = fault_names([&](Fault fault) {
      return known.empty() || std::find(known.begin(), known.end(), name_of(fault)) != known.end();
    });
    if (!others.empty()) {
      return add(
          {Fault::UnexpectedFault, fmt::format("is expected to fail with {}, but not with {}",
                                               alternatives(known), alternatives(others))});
    }
    const auto hides_faults = [&](Fault fault) {
      return fault == Fault::BadGolden || fault == Fault::Moved || fault == Fault::Unwritable ||
             (fault == Fault::Settings && !known.empty());
    };
    if (has(hides_faults)) return;
    result_.status = Status::ExpectedFailure;
    if (known.empty()) note("any fault passes until --update records this one");
  }

  const Verifier& verifier_;
  const Task& task_;
  const archive::Rules rules_;
  archive::Result result_;
  std::optional<Golden> recorded_;
  std::string damage_;    // Why the golden file cannot be read.
  bool foreign_ = false;  // It may be sound all the same, and must stay.
  Cart cart_;
  Ticks length_ = 0;  // Of a new recording. The trace also covers the old one.
  trace::Trace trace_;
  bool runs_well_ = false;  // The trace is worth recording.
};

}  // namespace

void Verifier::move_golden_files(const Plan& plan) const {
  for (const Task& task : plan.tasks) {
    if (!task.moved_from.empty()) goldens.move(task.moved_from, task.key);
  }
}

archive::Result Verifier::verify(const Task& task) const { return Check(*this, task).run(); }

std::optional<Golden> Verifier::golden_of(const Task& task) const {
  return goldens.read(update || task.moved_from.empty() ? task.key : task.moved_from);
}

}  // namespace tcart::verify
