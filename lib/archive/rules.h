#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/runtime.h"

namespace tcart::archive {

inline constexpr double kMinSeconds = 0.01;
inline constexpr double kMaxSeconds = 600;

enum class LoopRule { Free, Near, Exact };

// A switch that may give its reason.
struct Mark {
  bool set = false;
  std::string reason = {};
};

// What one cart is held to.
struct Rules {
  std::string target = "x";
  std::optional<int> limit;              // The target's own if not given. 0 is none.
  std::optional<runtime::Ticks> length;  // If not given, it depends on the cart.
  runtime::Settings settings;
  LoopRule must_loop = LoopRule::Free;
  Mark skip;
  Mark expect_failure;
};

// What one table of tcart.toml, or the command line, says.
struct RuleChanges {
  std::optional<std::string> target;
  std::optional<int> limit;
  std::optional<runtime::Ticks> length;
  std::optional<runtime::Engine> engine;
  std::optional<runtime::Cpu> cpu;
  std::optional<Fix> seed;
  std::shared_ptr<const runtime::InputScript> input;  // Many tables may name one script.
  std::optional<runtime::Date> date;
  std::optional<LoopRule> must_loop;
  std::optional<Mark> skip;
  std::optional<Mark> expect_failure;

  void apply_to(Rules& rules) const;
};

}  // namespace tcart::archive
