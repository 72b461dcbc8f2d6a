#pragma once

#include <optional>
#include <stdexcept>

#include "loop/loop.h"

// Choosing what to show of a cart, so that it repeats without a jump.
namespace tcart::loop {

// A cart that ends on a still stays on it for this long.
inline constexpr Ticks kFinalHold = 2 * kTicksPerSecond;

struct Request {
  Search search = {};
  std::optional<Method> method = {};  // Without it, the first of Method that works.
  std::optional<Ticks> length = {};   // This much from search.earliest, by default as a plain cut.
  bool with_sound = false;            // The loop will be heard, so its tune should come round too.
};

// The method that was asked for does not work for this cart. The message says why.
class NoSuchLoop : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Throws NoSuchLoop, CartError if the cart fails, and InputError if a length is given with a
// method that finds its own. The same arguments always give the same loop.
Loop choose_loop(const runtime::Program& program, const runtime::Settings& settings,
                 const Request& request = {});

}  // namespace tcart::loop
