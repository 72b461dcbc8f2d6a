#pragma once

#include <optional>
#include <string_view>

#include "archive/result.h"
#include "golden/golden.h"

// A golden file of a black screen would pass whatever became of the cart.
namespace tcart::verify {

bool draws_nothing(const golden::Tracks& tracks);
bool does_nothing(const golden::Tracks& tracks);

// Whether it is a library or an empty template: it has functions, but runs none of them.
bool only_defines(const Cart& cart);

// A cart that only prints or sounds is let off, unless it seems to have meant to draw.
std::optional<archive::Problem> blank_problem(const Cart& cart, const golden::Tracks& tracks);

}  // namespace tcart::verify
