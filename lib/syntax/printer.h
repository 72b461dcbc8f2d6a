#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "syntax/tree.h"

namespace tcart::syntax {

// Drops every Paren that has no effect on values, and folds a minus sign into a Number.
void normalise(Block& program);

// One statement a line, indented and spaced, without shorthand. Given the code that the tree was
// parsed from, it keeps the comments and the spelling of numbers. A Number's `text`, if it has any,
// is its spelling.
std::string print_readable(const Block& program, std::string_view code = {},
                           const std::vector<Span>& comments = {});
std::string print_readable(const Expr& expr);

}  // namespace tcart::syntax
