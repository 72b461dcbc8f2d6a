#pragma once

#include <vector>

#include "minify/draft.h"
#include "minify/examiner.h"
#include "runtime/runtime.h"

namespace tcart::minify {

// Finds the changes that shorten a draft most for the fewest pixels. It applies them, least visible
// first, while the draft is longer than `limit` and they alter at most `allowed_share` in all.
std::vector<Offer> offer_changes(Draft& draft, const Examiner& examiner, int limit,
                                 double allowed_share);

}  // namespace tcart::minify
