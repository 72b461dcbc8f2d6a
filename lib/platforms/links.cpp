#include "platforms/links.h"

#include <utf8proc.h>

#include <algorithm>
#include <optional>

namespace tcart::platforms {
namespace {

using Text = std::u32string_view;

constexpr size_t kLongestTopLevelDomain = 24;
// No real host name is longer, and giving up there keeps the search linear.
constexpr size_t kLongestHost = 255;

char lower(char32_t c) { return static_cast<char>(is_ascii_letter(c) ? c | 0x20 : c); }

bool is_accented_latin(char32_t c) { return c >= 0xc0 && c <= 0x24f && c != 0xd7 && c != 0xf7; }
bool is_latin(char32_t c) { return is_ascii_alnum(c) || is_accented_latin(c); }

// To X, anything but punctuation and spaces may be part of a host name. A double quote may.
bool is_host_letter(char32_t c) {
  if (c >= 128) return !is_space(c);
  return is_ascii_alnum(c) || c == '"' || c == '`';
}

size_t scheme_length(Text text, size_t index) {
  for (const std::string_view scheme : {"http://", "https://"}) {
    size_t length = 0;
    while (length < scheme.size() && at(text, index + length) < 128 &&
           lower(at(text, index + length)) == scheme[length]) {
      ++length;
    }
    if (length == scheme.size()) return length;
  }
  return 0;
}

// The end of the top-level domain that starts at `index`, if one does.
std::optional<size_t> top_level_domain_end(Text text, size_t index) {
  std::string name;
  for (; is_ascii_letter(at(text, index)) && name.size() <= kLongestTopLevelDomain; ++index) {
    name += lower(text[index]);
  }
  if (is_ascii_digit(at(text, index)) || is_one_of(at(text, index), U"@+-")) return std::nullopt;
  return is_top_level_domain(name) ? std::optional(index) : std::nullopt;
}

// The end of the longest host name that starts at `index`. Only its subdomains may hold `_`.
std::optional<size_t> host_end(Text text, size_t index) {
  text = text.substr(0, index + kLongestHost);
  std::optional<size_t> end;
  while (is_host_letter(at(text, index))) {
    const size_t dot = skip_while(
        text, index, [](char32_t c) { return is_host_letter(c) || c == '-' || c == '_'; });
    if (at(text, dot) != '.' || !is_host_letter(text[dot - 1])) break;
    if (!is_one_of('_', text.substr(index, dot - index))) {
      if (const auto longer = top_level_domain_end(text, dot + 1)) end = longer;
    }
    index = dot + 1;
  }
  return end;
}

bool is_path_letter(char32_t c) {
  return is_latin(c) || (c >= 0x400 && c <= 0x4ff) || is_one_of(c, U"!*';:=+,.$/%#[]-_~@|&–");
}

// A path may hold parentheses that balance, with at most one pair inside.
std::optional<size_t> parentheses_end(Text text, size_t index, bool inner = false) {
  if (at(text, index) != '(') return std::nullopt;
  size_t end = skip_while(text, index + 1, is_path_letter);
  if (const auto nested = inner ? std::nullopt : parentheses_end(text, end, true)) {
    end = skip_while(text, *nested, is_path_letter);
  }
  return at(text, end) == ')' && end > index + 1 ? std::optional(end + 1) : std::nullopt;
}

// Takes in the port, path and query after a host, less any punctuation at their end.
size_t link_end(Text text, size_t end) {
  if (at(text, end) == ':' && is_ascii_digit(at(text, end + 1))) {
    end = skip_while(text, end + 1, is_ascii_digit);
  }
  if (at(text, end) == '/') {
    for (size_t i = end; i < text.size();) {
      if (const auto closed = parentheses_end(text, i)) {
        end = i = *closed;
      } else if (!is_path_letter(text[i])) {
        break;
      } else if (!is_one_of(text[i++], U"!*';:,.$%[]~@|&–")) {
        end = i;
      }
    }
  }
  if (at(text, end) == '?') {
    for (size_t i = end + 1;
         is_ascii_alnum(at(text, i)) || is_one_of(at(text, i), U"!?*'@();:&=+$/%#[]-_.,~|"); ++i) {
      if (is_ascii_alnum(text[i]) || is_one_of(text[i], U"-_&=#/")) end = i + 1;
    }
  }
  return end;
}

// Without a scheme, only the Latin parts of a host are linked. The last takes the path.
void add_latin_hosts(Text text, Range host, size_t end, std::vector<Range>& links) {
  const Text within = text.substr(0, host.end);
  const auto is_label_letter = [](char32_t c) { return is_latin(c) || c == '-'; };
  bool found = false;
  for (size_t begin = host.begin; begin < host.end; ++begin) {
    std::optional<size_t> latin_end;
    size_t dot = begin;
    for (size_t label = begin;; label = dot + 1) {
      dot = skip_while(within, label, is_label_letter);
      if (dot == label || at(within, dot) != '.') break;
      if (const auto longer = top_level_domain_end(within, dot + 1)) latin_end = longer;
    }
    if (latin_end) links.push_back({begin, *latin_end});
    found = found || latin_end;
    begin = latin_end ? *latin_end - 1 : dot;
  }
  if (found && is_one_of('/', text.substr(host.end, end - host.end))) links.back().end = end;
}

// As twitter-text does. Mastodon uses it too, but wants a scheme.
std::vector<Range> find_x_links(Text text, bool needs_scheme) {
  std::vector<Range> links;
  size_t dot = 0;  // The next one that a top-level domain follows.
  for (size_t begin = 0; begin < text.size(); ++begin) {
    while (dot <= begin || text[dot] != '.' || !top_level_domain_end(text, dot + 1)) {
      if (++dot >= text.size()) return links;
    }
    const char32_t before = at(text, begin - 1);
    if (dot - begin > kLongestHost) continue;
    if (is_ascii_alnum(before) || is_one_of(before, U"@$#")) continue;
    const size_t host = begin + scheme_length(text, begin);
    const std::optional<size_t> after_host = host_end(text, host);
    if (!after_host) continue;
    const size_t end = link_end(text, *after_host);
    if (host > begin) {
      links.push_back({begin, end});
    } else if (!needs_scheme && !is_one_of(before, U"-_./")) {
      add_latin_hosts(text, {begin, *after_host}, end, links);
    }
    begin = end;
  }
  return links;
}

// A link starts after a space or `(`, and runs to the next space.
std::vector<Range> find_bluesky_links(Text text) {
  std::vector<Range> links;
  for (size_t begin = 0; begin < text.size(); ++begin) {
    if (begin > 0 && text[begin - 1] != '(' && !is_space(text[begin - 1])) continue;
    if (!is_ascii_letter(text[begin])) continue;
    bool linked = scheme_length(text, begin) > 0;
    if (!linked) {
      size_t label = begin;
      size_t end = skip_while(text, begin, is_ascii_alnum);
      while (at(text, end) == '.' && is_ascii_alnum(at(text, end + 1))) {
        label = end + 1;
        end = skip_while(text, label, is_ascii_alnum);
      }
      if (label == begin) continue;
      linked = is_top_level_domain(std::string(text.begin() + label, text.begin() + end));
    }
    const size_t end = skip_while(text, begin, [](char32_t c) { return !is_space(c); });
    if (linked) links.push_back({begin, end});
    begin = end;
  }
  return links;
}

}  // namespace

bool is_space(char32_t c) {
  if (c < 128) return c == ' ' || (c >= '\t' && c <= '\r');
  const utf8proc_category_t category = utf8proc_category(static_cast<int32_t>(c));
  return category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_ZP;
}

std::u32string code_points_of(std::string_view utf8) {
  std::vector<utf8proc_int32_t> points;
  while (!utf8.empty()) {
    points.push_back(static_cast<utf8proc_int32_t>(take_code_point(utf8).value_or(0xfffd)));
  }
  const auto length =
      utf8proc_normalize_utf32(points.data(), static_cast<utf8proc_ssize_t>(points.size()),
                               static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  return {points.begin(), points.begin() + length};
}

std::vector<Range> find_links(Platform platform, std::u32string_view text) {
  if (is_native(platform)) return {};
  if (platform == Platform::Bluesky) return find_bluesky_links(text);
  return find_x_links(text, platform == Platform::Mastodon);
}

bool may_have_link(Platform platform, std::string_view p8scii) {
  if (is_native(platform)) return false;
  if (p8scii.find("://") != std::string_view::npos) return true;
  if (platform == Platform::Mastodon) return false;
  for (size_t dot = p8scii.find('.'); dot != std::string_view::npos; dot = p8scii.find('.', dot)) {
    const size_t begin = ++dot;
    while (dot < p8scii.size() && p8scii[dot] >= 'a' && p8scii[dot] <= 'z') ++dot;
    if (is_top_level_domain(p8scii.substr(begin, dot - begin))) return true;
  }
  return false;
}

}  // namespace tcart::platforms
