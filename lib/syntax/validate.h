#pragma once

#include <map>
#include <span>

#include "syntax/tree.h"

namespace tcart::syntax {

// PICO-8 keeps the table and key of a compound assignment in unnamed locals, unless they are locals
// or constants already. These last to the end of the block. Only compiling tells how many there
// are.
using Temporaries = std::map<const Stmt*, int>;

// Checks the rules that the grammar does not show: where `goto`, `break` and `return` may stand,
// and how many locals and waiting values a function may hold. Throws CartError.
void validate(std::span<const Stmt> program, const Temporaries& temporaries = {});

}  // namespace tcart::syntax
