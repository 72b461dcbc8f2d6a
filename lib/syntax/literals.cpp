#include "syntax/literals.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "syntax/lexer.h"

namespace tcart::syntax {
namespace {

// These have no glyph, so a post would lose or change them.
bool is_invisible(char c) { return c == 0 || c == '\t' || c == '\n' || c == '\r'; }

std::string escape(char c, bool digit_follows) {
  const auto byte = static_cast<uint8_t>(c);
  if (byte >= 1 && byte <= kEscapeLetters.size()) return {'\\', kEscapeLetters[byte - 1]};
  if (c == '\\' || c == '"' || c == '\'') return {'\\', c};
  return fmt::format("\\{:0{}}", byte, digit_follows ? 3 : 1);
}

// Sites drop blank lines and spaces at line ends, and some lines mean something in a .p8 file.
bool survives_as_line_end(std::string_view bytes, size_t index) {
  if (index == 0 || bytes[index - 1] == ' ') return false;
  return bytes.substr(index + 1, 1).find_first_of(" \n#_-") == std::string_view::npos;
}

std::optional<std::string> long_string(std::string_view bytes) {
  for (size_t i = 0; i < bytes.size(); ++i) {
    if (bytes[i] == '\n' ? !survives_as_line_end(bytes, i) : is_invisible(bytes[i])) {
      return std::nullopt;
    }
  }
  for (const std::string_view level : {"", "="}) {
    const std::string closer = fmt::format("]{}]", level);
    const std::string closed = std::string(bytes) + closer;
    if (closed.find(closer) == bytes.size()) return fmt::format("[{}[{}", level, closed);
  }
  return std::nullopt;
}

}  // namespace

std::string shortest_decimal(Fix value) {
  const uint32_t whole = value.raw() >> 16;
  const uint64_t fraction = value.raw() & 0xffff;
  if (fraction == 0) return std::to_string(whole);
  // A literal is rounded down, so try the least decimal at or above the fraction. Five places
  // always do.
  uint64_t scale = 10;
  while (((fraction * scale + 0xffff) >> 16 << 16) / scale != fraction) scale *= 10;
  std::string text = std::to_string(scale + ((fraction * scale + 0xffff) >> 16));
  text[0] = '.';
  return whole == 0 ? text : std::to_string(whole) + text;
}

std::string shortest_number(Fix value) {
  std::string decimal = shortest_decimal(value);
  if (value.is_whole() || decimal.size() <= std::string_view("0x.1").size()) return decimal;
  const uint32_t whole = value.raw() >> 16;
  std::string hex = whole == 0 ? fmt::format("0x.{:04x}", value.raw())
                               : fmt::format("0x{:x}.{:04x}", whole, value.raw() & 0xffff);
  hex.erase(hex.find_last_not_of('0') + 1);
  return hex.size() < decimal.size() ? hex : decimal;
}

std::string quoted_string(std::string_view bytes, const ByteWeights& weights) {
  const auto uses = [&](char c) { return std::count(bytes.begin(), bytes.end(), c); };
  const char quote = uses('"') > uses('\'') ? '\'' : '"';
  std::string text(1, quote);
  for (size_t i = 0; i < bytes.size(); ++i) {
    const char c = bytes[i];
    const int weight = weights[static_cast<uint8_t>(c)];
    const bool must_escape = is_invisible(c) || c == quote || c == '\\';
    if (must_escape || weight > 2) {
      const std::string escaped = escape(c, i + 1 < bytes.size() && is_digit(bytes[i + 1]));
      if (must_escape || weigh(escaped, weights) < weight) {
        text += escaped;
        continue;
      }
    }
    text += c;
  }
  return text + quote;
}

std::string shortest_string(std::string_view bytes, const ByteWeights& weights) {
  std::string quoted = quoted_string(bytes, weights);
  if (quoted.size() <= bytes.size() + std::string_view("[[]]").size()) return quoted;
  const std::optional<std::string> bracketed = long_string(bytes);
  return bracketed && weigh(*bracketed, weights) < weigh(quoted, weights) ? *bracketed : quoted;
}

}  // namespace tcart::syntax
