#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "archive/rules.h"
#include "cart/cart.h"

namespace tcart::archive {

// Whether a cart fits its post. Lengths are as the target counts them.
struct Fit {
  std::string_view platform;
  int limit = 0;  // 0 is none.
  int written = 0;
  std::optional<int> minified = {};  // Tried only if the cart is too long as written.

  int length() const { return minified.value_or(written); }
  bool fits() const { return limit == 0 || length() <= limit; }
  std::string text() const;
};

// How far to minify. Only a length that is to be shown needs all that `tcart minify` does.
enum class Minifying : uint8_t { UntilItFits, Fully };

struct Post {
  std::string text;  // UTF-8: the code as written, or minified if that is too long.
  Fit fit;
};

Post post_of(const Cart& cart, const Rules& rules, Minifying minifying);

}  // namespace tcart::archive
