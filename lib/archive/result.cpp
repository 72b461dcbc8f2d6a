#include "archive/result.h"

#include <fmt/core.h>

#include <numeric>

#include "base/spelling.h"

namespace tcart::archive {

std::string_view name_of(Status status) {
  switch (status) {
    case Status::Passed: return "passed";
    case Status::Recorded: return "recorded";
    case Status::Updated: return "updated";
    case Status::Failed: return "failed";
    case Status::ExpectedFailure: return "failed as expected";
    case Status::Skipped: return "skipped";
  }
  return {};
}

std::string_view name_of(Fault fault) {
  switch (fault) {
    case Fault::Unreadable: return "unreadable";
    case Fault::Syntax: return "syntax";
    case Fault::Crash: return "crash";
    case Fault::Blank: return "blank";
    case Fault::Length: return "length";
    case Fault::Loop: return "loop";
    case Fault::Frames: return "frames";
    case Fault::Sound: return "sound";
    case Fault::Output: return "output";
    case Fault::SavedData: return "saved-data";
    case Fault::Settings: return "settings";
    case Fault::MissingGolden: return "missing-golden";
    case Fault::BadGolden: return "bad-golden";
    case Fault::Moved: return "moved";
    case Fault::Unreached: return "unreached";
    case Fault::Unwritable: return "unwritable";
    case Fault::UnexpectedPass: return "unexpected-pass";
    case Fault::UnexpectedFault: return "unexpected-fault";
  }
  return {};
}

std::string Result::problems_text() const {
  std::string text;
  for (const Problem& problem : problems) {
    if (!text.empty()) text += '\n';
    text += problem.message;
    if (!problem.detail.empty()) text += fmt::format("\n{}", problem.detail);
  }
  return text;
}

size_t Tally::total() const { return std::accumulate(counts_.begin(), counts_.end(), size_t{0}); }

std::string Tally::text() const {
  std::string text = counted(total(), "cart");
  std::string_view separator = ":";
  for (const Status status : kStatuses) {
    if (count(status) == 0) continue;
    text += fmt::format("{} {} {}", separator, count(status), name_of(status));
    separator = ",";
  }
  return text;
}

Problem code_problem(Fault fault, const Cart& cart, const Diagnostic& diagnostic,
                     std::string_view when) {
  std::string detail = describe(cart, diagnostic);
  if (detail.ends_with('\n')) detail.pop_back();
  const std::string_view what = fault == Fault::Syntax ? "does not parse" : "crashes";
  return {fault, fmt::format("{}{}", what, when), detail, locate(cart, diagnostic.span.begin)};
}

}  // namespace tcart::archive
