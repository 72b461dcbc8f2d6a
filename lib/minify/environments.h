#pragma once

#include <optional>
#include <vector>

#include "analysis/facts.h"

// A ForIn's item or a Function's first parameter can be called _ENV, and its fields then go by
// their bare names. The tree still has `item.field`, so the analyses see the program as it was.
namespace tcart::minify {

using namespace analysis;

// Whether a node asks for that.
inline bool asks_for_environment(Ref node) {
  return node->form != 0 && (node.kind() == Kind::ForIn || node.kind() == Kind::Function);
}

// The globals, builtins and glyphs in the body that _ENV would hide. There is no answer if the
// first variable can never be _ENV.
std::optional<std::vector<Ref>> hidden_by_environment(Ref holder, const Facts& facts);

bool can_have_environment(Ref holder, const Facts& facts);

// Whether every node that asks for it can have it.
bool environments_hold(const Facts& facts);

}  // namespace tcart::minify
