#pragma once

#include <map>
#include <string_view>

#include "analysis/tree/import.h"
#include "syntax/parser.h"

namespace tcart::testing {

// Whether two P8SCII texts give the same tree, whatever their variables and labels are called.
inline bool is_same_program(std::string_view first, std::string_view second) {
  analysis::Symbols first_symbols(kUnitWeights);
  analysis::Symbols second_symbols(kUnitWeights);
  const auto tree_of = [](std::string_view code, analysis::Symbols& symbols) {
    analysis::Tree tree = import_program(syntax::parse(code), {}, symbols);
    std::map<int32_t, int32_t> ranks;
    for (analysis::Node& node : tree.nodes()) {
      if (node.kind == analysis::Kind::Variable)
        node.value = ranks.try_emplace(node.value, std::ssize(ranks)).first->second;
    }
    return tree;
  };
  if (!same(tree_of(first, first_symbols).root(), tree_of(second, second_symbols).root()))
    return false;
  for (analysis::TextId id = 0; id < first_symbols.text_count(); ++id) {
    if (second_symbols.find_text(first_symbols.text(id).bytes) != id) return false;
  }
  return true;
}

}  // namespace tcart::testing
