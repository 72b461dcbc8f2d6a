#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/runtime.h"

namespace tcart::runtime {

// All that can be observed of a run.
struct Recording {
  std::vector<std::string> printed;  // UTF-8, split at line feeds.
  std::vector<size_t> pictures;      // A hash for each tick.
  std::vector<int64_t> cycles;
  Work work = {};
  std::optional<Diagnostic> error;
  Engine engine = Engine::Auto;
};

// `code` is UTF-8.
Recording record(std::string_view code, Ticks length, const Settings& settings = {},
                 bool sees_screen = true);

// Runs it on each engine, checks that they agree, and gives what they did.
Recording record_both(std::string_view code, Ticks length, Settings settings = {});

}  // namespace tcart::runtime
