#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/p8scii.h"

namespace tcart::minify {

// `0b` and `0x` start numbers, so those two letters can cost a space.
inline constexpr std::string_view kLetters = "acdefghijklmnopqrstuvwyz_bx";

// Names from the lightest up. None has a capital, which pasting would change, and none is a
// keyword, a builtin other than t(), or a top-level domain.
class NameSupply {
 public:
  explicit NameSupply(const ByteWeights& weights);

  std::string operator[](size_t index) const;

 private:
  std::vector<std::string> names_;
};

}  // namespace tcart::minify
