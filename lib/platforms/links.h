#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platforms/platform.h"

namespace tcart::platforms {

// Code points of a text.
struct Range {
  size_t begin;
  size_t end;
};

// In NFC. A malformed byte becomes U+FFFD.
std::u32string code_points_of(std::string_view utf8);

std::vector<Range> find_links(Platform platform, std::u32string_view text);

// False for nearly all code that has no link, at the cost of one pass over it.
bool may_have_link(Platform platform, std::string_view p8scii);

// `name` is in lower case.
bool is_top_level_domain(std::string_view name);

constexpr bool is_ascii_letter(char32_t c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_ascii_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_alnum(char32_t c) { return is_ascii_letter(c) || is_ascii_digit(c); }
constexpr bool is_one_of(char32_t c, std::u32string_view set) {
  return set.find(c) != std::u32string_view::npos;
}
bool is_space(char32_t c);

// Zero beyond either end, so `at(text, i - 1)` is safe for i = 0.
constexpr char32_t at(std::u32string_view text, size_t index) {
  return index < text.size() ? text[index] : 0;
}

template <typename Test>
size_t skip_while(std::u32string_view text, size_t index, Test passes) {
  while (index < text.size() && passes(text[index])) ++index;
  return index;
}

}  // namespace tcart::platforms
