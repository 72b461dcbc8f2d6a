#pragma once

#include <string>
#include <vector>

#include "analysis/tree/node.h"
#include "analysis/tree/symbols.h"
#include "syntax/tree.h"

namespace tcart::analysis {

// What the author's comments ask to be left alone.
struct KeepMarks {
  std::vector<std::string> names;
  std::vector<Span> lines;
};

// `-- keep` marks the statements that start on its line, and `-- keep: a, b` marks names.
KeepMarks find_keep_marks(std::string_view code, const std::vector<Span>& comments);

// Gives a Block, and fills `symbols`.
Tree import_program(syntax::Block program, const KeepMarks& marks, Symbols& symbols);

}  // namespace tcart::analysis
