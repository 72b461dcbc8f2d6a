#pragma once

#include <set>
#include <string>
#include <vector>

#include "verify/plan.h"

namespace tcart::verify {

// Gives each newcomer the abandoned golden file that has its code and data, or failing that its
// whole trace. Takes those keys out of `abandoned`, and returns their number.
size_t claim_moved(const std::vector<Task*>& newcomers, std::set<std::string>& abandoned,
                   const golden::Folder& goldens, const archive::RuleChanges& overrides);

}  // namespace tcart::verify
