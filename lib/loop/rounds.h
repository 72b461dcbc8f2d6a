#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "loop/loop.h"

namespace tcart::loop {

// It begins once the picture at `start` has been shown.
struct Stretch {
  Ticks start = 0;
  Ticks length = 0;
};

using Memory = std::vector<uint8_t>;

struct Round {
  std::vector<Frame> frames;
  Memory memory;  // As it was left.
};

// Runs a stretch of a cart's time again, in two ways that share one limit on work.
class Rounds {
 public:
  Rounds(const runtime::Program& program, const runtime::Settings& settings, int fps,
         runtime::Work most_work);

  bool has_work_left() const { return work_left_.count() > 0; }

  // Runs from power-on, and begins the stretch with the screen and other data of `left`, if given.
  // Gives nothing if the cart fails or the work runs out.
  std::optional<Round> over(Stretch stretch, const Memory* left);

  // In one run, setting back only the clock and the random numbers, while `on_round` gives true.
  void in_a_row(Stretch stretch, int most_rounds,
                const std::function<bool(const std::vector<Frame>&)>& on_round);

 private:
  void run(Ticks length, runtime::Observer observer);

  const runtime::Program& program_;
  runtime::Settings settings_;
  Ticks step_;
  runtime::Work work_left_;
};

}  // namespace tcart::loop
