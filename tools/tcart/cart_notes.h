#pragma once

#include "cart/cart.h"

namespace tcart::cli {

// Says what damage from pasting was undone, and warns of `//` used to divide.
void note_repairs(const Cart& cart);

}  // namespace tcart::cli
