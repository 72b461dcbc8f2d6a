#pragma once

#include <string>
#include <vector>

#include "analysis/tree/node.h"
#include "analysis/tree/symbols.h"
#include "syntax/tree.h"

namespace tcart::analysis {

// Each is indexed by id.
struct Names {
  std::vector<std::string> variables;
  std::vector<std::string> keys;
  std::vector<std::string> labels;
  // Writes `p["id"]` for the Keys that kept a long name, as `p.id` would be taken for a link.
  bool quote_long_keys = false;
};

syntax::Block export_program(Ref program, const Symbols& symbols, const Names& names);

}  // namespace tcart::analysis
