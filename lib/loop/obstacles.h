#pragma once

#include "loop/loop.h"
#include "loop/timing.h"

namespace tcart::loop {

// The likeliest reason why no change of pace makes a cart loop.
Diagnostic name_obstacle(const SourceTiming& source, const runtime::Program& program,
                         const runtime::Settings& settings, const Search& search);

}  // namespace tcart::loop
