#pragma once

#include <optional>
#include <string>
#include <vector>

#include "archive/archive.h"
#include "command.h"
#include "run_options.h"

// What verify and gallery have in common.
namespace tcart::cli {

class ArchiveOptions {
 public:
  // This object must outlive the command.
  void declare(Command& command, const std::string& seconds_help);

  archive::RuleChanges overrides() const;
  int jobs() const { return jobs_.value_or(0); }
  bool force() const { return force_; }

 private:
  std::optional<std::string> target_;
  std::optional<int> limit_;
  std::optional<double> seconds_;
  std::optional<int> jobs_;
  bool force_ = false;
  RunOptions run_;
};

std::string default_archive();

// Finds the carts, and shows any warnings about tcart.toml.
archive::Archive open_archive(const std::vector<std::string>& paths);

std::string no_carts_message(const std::vector<std::string>& paths);

}  // namespace tcart::cli
