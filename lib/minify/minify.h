#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/rom.h"
#include "trace/turns.h"

namespace tcart::minify {

inline constexpr int kDefaultEffort = 3;
inline constexpr int kMostEffort = 9;

struct Options {
  std::string target = "x";  // The platform whose count is the cost, as `--target` names it.
  int limit = 0;             // What the code may count. 0 means no limit.
  // 0 only lays out and renames. From 1, each step about doubles the search.
  int effort = kDefaultEffort;
  bool proved_only = false;
  // The share by which a cart that never flips may get faster or slower.
  double most_speed_change = trace::kUsualSpeedChange;
  int jobs = 1;  // Threads to search on. 0 means one for each core.
  // Gives the first checked result within the limit, trying the cheapest stages first.
  bool stop_when_it_fits = false;
  // Does not search a cart that is ten times too long once it has been tidied.
  bool stop_when_hopeless = false;
  // If the code does not fit, finds visible changes that would shorten it.
  bool offer_changes = false;
  // The share of pixels, from 0 to 1, that such changes may alter to make it fit.
  double allowed_change = 0;
  std::function<void(std::string_view stage, int length)> on_progress = {};
};

enum class Assurance : uint8_t {
  Proved,   // Follows from the rule's precondition.
  Tested,   // Also rests on running both carts.
  Visible,  // Changes the picture.
};

struct Rewrite {
  std::string_view rule;
  std::string_view summary;
  Assurance assurance = Assurance::Proved;
  uint32_t origin = 0;  // An offset into the original code.
  bool whole_cart = false;
  int saving = 0;
};

// A change that shortens the code and alters the picture.
struct Offer {
  std::string before, after;  // P8SCII. `after` is empty if the code is dropped.
  uint32_t origin = 0;
  int saving = 0;
  double changed_share = 0;
  bool applied = false;
  std::string code = {};  // The whole cart with the change, to show it by.
};

// What one sort of code, such as numbers or calls of builtins, counts.
struct Portion {
  std::string_view name;
  int length = 0;
};

// Why the search was held back, if it was. From Overruns on, frames keep their exact cycle costs.
enum class Restraint : uint8_t {
  None,
  Opaque,       // It uses _ENV or metamethods, which hide what code does.
  NearBudget,   // It has few cycles to spare.
  GrowingLoad,  // Nothing bounds the work of its frames, so it has none.
  FrameRate,    // It overloads _draw, and must run at the same rate.
  Flipless,     // It never flips, and must run at about the same speed.
  Overruns,     // Its pictures depend on cycle costs.
  MayOverrun,   // They will, later or from some seed.
  ReadsCycles,  // It asks how busy PICO-8 is.
  Fails,        // It stops with an error.
  Costly,       // It takes too long to run for a full test.
};

// What that means for the result, as a clause. It names the line if there is one.
std::string explain(Restraint restraint, std::optional<int> line);

// Lengths are as the target counts them.
struct Result {
  std::string code;  // P8SCII.
  int length = 0;
  int original_length = 0;
  bool fits = true;
  Restraint restraint = Restraint::None;
  std::optional<uint32_t> restraint_origin;  // Of the code that is the cause.
  std::optional<double> speed_change;        // Of a cart that never flips: 0.1 is a tenth faster.
  std::vector<Span> untested;                // What no trial ran, as offsets into the original.
  int rejected_drafts = 0;  // Results that drew something else, and gave way to more careful ones.
  std::vector<Rewrite> rewrites;  // Their savings add up to the difference in length.
  std::vector<Portion> portions;  // Largest first.
  std::vector<Offer> offers;      // Least visible first.
};

// `code` is P8SCII. Throws CartError if PICO-8 would reject it, and InputError for an unknown
// target. The same arguments give the same result, whatever the number of threads.
Result minify(std::string_view code, const Rom& rom, const Options& options);

}  // namespace tcart::minify
