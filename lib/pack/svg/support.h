#pragma once

#include <string_view>

namespace tcart::pack::svg {

// False for a value that would change the picture and that the reader cannot follow.
bool is_understood(std::string_view name, std::string_view value);

}  // namespace tcart::pack::svg
