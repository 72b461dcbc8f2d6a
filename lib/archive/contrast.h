#pragma once

#include <optional>
#include <string>
#include <vector>

#include "archive/difference.h"
#include "minify/compare.h"

// How two carts compare, in terms that a person can act on.
namespace tcart::archive {

struct PictureContrast {
  Moment moment;  // In the second cart's time.
  Frame first;
  Frame second;
};

struct PrintContrast {
  size_t line = 0;                   // From 1.
  std::optional<std::string> first;  // P8SCII. Nothing if that cart printed no such line.
  std::optional<std::string> second;
};

// At most one of the differences is set.
struct Contrast {
  std::string trial;  // The one in which they differ.
  std::optional<PictureContrast> picture;
  std::optional<PrintContrast> print;
  std::optional<Diagnostic> first_error;
  std::optional<Diagnostic> second_error;

  // If they agree only because the start may move: how much later the second cart is.
  std::optional<runtime::Ticks> moved_start;

  runtime::Ticks length = 0;  // Of the first trial.
  bool shortened = false;     // The carts could not afford all of some trial.

  bool same() const { return !picture && !print && !first_error && !second_error; }
};

// Stops at the first trial that tells the carts apart. An error in the first trial is a difference
// even if both carts have it, as nothing after it could be compared. A trial is shortened to what
// each cart can run for `work_per_second` of its length.
Contrast contrast(const runtime::Program& first, const runtime::Program& second,
                  const std::vector<minify::Trial>& trials, bool start_may_move,
                  std::optional<runtime::Work> work_per_second = {});

}  // namespace tcart::archive
