#pragma once

#include "command.h"

namespace tcart::cli {

inline Option force_option(bool& force) {
  return {"--force", &force, "Replace files that would otherwise be kept, but never an input"};
}

}  // namespace tcart::cli
