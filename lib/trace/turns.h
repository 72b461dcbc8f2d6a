#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "trace/trace.h"

// A cart that never flips is shown wherever a frame's cycles run out, so no two spellings of it
// show the same pictures. They are compared by a clock that the turns of their loops drive.
namespace tcart::trace {

// How much faster or slower such a cart may get, as a share of its speed.
inline constexpr double kUsualSpeedChange = 0.1;

// Such as "4% faster".
std::string speed_text(double change);

class TurnClock {
 public:
  // There is none unless the cart never flips, and takes more than a frame. Throws CartError if
  // PICO-8 would reject it.
  static std::optional<TurnClock> of(std::string_view code, const Rom& rom, int most_turns = 9999);

  // The cart, made to flip after as many turns of its goto, while and repeat loops as the first
  // cart gets through in a frame. Throws CartError likewise.
  runtime::Program drive(std::string_view code, const Rom& rom) const;
  // Only those flips then end a frame.
  static Trial suited(Trial trial);

  // How much faster the second of two driven runs would go on PICO-8: -0.5 is half as fast. It is
  // the largest such change up to any tick.
  double speed_change(const Trace& first, const Trace& second) const;

 private:
  explicit TurnClock(int turns) : turns_(turns) {}

  int turns_;
  double own_load_ = 0;  // The share of a frame that counting its turns takes.
};

}  // namespace tcart::trace
