#pragma once

#include <string>
#include <string_view>

#include "platforms/platform.h"

namespace tcart::minify {

// Parts each `@` from a name that the platform would take for an account: an operator by a space,
// and a character in a string by an escape. A string keeps the mentions that `original` has.
std::string without_mentions(std::string code, std::string_view original,
                             platforms::Platform platform);

}  // namespace tcart::minify
