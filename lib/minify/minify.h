#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/rom.h"

namespace tcart::minify {

inline constexpr int kDefaultEffort = 3;
inline constexpr int kMostEffort = 9;

struct Options {
  std::string target = "x";  // The platform whose count is the cost, as `--target` names it.
  int limit = 0;             // What the code may count. 0 means no limit.
  // 0 only lays out and renames. From 1, each step about doubles the search.
  int effort = kDefaultEffort;
  bool proved_only = false;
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
};

// What one sort of code, such as numbers or calls of builtins, counts.
struct Portion {
  std::string_view name;
  int length = 0;
};

// Why the search was held back, if it was.
enum class Restraint : uint8_t {
  None,
  NearBudget,  // The cart has few cycles to spare.
  CycleBound,  // Its pictures depend on cycle costs, so those are kept.
  Fails,       // It stops with an error.
  Costly,      // It takes too long to run for a full test.
  Opaque,      // It uses _ENV or metamethods, which hide what code does.
};

// Lengths are as the target counts them.
struct Result {
  std::string code;  // P8SCII.
  int length = 0;
  int original_length = 0;
  bool fits = true;
  Restraint restraint = Restraint::None;
  int rejected_drafts = 0;  // Results that drew something else, and gave way to more careful ones.
  std::vector<Rewrite> rewrites;  // Their savings add up to the difference in length.
  std::vector<Portion> portions;  // Largest first.
  std::vector<Offer> offers;      // Least visible first.
};

// `code` is P8SCII. Throws CartError if PICO-8 would reject it, and InputError for an unknown
// target. The same arguments give the same result, whatever the number of threads.
Result minify(std::string_view code, const Rom& rom, const Options& options);

}  // namespace tcart::minify
