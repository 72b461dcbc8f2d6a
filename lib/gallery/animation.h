#pragma once

#include <string>

#include "archive/rules.h"

namespace tcart::gallery {

struct Animation {
  std::string gif;
  std::string caption;
};

// Throws CartError if the cart fails within what is shown.
Animation animate(const runtime::Program& program, const archive::Rules& rules);

}  // namespace tcart::gallery
