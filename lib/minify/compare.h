#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/runtime.h"

// Whether two carts draw and print the same.
namespace tcart::minify {

// One set of circumstances to run a cart in.
struct Trial {
  std::string name;  // Completes "the carts differ ...", such as "from seed 7 on a dirty screen".
  runtime::Settings settings;
  runtime::Ticks length = 0;
  runtime::Work most_work = runtime::Work::max();  // A run that takes more is cut short.
};

// The first is a plain start that runs for `length`. The others are shorter, and vary the seed,
// the starting screen, the controls and the clock.
std::vector<Trial> standard_trials(runtime::Ticks length);

// How far apart two carts may start and still count as the same.
struct Tolerance {
  runtime::Ticks shift = 0;    // One may run this much ahead of the other.
  runtime::Ticks lead_in = 0;  // Pictures before this tick are not compared.
};

// Two frames at 30 fps, which is what a change of main loop can cost.
inline constexpr Tolerance kMovedStart{.shift = 4, .lead_in = 4};

// Nearest first, so that the smallest shift that fits is the one reported.
std::vector<runtime::Ticks> shifts_within(Tolerance tolerance);

// What a cart did in a trial.
struct Recording {
  std::vector<uint64_t> pictures;  // A digest for each tick.
  std::vector<std::string> printed;
  std::optional<Diagnostic> error;
  int fps = 30;
  bool finished = false;
  std::vector<float> load;  // For each tick, the share of its budget that the last frame cost.
  // Whether the cycles ran out in some frame, once the cart had first kept its pace.
  bool overruns = false;
  runtime::Work work = {};
};

Recording record(const runtime::Program& program, const Trial& trial);

// The share of its budget that the heaviest frame took, leaving the set-up aside.
double peak_load(const Recording& recording);
// Whether the second run has room in every frame, or else is no closer to overrunning than the
// first.
bool keeps_pace(const Recording& first, const Recording& second);

struct Difference {
  enum class Kind { Picture, Printed, Error };  // Error: only one of them stops with an error.

  Kind kind = Kind::Picture;
  runtime::Ticks tick = 0;  // Of the second cart.
  size_t line = 0;          // For Printed: the index of the first line that differs.
};

struct Comparison {
  std::optional<Difference> difference;
  runtime::Ticks shift = 0;  // How much later the second cart shows each picture.
  Recording second;          // Up to the first difference.
};

// Runs `second` in the trial that `first` was recorded in, stopping at the first difference.
Comparison compare(const Recording& first, const runtime::Program& second, const Trial& trial,
                   Tolerance tolerance = {});

}  // namespace tcart::minify
