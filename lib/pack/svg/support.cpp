#include "pack/svg/support.h"

#include <algorithm>
#include <array>
#include <string>

#include "pack/svg/colour.h"
#include "pack/svg/scanner.h"

namespace tcart::pack::svg {
namespace {

enum class Grammar : uint8_t { Keyword, Length, Lengths, Colour };

struct Support {
  std::string_view names;
  Grammar grammar;
  std::string_view keywords;  // Allowed as well.
};

constexpr std::array kSupported = {
    Support{"x y x1 y1 x2 y2 cx cy r stroke-width stroke-miterlimit font-size", Grammar::Length,
            ""},
    Support{"opacity fill-opacity stroke-opacity stop-opacity", Grammar::Length, ""},
    Support{"width height rx ry", Grammar::Length, "auto"},
    Support{"viewbox transform-origin", Grammar::Lengths, "left right top bottom center"},
    Support{"fill stroke color", Grammar::Colour, ""},
    Support{"fill-support clip-support", Grammar::Keyword, "nonzero evenodd"},
    Support{"stroke-linecap", Grammar::Keyword, "butt round square"},
    Support{"stroke-linejoin", Grammar::Keyword, "miter round bevel"},
    Support{"visibility", Grammar::Keyword, "visible hidden collapse"},
    Support{"vector-effect", Grammar::Keyword, "none non-scaling-stroke"},
    Support{"transform-box", Grammar::Keyword, "view-box"},
    Support{"rotate scale translate offset-path mask-image animation animation-name clip all",
            Grammar::Keyword, "none auto"},
};

template <class Test>
bool any_word(std::string_view text, Test passes) {
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(" ,\t\n"), text.size());
    if (end > 0 && passes(text.substr(0, end))) return true;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return false;
}

bool has_word(std::string_view list, std::string_view wanted) {
  return list.find(wanted) != std::string_view::npos &&
         any_word(list, [&](std::string_view word) { return word == wanted; });
}

bool follows(const Support& support, std::string_view value) {
  if (has_word(support.keywords, value)) return true;
  switch (support.grammar) {
    case Grammar::Keyword: return false;
    case Grammar::Length: return parse_length(value, 1).has_value();
    case Grammar::Lengths:
      // Numbers may also be joined by their signs.
      return !any_word(value, [&](std::string_view word) {
        return !Scanner(word).number() && !has_word(support.keywords, word);
      });
    case Grammar::Colour: break;
  }
  return value.starts_with("url(") || has_word("none currentcolor", lower_case(value)) ||
         parse_colour(value).has_value();
}

}  // namespace

bool is_understood(std::string_view name, std::string_view value) {
  if (value.empty() || value == "inherit") return true;
  const std::string lower = lower_case(name);
  return std::all_of(kSupported.begin(), kSupported.end(), [&](const Support& support) {
    return !has_word(support.names, lower) || follows(support, value);
  });
}

}  // namespace tcart::pack::svg
