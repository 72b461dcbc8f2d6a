#pragma once

#include <optional>
#include <string>
#include <vector>

#include "trace/compare.h"
#include "trace/turns.h"

// How two carts compare, in terms that a person can act on.
namespace tcart::trace {

struct PictureContrast {
  Frame first;
  Frame second;
};

struct EventContrast {
  size_t number = 0;           // From 1, among the events of its kind.
  std::optional<Event> first;  // Nothing if that cart has no more events.
  std::optional<Event> second;

  Event::Kind kind() const { return first ? first->kind : second->kind; }
};

struct Contrast {
  std::optional<Difference::Kind> difference;
  std::string trial;  // The one in which they differ.
  Moment moment;      // In the second cart's time.
  // Each is set for its kind of difference.
  std::optional<PictureContrast> pictures;
  std::optional<EventContrast> events;
  std::optional<Diagnostic> first_error;
  std::optional<Diagnostic> second_error;

  // If they agree only because the start may move: how much later the second cart is.
  std::optional<Ticks> moved_start;

  // If they were compared by their turns: how much faster the second cart is.
  std::optional<double> speed_change;
  Ticks length = 0;        // Of the first trial.
  bool shortened = false;  // The carts could not afford all of some trial.
};

// Stops at the first trial that tells the carts apart. An error in the first trial is a difference
// even if both carts have it, as nothing after it could be compared. A trial is shortened to what
// each cart can run for `work_per_second` of its length. With a clock, both carts must be driven by
// it.
Contrast contrast(const runtime::Program& first, const runtime::Program& second,
                  const std::vector<Trial>& trials, bool start_may_move,
                  std::optional<runtime::Work> work_per_second = {},
                  const TurnClock* clock = nullptr);

}  // namespace tcart::trace
