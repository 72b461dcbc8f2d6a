#pragma once

#include "archive/result.h"
#include "golden/folder.h"
#include "verify/plan.h"

namespace tcart::verify {

// Unless its length is given, a recording is this long, or else ends with its loop's first round.
inline constexpr runtime::Ticks kLeastLength = 20 * runtime::kTicksPerSecond;

struct Verifier {
  golden::Folder goldens;
  archive::RuleChanges overrides = {};  // These win over tcart.toml.
  bool update = false;
  archive::Minifying minifying = archive::Minifying::UntilItFits;

  // For an update, before any cart is verified. Throws InputError.
  void move_golden_files(const Plan& plan) const;

  // Whatever goes wrong is in the result. Any number of threads may call these.
  archive::Result verify(const Task& task) const;
  // Wherever it is by now. Throws GoldenError.
  std::optional<golden::Golden> golden_of(const Task& task) const;
};

}  // namespace tcart::verify
