#include "archive_output.h"

#include <fmt/core.h>

#include <algorithm>

#include "console.h"
#include "difference_json.h"
#include "io/printable.h"
#include "verify/github.h"

namespace tcart::cli {
namespace {

using archive::Status;

std::string label(Status status) {
  switch (status) {
    case Status::Passed: return styled("ok", Style::Good);
    case Status::Recorded: return styled("recorded", Style::Good);
    case Status::Updated: return styled("updated", Style::Warning);
    case Status::Failed: return styled("FAIL", Style::Bad);
    case Status::ExpectedFailure: return styled("expected failure", Style::Dim);
    case Status::Skipped: return styled("skipped", Style::Dim);
  }
  return {};
}

// The bar keeps a line of a cart, such as "::error::", from reading as a command to a CI service.
std::string quote_lines(std::string_view text) {
  std::string lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines += fmt::format("  {} {}\n", styled("|", Style::Dim), io::printable(line));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  return lines;
}

std::string json_name(Status status) {
  std::string name(name_of(status));
  std::replace(name.begin(), name.end(), ' ', '_');
  return name;
}

Json problem_json(const archive::Problem& problem) {
  Json json = {{"kind", name_of(problem.fault)}, {"message", problem.message}};
  if (!problem.detail.empty()) json["detail"] = problem.detail;
  if (const auto& place = problem.location) {
    json["location"] = {{"file", place->file}, {"line", place->line}, {"column", place->column}};
  }
  return json;
}

Json result_json(const archive::Result& result) {
  Json json = {{"cart", result.cart}, {"status", json_name(result.status)}};
  if (!result.reason.empty()) json["reason"] = result.reason;
  if (const auto& fit = result.fit) {
    json["length"] = {{"limit", fit->limit}, {"written", fit->written}};
    if (fit->minified) json["length"]["minified"] = *fit->minified;
  }
  Json& problems = json["problems"] = Json::array();
  for (const archive::Problem& problem : result.problems) problems.push_back(problem_json(problem));
  if (const auto& mismatch = result.mismatch) {
    Json& frames = json["frames"] = {{"total", mismatch->frames},
                                     {"wrong", mismatch->wrong_frames},
                                     {"first", to_json(mismatch->first)}};
    if (mismatch->pixels) {
      frames["pixels"] = to_json(mismatch->shown);
      frames["pixels"].update(to_json(*mismatch->pixels));
    }
  }
  return json;
}

std::string json_line(const Json& json) {
  return verify::without_commands(json_text(json, -1), "#\\u0023[");
}

}  // namespace

void print_result(const archive::Result& result, bool verbose) {
  if (result.status == Status::Passed && !verbose) return;
  std::string text = fmt::format("{} {}", label(result.status), io::printable_line(result.cart));
  if (!result.reason.empty()) text += fmt::format(" ({})", io::printable_line(result.reason));
  text += '\n';
  if (result.status == Status::Failed || verbose) text += quote_lines(result.problems_text());
  print_styled(verify::without_commands(text));
}

JsonResults::JsonResults() { print_styled("{\"carts\":["); }

void JsonResults::add(const archive::Result& result) {
  print_styled(fmt::format("{}\n{}", empty_ ? "" : ",", json_line(result_json(result))));
  empty_ = false;
}

void JsonResults::finish(const archive::Tally& tally, const std::vector<std::string>& parts,
                         const std::vector<std::string>& orphans, bool pruned, bool passed) const {
  Json summary = {{"carts", tally.total()}};
  for (const Status status : archive::kStatuses) summary[json_name(status)] = tally.count(status);
  print_styled(fmt::format("\n],\n\"parts\":{},", json_line(parts)));
  print_styled(fmt::format("\n\"orphans\":{},\n\"pruned\":{},\n\"summary\":{},\n\"ok\":{}}}\n",
                           json_line(orphans), pruned, json_line(summary), passed));
}

}  // namespace tcart::cli
