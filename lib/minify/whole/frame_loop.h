#pragma once

#include <optional>
#include <vector>

#include "minify/rules/main_loop.h"

namespace tcart::minify {

// The frames of a cart that owes nothing to the seed, the player or the date, and does nothing but
// draw. All that a frame hands on to the next is the memory, the clock and some variables.
struct FrameLoop {
  Place boundary;               // Just before the screen is shown.
  std::vector<Ref> statements;  // From there round to there again.
  std::vector<VariableId> carried;
};

std::optional<FrameLoop> find_frame_loop(const Facts& facts);

}  // namespace tcart::minify
