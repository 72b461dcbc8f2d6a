#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/output_folder.h"
#include "pages/report_page.h"
#include "verify/verify.h"

namespace tcart::verify {

// Gathers what the report's page shows, and writes its folder.
class HtmlReport {
 public:
  HtmlReport(const std::filesystem::path& folder, bool force) : files_(folder, "report", force) {}

  // Writes a page that says only this, as a failure.
  void write_error(const std::string& message);

  // The task must last until finish().
  void add(const Task& task, const archive::Result& result);

  // Runs the failing carts again for their pictures, so that none are held during verification.
  void finish(const Verifier& verifier, const std::vector<std::string>& orphans, int jobs);

  std::filesystem::path index() const;

 private:
  struct Case {
    const Task* task;
    size_t failure;  // Its place in the report.
    std::optional<archive::Mismatch> mismatch;
  };

  void write(const pages::Report& report);

  io::OutputFolder files_;
  archive::Tally tally_;
  pages::Report report_;
  std::vector<Case> with_pictures_;
  std::vector<Case> with_edits_;
};

}  // namespace tcart::verify
