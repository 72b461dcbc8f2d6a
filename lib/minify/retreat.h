#pragma once

#include <memory>

#include "minify/draft.h"
#include "minify/examiner.h"

namespace tcart::minify {

// Searches ever more carefully until a draft passes its trials, and gives that draft if one does.
// It notes in `result` what held the search back. `source` describes the examiner's cart.
std::unique_ptr<Draft> first_sound_draft(const Job& job, std::string_view code, const Facts& source,
                                         Examiner& examiner, Result& result);

}  // namespace tcart::minify
