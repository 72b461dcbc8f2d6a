#include "archive/verify.h"

#include <fmt/core.h>

#include <memory>
#include <set>

#include "archive/github.h"
#include "archive/junit.h"
#include "archive/report.h"
#include "archive_options.h"
#include "archive_output.h"
#include "base/spelling.h"
#include "command.h"
#include "console.h"
#include "io/output.h"
#include "io/parallel.h"
#include "io/printable.h"

namespace tcart::cli::verify_command {
namespace {

using archive::Fault;
using archive::Status;

struct Options {
  std::vector<std::string> paths;
  std::string golden = "golden";
  bool update = false;
  bool prune = false;
  std::optional<std::string> shard;
  std::optional<std::string> report;
  std::optional<std::string> junit;
  bool json = false;
  bool github = false;
  bool verbose = false;
  ArchiveOptions archive;
};

// Sends each result to every output that was asked for.
class Reporter {
 public:
  explicit Reporter(const Options& options)
      : options_(options), annotate_(options.github || environment("GITHUB_ACTIONS") == "true") {
    if (options.report) page_.emplace(*options.report);
    if (options.junit) {
      io::make_folder(std::filesystem::path(*options.junit).parent_path());
      junit_file_.emplace(*options.junit);
    }
    if (options.json) json_.emplace();
  }

  void add(const archive::Entry& entry, const archive::Result& result) {
    tally_.add(result.status);
    if (json_) json_->add(result);
    if (page_) page_->add(entry, result);
    if (junit_file_) junit_.add(result);
    if (for_people()) print_result(result, options_.verbose);
    if (result.status != Status::Failed) return;
    for (const archive::Problem& problem : result.problems) {
      faults_.insert(problem.fault);
      if (!annotate_) continue;
      print_styled(annotation(result.cart, problem, environment("GITHUB_WORKSPACE")) + '\n',
                   for_people() ? stdout : stderr);
    }
  }

  void fail_for_no_carts(const std::string& message) {
    print_error(message);
    junit_.add_failure("no carts", message);
    faults_.insert(Fault::Unreadable);
  }

  Exit finish(const archive::Verifier& verifier, const std::vector<std::string>& orphans) {
    if (json_) json_->finish(tally_, orphans, options_.prune, faults_.empty());
    if (junit_file_) {
      junit_file_->write(junit_.finish());
      junit_file_->commit();
    }
    if (page_) {
      page_->finish(verifier, options_.prune ? std::vector<std::string>{} : orphans,
                    options_.archive.jobs());
    }
    if (for_people()) print_summary(orphans);
    if (faults_.contains(Fault::Unwritable)) return Exit::Usage;
    return faults_.empty() ? Exit::Success : Exit::CartFailed;
  }

 private:
  bool for_people() const { return !options_.json && options_.junit != "-"; }

  void print_summary(const std::vector<std::string>& orphans) const {
    for (const std::string& file : orphans) {
      print_styled(fmt::format("{} {}\n",
                               styled(options_.prune ? "removed" : "no cart for", Style::Warning),
                               archive::without_commands(io::printable_line(file))));
    }
    print_styled(styled(tally_.text(), faults_.empty() ? Style::Good : Style::Bad) + '\n');
    const bool changed = faults_.contains(Fault::Frames) || faults_.contains(Fault::Settings);
    if (changed || faults_.contains(Fault::MissingGolden)) {
      print_line("Run again with --update to accept what the carts draw now.");
    }
    if (page_) {
      print_line(fmt::format("The report is {}", page_->index().string()));
    } else if (faults_.contains(Fault::Frames)) {
      print_line("Run again with --report DIR to see the differences.");
    }
    if (!orphans.empty() && !options_.prune) {
      print_line(fmt::format("Run again with --prune to remove {} without a cart.",
                             counted(orphans.size(), "golden file")));
    }
  }

