#pragma once

#include <string>
#include <vector>

#include "analysis/tree/node.h"
#include "analysis/tree/symbols.h"

namespace tcart::minify {

using namespace analysis;

// Each is indexed by id.
struct Names {
  std::vector<std::string> variables;
  std::vector<std::string> keys;
  std::vector<std::string> labels;
  // Writes `p["id"]` for the Keys that kept a long name, as `p.id` would be taken for a link.
  bool quote_long_keys = false;
};

// The lightest P8SCII text for a Block, a statement or an expression. It picks separators,
// parentheses, shorthand `if`, `while` and `?`, `f"s"`, and the spellings of numbers and strings.
std::string print_shortest(Ref tree, const Symbols& symbols, const Names& names);

// The weight of that text, if every name that is free to change weighs 1. It makes no text.
int measure(Ref tree, const Symbols& symbols);

// The length of the shortest literal for a number, with a minus sign if that is shorter.
int number_length(Fix value);

}  // namespace tcart::minify
