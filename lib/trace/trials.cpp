#include "trace/trials.h"

#include <algorithm>

namespace tcart::trace {

runtime::InputScript random_input(Ticks length, uint32_t seed) {
  uint32_t state = seed;
  const auto next = [&state](uint32_t bound) {
    state = state * 1664525U + 1013904223U;
    return static_cast<int>((state >> 12) % bound);
  };
  runtime::InputScript script;
  for (Ticks tick = 0; tick < length; tick += 1 + next(24)) {
    const int held = next(3) == 0 ? next(0x4000) & 0x3f3f : 1 << next(7) & 0x3f;
    script.push_back({tick,
                      {.buttons = static_cast<uint16_t>(held),
                       .mouse_x = next(kScreenSize),
                       .mouse_y = next(kScreenSize),
                       .mouse_buttons = static_cast<uint8_t>(next(4))}});
  }
  return script;
}

std::vector<Trial> standard_trials(Ticks length) {
  constexpr Ticks kMinute = 60 * runtime::kTicksPerSecond;
  const Ticks brief = std::max(length / 12, std::min(length, 30));
  const Ticks glimpse = std::max(length / 60, std::min(length, 20));
  return {
      {"from a plain start", {}, length},
      {"from seed 7, on a dirty screen, with buttons pressed",
       {.seed = 7_fx, .input = random_input(brief, 1), .screen_fill = 0xd6},
       brief},
      {"from seed 1234, on a dirty screen", {.seed = 1234_fx, .screen_fill = 0x3b}, brief},
      {"ten minutes in, from seed 42", {.seed = 42_fx, .clock_offset = 10 * kMinute}, glimpse},
      {"five hours in, from seed 99, with buttons pressed",
       {.seed = 99_fx, .input = random_input(glimpse, 2), .clock_offset = 300 * kMinute},
       glimpse},
  };
}

}  // namespace tcart::trace
