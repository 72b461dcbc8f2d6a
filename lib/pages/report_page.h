#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The page that shows what failed verification. All texts are UTF-8.
namespace tcart::pages {

// Frames in a row, each as three pictures side by side: expected, actual and difference.
struct Reel {
  std::string sheet;  // The image that holds them, beside the page.
  int columns = 0;    // Frames across the sheet.
  int first_frame = 0;
  int shown_frame = 0;
  int fps = 30;
  // The pixels that differ in each frame. Nothing if the expected picture is not known.
  std::vector<std::optional<int>> wrong_pixels = {};
};

struct Edit {
  std::string before;
  std::string after;
  bool data_changed = false;
};

// What helps to explain a failure, as HTML for ReportedFailure.
std::string failure_details(const std::optional<Reel>& reel, const std::optional<Edit>& edit);

struct ReportedFailure {
  std::string cart;
  std::string problems;
  std::string details = {};
};

struct ReportRow {
  std::string name;
  std::string_view state;
  std::string reason = {};
};

struct Report {
  std::string summary;
  bool passed = false;
  std::vector<ReportedFailure> failures = {};
  std::string failures_note = {};
  std::vector<ReportRow> others = {};
};

std::string report_page(const Report& report);

}  // namespace tcart::pages
