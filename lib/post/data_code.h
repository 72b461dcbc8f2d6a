#pragma once

#include <string>

#include "base/p8scii.h"
#include "base/rom.h"

namespace tcart::post {

// Printing is the shortest way to write a run of bytes, but it moves the text cursor.
enum class Printing : bool { Avoided, Allowed };

// The lightest statements found that turn a new cart's data into `rom`, each on its own line.
std::string code_for_data(const Rom& rom, const ByteWeights& weights, Printing printing);

}  // namespace tcart::post
