#pragma once

#include <optional>
#include <set>
#include <string>

#include "archive_output.h"
#include "command.h"
#include "io/output.h"
#include "verify/junit.h"
#include "verify/report.h"

namespace tcart::cli {

struct ReportOptions {
  std::optional<std::string> report;
  std::optional<std::string> junit;
  bool json = false;
  bool github = false;
  bool verbose = false;
};

// Sends each result of `tcart verify` to every output that was asked for.
class VerifyReporter {
 public:
  VerifyReporter(const ReportOptions& options, bool force);

  // Takes away the reports of an earlier run, so that they cannot pass for this one's.
  void begin();
  // Reports the error that has ended the run. Files that are not tcart's to replace stay.
  void abandon(const std::string& message);

  void add(const verify::Task& task, const archive::Result& result);
  void fail_for_no_carts(const std::string& message);
  Exit finish(const verify::Verifier& verifier, const verify::Plan& plan, bool pruned, int jobs);

 private:
  bool for_people() const { return !options_.json && options_.junit != "-"; }
  io::Output junit_file(bool force) const;
  void print_summary(const verify::Plan& plan, const std::vector<std::string>& orphans,
                     bool pruned) const;

  const ReportOptions& options_;
  const bool force_;
  const bool annotate_;
  archive::Tally tally_;
  std::set<archive::Fault> faults_;
  std::string no_carts_;
  std::optional<JsonResults> json_;
  std::optional<verify::HtmlReport> page_;
  verify::JUnitReport junit_;
};

}  // namespace tcart::cli
