#include "verify/verify.h"

#include <fmt/core.h>

#include <memory>

#include "archive_options.h"
#include "base/spelling.h"
#include "command.h"
#include "console.h"
#include "io/parallel.h"
#include "io/paths.h"
#include "verify_reporter.h"

namespace tcart::cli::verify_command {
namespace {

namespace fs = std::filesystem;

struct Options {
  std::vector<std::string> paths;
  std::optional<std::string> golden;
  bool update = false;
  bool prune = false;
  std::optional<std::string> shard;
  ReportOptions reports;
  ArchiveOptions archive;
};

fs::path common_folder(const std::vector<std::string>& paths) {
  fs::path folder = io::absolute_path(paths.front());
  if (!fs::is_directory(folder)) folder = folder.parent_path();
  for (const std::string& path : paths) {
    while (folder.has_relative_path() && !io::begins_with(io::absolute_path(path), folder)) {
      folder = folder.parent_path();
    }
  }
  return folder;
}

void refuse_pruning_everything(const Options& options, const verify::Plan& plan) {
  if (!options.prune || !options.golden || options.archive.force()) return;
  if (plan.any_paired || plan.orphans.empty()) return;
  throw InputError(fmt::format(
      "refusing to remove {} from '{}', where none has a cart; check --golden, or give --force",
      counted(plan.orphans.size(), "golden file"), *options.golden));
}

Exit verify_archive(const Options& options, VerifyReporter& reporter) {
  if (options.reports.json && options.reports.junit == "-") {
    throw InputError("--json and --junit cannot both write to standard output");
  }
  const verify::Shard shard = verify::Shard::parse(options.shard.value_or("1/1"));
  const auto paths = options.paths.empty() ? std::vector{default_archive()} : options.paths;
  archive::Archive found = open_archive(paths);
  const verify::Verifier verifier{
      .goldens = options.golden ? golden::Folder(*options.golden)
                                : golden::Folder::find(common_folder(paths)),
      .overrides = options.archive.overrides(),
      .update = options.update,
      .minifying =
          options.reports.json ? archive::Minifying::Fully : archive::Minifying::UntilItFits};
  verify::Plan plan =
      verify::make_plan(found, options.paths.empty() ? std::vector<std::string>{"."} : paths,
                        verifier.goldens, verifier.overrides);
  refuse_pruning_everything(options, plan);

  reporter.begin();
  if (plan.tasks.empty()) {
    reporter.fail_for_no_carts(plan.parts.empty()
                                   ? no_carts_message(paths)
                                   : "found no carts, only files that carts include");
    return reporter.finish(verifier, {}, false, 1);
  }
  plan.keep_only(shard);
  if (options.update) verifier.move_golden_files(plan);
  const std::vector<verify::Task>& tasks = plan.tasks;
  Progress progress(options.update ? "updating" : "verifying");
  io::parallel_ordered(
      tasks.size(), options.archive.jobs(), [&](size_t i) { return verifier.verify(tasks[i]); },
      [&](size_t i, const archive::Result& result) {
        reporter.add(tasks[i], result);
        progress.update(i + 1, tasks.size());
      });
  if (options.update || options.prune) verifier.goldens.remove_abandoned_files();
  if (options.prune) {
    for (const std::string& key : plan.orphans) verifier.goldens.remove(key);
  }
  return reporter.finish(verifier, plan, options.prune, options.archive.jobs());
}

Exit run_verify(const Options& options) {
  VerifyReporter reporter(options.reports, options.archive.force());
  try {
    return verify_archive(options, reporter);
  } catch (const std::exception& error) {
    reporter.abandon(error.what());
    throw;
  }
}

}  // namespace

Command define() {
  auto options = std::make_shared<Options>();
  Command command{
      "verify",
      "Check that carts run, fit and do what was recorded",
      {"tcart verify  # check cartridges/ against golden/",
       "tcart verify --update  # accept what the carts do now",
       "tcart verify carts --limit 0 --report report  # see what changed, at any length",
       "tcart verify --shard 2/4 --junit results.xml  # one job of four in CI"},
      {{"paths", &options->paths,
        "Carts, or folders to search (default cartridges if there is one, or else .)", "PATH"},
       {"--golden", &options->golden, "Where the golden files are (default golden in the archive)",
        "DIR"},
       {"-u,--update", &options->update, "Write the golden files that are missing or differ"},
       {"--prune", &options->prune, "Remove golden files whose carts are gone"},
       {"--shard", &options->shard, "Do only part I of N, counting from 1", "I/N"},
       {"--report", &options->reports.report, "Write a page that shows each difference", "DIR"},
       {"--junit", &options->reports.junit, "Write the results as JUnit XML", "FILE"},
       {"--json", &options->reports.json, "Print the results as JSON"},
       {"--github", &options->reports.github,
        "Print GitHub annotations (default in GitHub Actions)"},
       {"-v,--verbose", &options->reports.verbose, "List the carts that pass too"}},
      [options] { return run_verify(*options); }};
  options->archive.declare(
      command, "How long to run each cart: by default 20, or to the end of its loop's first round");
  return command;
}

}  // namespace tcart::cli::verify_command
