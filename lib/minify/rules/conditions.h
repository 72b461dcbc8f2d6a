#pragma once

#include "analysis/facts.h"
#include "analysis/tree/build.h"

namespace tcart::minify {

using namespace analysis;

// A condition that holds exactly when this one does not.
Tree opposite(Ref condition, const Facts& facts);

}  // namespace tcart::minify
