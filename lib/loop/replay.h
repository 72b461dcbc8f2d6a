#pragma once

#include <optional>

#include "loop/choice.h"
#include "loop/survey.h"

namespace tcart::loop {

// Runs a stretch of the cart again and again, with the same random numbers and clock, over what the
// last round left. Trails and sprays forget their past, so the pictures come to repeat. There is
// no result unless that leaves no jump, and is as lively as the cart. It spends at most as much
// work as a search may.
std::optional<Loop> replay_loop(const runtime::Program& program, const runtime::Settings& settings,
                                const Request& request, const Survey& seen);

}  // namespace tcart::loop