  const Options& options_;
  const bool annotate_;
  archive::Tally tally_;
  std::set<Fault> faults_;
  std::optional<JsonResults> json_;
  std::optional<archive::HtmlReport> page_;
  std::optional<io::OutputFile> junit_file_;
  archive::JUnitReport junit_;
};

void check_outputs(const Options& options, const archive::Archive& found,
                   const archive::GoldenFolder& goldens) {
  if (!options.junit) return;
  if (options.json && options.junit == "-") {
    throw InputError("--json and --junit cannot both write to standard output");
  }
  found.refuse_overwriting(*options.junit);
  if (const auto& script = options.archive.input_script())
    io::refuse_overwriting(*script, *options.junit);
  for (const archive::Entry& cart : found.carts) {
    io::refuse_overwriting(goldens.file_of(cart.key), *options.junit);
  }
}

// Returns the files that have no cart, and removes them if asked.
std::vector<std::string> tend_orphans(const Options& options, const archive::GoldenFolder& goldens,
                                      archive::Shard shard) {
  if (options.update || options.prune) goldens.remove_abandoned_files();
  std::vector<std::string> files;
  for (const std::string& key : goldens.orphans()) {
    if (!shard.holds(key)) continue;
    if (options.prune) goldens.remove(key);
    files.push_back(goldens.file_of(key).string());
  }
  return files;
}

Exit verify(const Options& options) {
  const archive::Shard shard = archive::Shard::parse(options.shard.value_or("1/1"));
  const archive::Verifier verifier{archive::GoldenFolder(options.golden),
                                   options.archive.overrides(), options.update};
  const auto paths = options.paths.empty() ? std::vector{default_archive()} : options.paths;
  archive::Archive found = open_archive(paths, verifier.goldens);
  check_outputs(options, found, verifier.goldens);

  Reporter reporter(options);
  std::vector<archive::Entry>& carts = found.carts;
  if (carts.empty()) {
    reporter.fail_for_no_carts(no_carts_message(paths));
    return reporter.finish(verifier, {});
  }
  std::erase_if(carts, [&](const archive::Entry& cart) { return !shard.holds(cart.key); });
  Progress progress(options.update ? "updating" : "verifying");
  io::parallel_ordered(
      carts.size(), options.archive.jobs(), [&](size_t i) { return verifier.verify(carts[i]); },
      [&](size_t i, const archive::Result& result) {
        reporter.add(carts[i], result);
        progress.update(i + 1, carts.size());
      });
  return reporter.finish(verifier, tend_orphans(options, verifier.goldens, shard));
}

}  // namespace

Command define() {
  auto options = std::make_shared<Options>();
  Command command{
      "verify",
      "Check that carts run, fit and draw their golden frames",
      {"tcart verify  # check cartridges/ against golden/",
       "tcart verify --update  # accept what the carts draw now",
       "tcart verify carts --limit 0 --report report  # see what changed, at any length",
       "tcart verify --shard 2/4 --junit results.xml  # one job of four in CI"},
      {{"paths", &options->paths,
        "Carts, or folders to search (default cartridges if there is one, or else .)", "PATH"},
       {"--golden", &options->golden, "Where the golden files are", "DIR"},
       {"-u,--update", &options->update, "Write the golden files that are missing or differ"},
       {"--prune", &options->prune, "Remove golden files whose carts are gone"},
       {"--shard", &options->shard, "Do only part I of N, counting from 1", "I/N"},
       {"--report", &options->report, "Write a page that shows each difference", "DIR"},
       {"--junit", &options->junit, "Write the results as JUnit XML", "FILE"},
       {"--json", &options->json, "Print the results as JSON"},
       {"--github", &options->github, "Print GitHub annotations (default in GitHub Actions)"},
       {"-v,--verbose", &options->verbose, "List the carts that pass too"}},
      [options] { return verify(*options); }};
  options->archive.declare(command, "How long to run each cart: 4 by default");
  return command;
}

}  // namespace tcart::cli::verify_command
