#pragma once

#include <span>

#include "base/frame.h"

namespace tcart::loop {

// Turns `incoming` into a passage from `outgoing` to itself. They have the same length. Each pixel
// crosses once, so only the cart's own colours show.
void dissolve(std::span<const Frame> outgoing, std::span<Frame> incoming);

}  // namespace tcart::loop
