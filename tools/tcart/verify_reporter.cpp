#include "verify_reporter.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/spelling.h"
#include "console.h"
#include "io/input.h"
#include "io/printable.h"
#include "verify/github.h"

namespace tcart::cli {

VerifyReporter::VerifyReporter(const ReportOptions& options, bool force)
    : options_(options),
      force_(force),
      annotate_(options.github || environment("GITHUB_ACTIONS") == "true") {}

io::Output VerifyReporter::junit_file(bool force) const {
  io::make_folder(std::filesystem::path(*options_.junit).parent_path());
  return {.path = *options_.junit, .kind = io::FileKind::JUnit, .force = force};
}

void VerifyReporter::begin() {
  if (options_.junit) {
    io::check(junit_file(force_));
    io::withdraw(junit_file(force_));
  }
  if (options_.report) {
    page_.emplace(*options_.report, force_).write_error("The run did not finish");
  }
  if (options_.json) json_.emplace();
}

// The error that ended the run is the one to show.
void VerifyReporter::abandon(const std::string& message) {
  const auto attempt = [](const auto& action) {
    try {
      action();
    } catch (const InputError&) {
      return;
    }
  };
  verify::JUnitReport junit;
  junit.add_failure("tcart verify", message);
  if (options_.junit && !io::is_standard_stream(*options_.junit)) {
    attempt([&] { io::write_file(junit_file(false), junit.finish()); });
  }
  if (options_.report)
    attempt([&] { page_.emplace(*options_.report, false).write_error(message); });
}

void VerifyReporter::add(const verify::Task& task, const archive::Result& result) {
  tally_.add(result.status);
  if (json_) json_->add(result);
  if (page_) page_->add(task, result);
  if (options_.junit) junit_.add(result);
  if (for_people()) print_result(result, options_.verbose);
  if (result.status != archive::Status::Failed) return;
  for (const archive::Problem& problem : result.problems) {
    faults_.insert(problem.fault);
    if (!annotate_) continue;
    print_styled(verify::annotation(result.cart, problem, environment("GITHUB_WORKSPACE")) + '\n',
                 for_people() ? stdout : stderr);
  }
}

void VerifyReporter::fail_for_no_carts(const std::string& message) {
  print_error(message);
  junit_.add_failure("no carts", message);
  faults_.insert(archive::Fault::Unreadable);
  no_carts_ = message;
}

Exit VerifyReporter::finish(const verify::Verifier& verifier, const verify::Plan& plan, bool pruned,
                            int jobs) {
  std::vector<std::string> orphans;
  orphans.reserve(plan.orphans.size());
  for (const std::string& key : plan.orphans) {
    orphans.push_back(verifier.goldens.file_of(key).generic_string());
  }
  if (json_) json_->finish(tally_, plan.parts, orphans, pruned, faults_.empty());
  if (options_.junit) io::write_file(junit_file(force_), junit_.finish());
  if (page_ && !no_carts_.empty()) {
    page_->write_error(no_carts_);
  } else if (page_) {
    page_->finish(verifier, pruned ? std::vector<std::string>{} : orphans, jobs);
  }
  if (for_people()) print_summary(plan, orphans, pruned);
  if (faults_.contains(archive::Fault::Unwritable)) return Exit::Usage;
  return faults_.empty() ? Exit::Success : Exit::CartFailed;
}

void VerifyReporter::print_summary(const verify::Plan& plan,
                                   const std::vector<std::string>& orphans, bool pruned) const {
  using archive::Fault;
  const auto list = [](const std::string& label, const std::vector<std::string>& files) {
    for (const std::string& file : files) {
      print_styled(
          fmt::format("{} {}\n", label, verify::without_commands(io::printable_line(file))));
    }
  };
  if (options_.verbose) list(styled("included", Style::Dim), plan.parts);
  list(styled(pruned ? "removed" : "no cart for", Style::Warning), orphans);
  print_styled(styled(tally_.text(), faults_.empty() ? Style::Good : Style::Bad) + '\n');

  const auto any_of = [&](std::initializer_list<Fault> faults) {
    return std::any_of(faults.begin(), faults.end(), [&](Fault f) { return faults_.contains(f); });
  };
  const bool differs = any_of({Fault::Frames, Fault::Sound, Fault::Output, Fault::SavedData});
  if (differs || any_of({Fault::Settings, Fault::MissingGolden})) {
    print_line("Run again with --update to accept what the carts do now.");
  } else if (any_of({Fault::Moved})) {
    print_line("Run again with --update to move the golden files too.");
  }
  if (page_) {
    print_line(fmt::format("The report is {}", page_->index().string()));
  } else if (differs) {
    print_line("Run again with --report DIR to see the differences.");
  }
  if (!orphans.empty() && !pruned) {
    print_line(fmt::format("Run again with --prune to remove {} without a cart.",
                           counted(orphans.size(), "golden file")));
  }
}

}  // namespace tcart::cli
