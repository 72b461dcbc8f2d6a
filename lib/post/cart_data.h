#pragma once

#include <string>
#include <string_view>

#include "runtime/runtime.h"

// A post carries code alone, so the sprites, map and sounds that a cart uses go into its code.
namespace tcart::post {

// The cart's data, with the rest as in a new cart. A sprite or sound is used if the code names it,
// or if trial runs, with `settings` and with other seeds and buttons, differ without it.
Rom used_data(std::string_view code, const Rom& rom, const runtime::Settings& settings);

// Whether used_data() would keep any of it. This is quicker.
bool needs_data(std::string_view code, const Rom& rom);

// Whether the code does with a new cart's data what the original does with its own. A cart that
// overruns is not compared: any statement in front of it changes where its frames end.
bool runs_alike(std::string_view code, std::string_view original, const Rom& rom,
                const runtime::Settings& settings);

}  // namespace tcart::post
