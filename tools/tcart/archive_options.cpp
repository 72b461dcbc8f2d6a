#include "archive_options.h"

#include <fmt/core.h>

#include "base/spelling.h"
#include "console.h"
#include "force_option.h"
#include "io/printable.h"
#include "platforms/platform.h"
#include "verify/github.h"

namespace tcart::cli {

void ArchiveOptions::declare(Command& command, const std::string& seconds_help) {
  command.options.insert(command.options.end(),
                         {{"--target", &target_, "Whose count and limit apply: x by default",
                           "NAME", platforms::platform_names()},
                          {"--limit",
                           &limit_,
                           "The most characters, in place of the target's; 0 is no limit",
                           "N",
                           {},
                           Range{0, kMaxCodeBytes}},
                          {"--seconds",
                           &seconds_,
                           seconds_help,
                           "S",
                           {},
                           Range{archive::kMinSeconds, archive::kMaxSeconds}},
                          {"-j,--jobs",
                           &jobs_,
                           "Carts to run at once; 0, the default, is one for each core",
                           "N",
                           {},
                           Range{0, 1024}},
                          force_option(force_)});
  run_.add_to(command.options);
}

archive::RuleChanges ArchiveOptions::overrides() const {
  const runtime::Settings given = run_.settings();
  archive::RuleChanges changes;
  changes.target = target_;
  changes.limit = limit_;
  if (seconds_) changes.length = runtime::ticks_in(*seconds_);
  if (run_.engine) changes.engine = given.engine;
  if (run_.cpu) changes.cpu = given.cpu;
  if (run_.seed) changes.seed = given.seed;
  if (run_.input) changes.input = std::make_shared<runtime::InputScript>(given.input);
  if (run_.date) changes.date = given.date;
  return changes;
}

std::string default_archive() {
  return std::filesystem::is_directory("cartridges") ? "cartridges" : ".";
}

archive::Archive open_archive(const std::vector<std::string>& paths) {
  try {
    archive::Archive found(paths);
    for (const std::string& text : found.warnings()) print_warning(verify::without_commands(text));
    return found;
  } catch (const std::runtime_error& error) {
    throw InputError(verify::without_commands(io::printable_line(error.what())));
  }
}

std::string no_carts_message(const std::vector<std::string>& paths) {
  return fmt::format("found no carts (.lua, .p8 or .p8.png) in {}",
                     paths == std::vector<std::string>{"."} ? "this folder" : alternatives(paths));
}

}  // namespace tcart::cli
