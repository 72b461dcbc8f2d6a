#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/runtime.h"

namespace tcart::loop {

using runtime::kTicksPerSecond;
using runtime::Ticks;

// How well the cart loops by itself.
enum class Kind {
  Exact,  // The pictures repeat, and go on repeating.
  Near,   // The seam is no more visible than an ordinary step of the animation.
  None,   // The best cut, whose seam shows.
};

std::string_view name_of(Kind kind);

// How a loop is made. They are tried in this order, and the last two only when asked for.
enum class Method {
  Marked,    // The cart, or a recording of play, says which frames to show.
  Exact,     // As in Kind.
  Near,      // Likewise, or from one of the cart's own changes of scene to another.
  Replay,    // A stretch is run again over what it left, until its pictures repeat.
  Once,      // The cart ends on a still. It is played through, and its end is held.
  Dissolve,  // What follows the best cut fades out over its start.
  PingPong,  // Forwards, then backwards.
  Cut,       // The end jumps back to the start.
};
inline constexpr std::array<std::string_view, 8> kMethodNames = {
    "marked", "exact", "near", "replay", "once", "dissolve", "pingpong", "cut"};

constexpr std::string_view name_of(Method method) {
  return kMethodNames[static_cast<size_t>(method)];
}
std::optional<Method> method_named(std::string_view name);

// Pictures, at the cart's rate, that a plain run of it does not show at their time.
using Footage = std::shared_ptr<const std::vector<Frame>>;
inline constexpr int kMostHeldFrames = 7200;

// How a search came to its end.
enum class Ending {
  Complete,
  Stalled,  // The cart was busy for kPatience with nothing on the screen.
  Costly,   // The work ran out. The kind is Near or None, from what had been seen.
};

struct Loop {
  Kind kind = Kind::None;
  Ticks start = 0;
  Ticks length = 0;
  int fps = 30;  // The cart's own rate: 30 or 60.
  // How visible the seam is: 0 is not at all, and 1 is as much as an ordinary step.
  double seam = 0;
  Method method = Method::Cut;
  Footage footage = {};
  Ending ending = Ending::Complete;
  Ticks watched = 0;        // How long the search ran the cart,
  runtime::Work work = {};  // and what that took.

  int frames() const { return length * fps / kTicksPerSecond; }
};

inline constexpr Ticks kUsualLongest = 32 * kTicksPerSecond;
inline constexpr Ticks kLongestSearch = 120 * kTicksPerSecond;
// Even the longest loop may start this late, after trails and the like have settled.
inline constexpr Ticks kWarmUp = 30 * kTicksPerSecond;
// An exact loop is seen to hold for this long, and for this many periods.
inline constexpr Ticks kHoldTime = 120 * kTicksPerSecond;
inline constexpr int kHoldPeriods = 4;
inline constexpr Ticks kPatience = 8 * kTicksPerSecond;
// What a search may spend on each second of the cart in which it looks for a first round. It may
// spend as much again to see a loop hold.
inline constexpr runtime::Work kWorkPerSecond = std::chrono::milliseconds(17);

struct Search {
  Ticks earliest = 0;             // The loop starts no sooner.
  Ticks longest = kUsualLongest;  // At most kLongestSearch.
  bool exact_only = false;        // Gives up sooner: the kind is Exact or None.
  bool exhaustive = false;        // Has no limit on its work.
  std::function<void(double share_done)> on_progress = {};

  // A loop's first round ends within this many ticks of the earliest.
  Ticks window() const;
  // For the run up to the end of the window.
  runtime::Work most_work() const;
};

// The cart's own best loop or cut. For one to show, see choice.h. Throws CartError if the cart
// fails.
Loop find_loop(const runtime::Program& program, const runtime::Settings& settings,
               const Search& search = {});

}  // namespace tcart::loop
