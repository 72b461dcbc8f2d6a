#pragma once

#include <string>
#include <string_view>

#include "cart/cart.h"

namespace tcart {

// What `old` has that `replacement` does not, such as "sprites and sound". Empty if nothing.
std::string lost_data(const Rom& old, const Rom& replacement);

}  // namespace tcart
