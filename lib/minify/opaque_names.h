#pragma once

#include <string>
#include <vector>

#include "analysis/facts.h"

namespace tcart::minify {

using namespace analysis;

// Where values cannot be followed, a field can still be renamed wherever it occurs, so long as no
// string can spell it and nothing lists keys. With _ENV, a global is a field and gets the same
// name. Gives the program with its new Keys, and changes the globals' names in the facts' symbols.
Tree with_short_opaque_names(const Facts& facts, const std::vector<std::string>& kept_names);

}  // namespace tcart::minify
