#pragma once

#include <optional>

#include "runtime/runtime.h"

namespace tcart::post {

// The picture for a cartridge: the one at the given time, or else the latest early one that is not
// blank. Throws CartError if the cart fails before then.
Frame label_of(const runtime::Program& program, const runtime::Settings& settings,
               std::optional<runtime::Ticks> time = {});

}  // namespace tcart::post
