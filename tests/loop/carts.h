#pragma once

#include <string>

#include "loop/loop.h"

namespace tcart::loop {

inline constexpr Ticks kSecond = kTicksPerSecond;

// `n` counts frames from 0.
inline std::string animated(const std::string& body) {
  return "n=0 ::_:: " + body + " n+=1 flip() goto _";
}

}  // namespace tcart::loop
