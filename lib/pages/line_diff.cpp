#include "pages/line_diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/spelling.h"
#include "pages/page.h"

namespace tcart::pages {
namespace {

using Kind = DiffLine::Kind;
using Lines = std::span<const std::string_view>;

// Past this, the lines between the first change and the last are all shown as replaced.
constexpr size_t kMostCells = size_t{8} << 20;
constexpr size_t kContextLines = 3;
constexpr size_t kMostRows = 300;
constexpr size_t kMostRunBytes = 400;

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

// By the longest common subsequence.
std::vector<Kind> edits_between(Lines before, Lines after) {
  const size_t width = after.size() + 1;
  const bool affordable = (before.size() + 1) * width <= kMostCells;
  std::vector<uint16_t> common(affordable ? (before.size() + 1) * width : 0);
  for (size_t i = affordable ? before.size() : 0; i-- > 0;) {
    for (size_t j = after.size(); j-- > 0;) {
      const size_t at = i * width + j;
      common[at] = before[i] == after[j] ? common[at + width + 1] + 1
                                         : std::max(common[at + width], common[at + 1]);
    }
  }
  std::vector<Kind> edits;
  size_t i = 0, j = 0;
  while (affordable && i < before.size() && j < after.size()) {
    const size_t at = i * width + j;
    edits.push_back(before[i] == after[j]                  ? Kind::Same
                    : common[at + width] >= common[at + 1] ? Kind::Removed
                                                           : Kind::Added);
    i += edits.back() != Kind::Added ? 1 : 0;
    j += edits.back() != Kind::Removed ? 1 : 0;
  }
  edits.insert(edits.end(), before.size() - i, Kind::Removed);
  edits.insert(edits.end(), after.size() - j, Kind::Added);
  return edits;
}

// How many items two sequences share at their starts, and then at their ends.
template <class Items>
std::pair<size_t, size_t> common_ends(const Items& a, const Items& b) {
  const size_t head = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  const size_t tail =
      std::mismatch(a.rbegin(), a.rend() - head, b.rbegin(), b.rend() - head).first - a.rbegin();
  return {head, tail};
}

bool splits_character(std::string_view text, size_t at) {
  return at < text.size() && (static_cast<uint8_t>(text[at]) & 0xc0) == 0x80;
}

// A long run of text loses its middle.
std::string abridged(std::string_view text) {
  if (text.size() <= kMostRunBytes) return escape(text);
  size_t cut = kMostRunBytes / 2;
  size_t resume = text.size() - cut;
  while (cut > 0 && splits_character(text, cut)) --cut;
  while (splits_character(text, resume)) ++resume;
  return fmt::format("{} … {}", escape(text.substr(0, cut)), escape(text.substr(resume)));
}

// A tweetcart may be one line, so the change within the line is marked.
std::string marked_against(std::string_view line, std::string_view other) {
  auto [begin, tail] = common_ends(line, other);
  size_t end = line.size() - tail;
  while (begin > 0 && splits_character(line, begin)) --begin;
  while (splits_character(line, end)) ++end;
  return fmt::format("{}<mark>{}</mark>{}", abridged(line.substr(0, begin)),
                     abridged(line.substr(begin, end - begin)), abridged(line.substr(end)));
}

// Where some lines give way to as many others, each has its counterpart.
std::vector<const DiffLine*> counterparts(const std::vector<DiffLine>& lines) {
  std::vector<const DiffLine*> others(lines.size());
  for (size_t first = 0; first < lines.size();) {
    size_t middle = first;
    while (middle < lines.size() && lines[middle].kind == Kind::Removed) ++middle;
    size_t end = middle;
    while (end < lines.size() && lines[end].kind == Kind::Added) ++end;
    for (size_t i = 0; middle - first == end - middle && i < middle - first; ++i) {
      others[first + i] = &lines[middle + i];
      others[middle + i] = &lines[first + i];
    }
    first = std::max(end, first + 1);
  }
  return others;
}

std::string diff_row(const DiffLine& line, const DiffLine* other) {
  const bool removed = line.kind == Kind::Removed;
  const bool same = line.kind == Kind::Same;
  return fmt::format("<tr class=\"{}\"><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                     same ? "same" : (removed ? "removed" : "added"), line.number,
                     same ? "" : (removed ? "-" : "+"),
                     other ? marked_against(line.text, other->text) : abridged(line.text));
}

std::string gap_row(std::string_view words) {
  return fmt::format("<tr><td></td><td></td><td class=\"muted\">{}</td></tr>\n", words);
}

}  // namespace

std::vector<DiffLine> diff_lines(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = split_lines(before);
  const std::vector<std::string_view> new_lines = split_lines(after);
  const auto [head, tail] = common_ends(old_lines, new_lines);
  std::vector<Kind> edits =
      edits_between(Lines(old_lines).subspan(head, old_lines.size() - head - tail),
                    Lines(new_lines).subspan(head, new_lines.size() - head - tail));
  edits.insert(edits.begin(), head, Kind::Same);
  edits.insert(edits.end(), tail, Kind::Same);

  std::vector<DiffLine> lines;
  int old_number = 0, new_number = 0;
  for (const Kind kind : edits) {
    old_number += kind != Kind::Added ? 1 : 0;
    new_number += kind != Kind::Removed ? 1 : 0;
    lines.push_back(kind == Kind::Removed ? DiffLine{kind, old_number, old_lines[old_number - 1]}
                                          : DiffLine{kind, new_number, new_lines[new_number - 1]});
  }
  return lines;
}

std::string diff_table(std::string_view before, std::string_view after) {
  const std::vector<DiffLine> lines = diff_lines(before, after);
  const std::vector<const DiffLine*> others = counterparts(lines);
  std::vector<size_t> shown;
  for (size_t i = 0; i < lines.size(); ++i) {
    const auto from = lines.begin() + (i - std::min(i, kContextLines));
    const auto to = lines.begin() + std::min(lines.size(), i + kContextLines + 1);
    if (std::any_of(from, to, [](const DiffLine& line) { return line.kind != Kind::Same; })) {
      shown.push_back(i);
    }
  }
  if (shown.empty()) return {};
  std::string html = "<table class=\"diff\">\n";
  for (size_t row = 0; row < std::min(shown.size(), kMostRows); ++row) {
    if (row > 0 && shown[row] != shown[row - 1] + 1) html += gap_row("…");
    html += diff_row(lines[shown[row]], others[shown[row]]);
  }
  if (shown.size() > kMostRows) html += gap_row(counted(shown.size() - kMostRows, "more line"));
  return html + "</table>\n";
}

}  // namespace tcart::pages
