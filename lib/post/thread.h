#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tcart::post {

// Code in several posts. Sites trim each, so none has a blank at either end.
struct Thread {
  std::vector<std::string> parts;
  // Pasting one straight after another always works. Without this, so does a line each.
  bool needs_tight_joins = false;
};

// The fewest parts, up to `most`. Throws CartError if the P8SCII code does not parse.
std::optional<Thread> split_code(std::string_view code, int most,
                                 const std::function<bool(std::string_view part, bool last)>& fits);

}  // namespace tcart::post
