#include "archive/glob.h"

#include <cstdint>
#include <optional>

namespace tcart::archive {
namespace {

constexpr size_t kNone = std::string_view::npos;

bool ends_part(std::string_view path, size_t at) { return at == path.size() || path[at] == '/'; }

bool is_in_class(std::string_view members, uint8_t byte) {
  for (size_t i = 0; i < members.size(); ++i) {
    const auto low = static_cast<uint8_t>(members[i]);
    if (i + 2 < members.size() && members[i + 1] == '-') i += 2;
    if (byte >= low && byte <= static_cast<uint8_t>(members[i])) return true;
  }
  return false;
}

// The length of the pattern's first element, if that matches the byte.
std::optional<size_t> match_byte(std::string_view pattern, char byte) {
  if (pattern.empty()) return std::nullopt;
  const bool negated = pattern.starts_with("[!") || pattern.starts_with("[^");
  const size_t first = negated ? 2 : 1;
  const size_t end = pattern[0] == '[' ? pattern.find(']', first + 1) : kNone;
  if (end != kNone) {
    if (is_in_class(pattern.substr(first, end - first), byte) == negated) return std::nullopt;
    return end + 1;
  }
  const size_t length = pattern[0] == '\\' && pattern.size() > 1 ? 2 : 1;
  if (pattern[0] != '?' && pattern[length - 1] != byte) return std::nullopt;
  return length;
}

}  // namespace

// Only the latest star ever needs to take more, so there is no deep backtracking.
bool covers(std::string_view pattern, std::string_view path) {
  if (path.starts_with(pattern) && ends_part(path, pattern.size())) return true;
  std::optional<std::string_view> after_star;
  bool whole_folders = false;
  size_t star_end = 0;
  for (size_t at = 0;;) {
    if (pattern.starts_with('*')) {
      whole_folders = pattern.starts_with("**/") && (at == 0 || path[at - 1] == '/');
      pattern.remove_prefix(whole_folders ? 3 : 1);
      after_star = pattern;
      star_end = at;
    } else if (pattern.empty() && ends_part(path, at)) {
      return true;
    } else if (const auto length =
                   at < path.size() ? match_byte(pattern, path[at]) : std::nullopt) {
      pattern.remove_prefix(*length);
      ++at;
    } else {
      if (whole_folders) star_end = path.find('/', star_end);
      if (!after_star || star_end >= path.size()) return false;
      pattern = *after_star;
      at = ++star_end;
    }
  }
}

std::string_view literal_prefix(std::string_view pattern) {
  return pattern.substr(0, pattern.find_first_of("*?[\\"));
}

}  // namespace tcart::archive
