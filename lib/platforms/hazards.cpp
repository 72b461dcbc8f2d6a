#include "platforms/hazards.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <set>

#include "platforms/links.h"

namespace tcart::platforms {
namespace {

using Kind = Hazard::Kind;
using Text = std::u32string_view;

bool is_letter(char32_t c) {
  const utf8proc_category_t category = utf8proc_category(static_cast<int32_t>(c));
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME;
}
bool is_word_part(char32_t c) { return is_letter(c) || is_ascii_digit(c) || c == '_'; }
bool is_handle_part(char32_t c) { return is_ascii_alnum(c) || c == '_'; }
bool starts_word(Text text, size_t index) { return index == 0 || is_space(text[index - 1]); }

// Each of these takes the index of a sigil, and gives the end of its entity or else 0.

size_t mention_end(Platform platform, Text text, size_t sigil) {
  const char32_t before = at(text, sigil - 1);
  size_t end = skip_while(text, sigil + 1, is_handle_part);
  if (end == sigil + 1) return 0;
  if (platform == Platform::X) {
    return is_handle_part(before) || is_one_of(before, U"!#$%&*@") || at(text, end) == '@' ? 0
                                                                                           : end;
  }
  if (platform == Platform::Mastodon)
    return is_word_part(before) || is_one_of(before, U"=/") ? 0 : end;
  // A handle on Bluesky is a domain.
  if (!starts_word(text, sigil) && before != '(') return 0;
  end = skip_while(text, end, [](char32_t c) { return is_ascii_alnum(c) || c == '.'; });
  const std::string handle(text.begin() + sigil, text.begin() + end);
  return is_top_level_domain(handle.substr(handle.rfind('.') + 1)) ? end : 0;
}

size_t hashtag_end(Platform platform, Text text, size_t sigil) {
  const char32_t before = at(text, sigil - 1);
  if (is_word_part(before)) return 0;
  if (platform == Platform::X && before == '&') return 0;
  if (platform != Platform::X && !starts_word(text, sigil)) return 0;
  const size_t end = skip_while(text, sigil + 1, is_word_part);
  if (at(text, end) == '#') return 0;
  return std::any_of(text.begin() + sigil, text.begin() + end, is_letter) ? end : 0;
}

size_t cashtag_end(Platform platform, Text text, size_t sigil) {
  constexpr size_t kLongestSymbol = 6;
  if (platform == Platform::Mastodon || !starts_word(text, sigil)) return 0;
  const size_t end = skip_while(text, sigil + 1, is_ascii_letter);
  const size_t length = end - sigil - 1;
  return length > 0 && length <= kLongestSymbol && !is_word_part(at(text, end)) ? end : 0;
}

size_t custom_emoji_end(Platform platform, Text text, size_t sigil) {
  if (platform != Platform::Mastodon || is_ascii_alnum(at(text, sigil - 1))) return 0;
  const size_t end = skip_while(text, sigil + 1, is_handle_part);
  return end > sigil + 2 && at(text, end) == ':' && !is_ascii_alnum(at(text, end + 1)) ? end + 1
                                                                                       : 0;
}

// Bluesky makes two line ends of three or more, which matters only between `[[` and `]]`.
size_t blank_lines_end(Platform platform, Text text, size_t bracket) {
  const size_t inside = skip_while(text, bracket + 1, [](char32_t c) { return c == '='; }) + 1;
  const bool is_comment = at(text, bracket - 1) == '-' && at(text, bracket - 2) == '-';
  if (platform != Platform::Bluesky || at(text, inside - 1) != '[' || is_comment) return 0;
  const std::u32string closer = U']' + std::u32string(inside - bracket - 2, U'=') + U']';
  int line_ends = 0;
  for (const char32_t c : text.substr(inside, text.find(closer, inside) - inside)) {
    line_ends = is_space(c) ? line_ends + (c == '\n') : 0;
    if (line_ends == 3) return inside;
  }
  return 0;
}

}  // namespace

std::vector<Hazard> find_hazards(Platform platform, std::string_view utf8) {
  if (is_native(platform)) return {};
  std::u32string text = code_points_of(utf8);
  std::vector<Hazard> hazards;
  std::set<std::string> seen;
  const auto add = [&](Kind kind, size_t begin, size_t end) {
    if (end == 0) return;
    std::string found;
    for (size_t i = begin; i < end; ++i) append_code_point(found, text[i]);
    if (seen.insert(found).second) hazards.push_back({kind, std::move(found)});
  };

  for (const Range link : find_links(platform, text)) {
    add(Kind::Link, link.begin, link.end);
    std::fill(text.begin() + link.begin, text.begin() + link.end, U'.');
  }
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '@') add(Kind::Mention, i, mention_end(platform, text, i));
    if (text[i] == '#') add(Kind::Hashtag, i, hashtag_end(platform, text, i));
    if (text[i] == '$') add(Kind::Cashtag, i, cashtag_end(platform, text, i));
    if (text[i] == '[') add(Kind::BlankLines, i, blank_lines_end(platform, text, i));
    if (text[i] == ':') add(Kind::CustomEmoji, i, custom_emoji_end(platform, text, i));
  }
  return hazards;
}

bool has_link(Platform platform, std::string_view p8scii) {
  return may_have_link(platform, p8scii) &&
         !find_links(platform, code_points_of(to_utf8(p8scii, Capitals::Italic))).empty();
}

std::string_view name_of(Kind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"link",    "mention",      "hashtag",
                                                      "cashtag", "custom emoji", "blank lines"};
  return kNames[static_cast<size_t>(kind)];
}

std::string explain(Platform platform, const Hazard& hazard) {
  if (hazard.kind == Kind::BlankLines) {
    return fmt::format("{} drops blank lines from the string at '{}'; write them as \\n, in quotes",
                       facts_of(platform).title, hazard.text);
  }
  std::string_view outcome = "; the code is unharmed";
  if (hazard.kind == Kind::Link && platform == Platform::Bluesky) {
    outcome =
        " and shortens it, which can lose code; use a one-letter field, or a space after the dot";
  } else if (hazard.kind == Kind::Link) {
    outcome = hazard.text.find("://") == std::string::npos
                  ? " and may rewrite it; use a one-letter field, or a space after the dot"
                  : " and may shorten it";
  } else if (hazard.kind == Kind::Mention) {
    outcome = ", which may notify a stranger; a space after the '@' prevents that";
  } else if (hazard.kind == Kind::CustomEmoji) {
    outcome = " if the server has one of that name";
  }
  return fmt::format("{} takes '{:.40}' for a {}{}", facts_of(platform).title, hazard.text,
                     name_of(hazard.kind), outcome);
}

}  // namespace tcart::platforms
