#pragma once

#include <cstdint>
#include <vector>

#include "loop/clip.h"

namespace tcart::loop {

using Samples = std::vector<int16_t>;

enum class Seam {
  Smooth,  // The end fades into what came before the start, so that it repeats without a click.
  Raw,
};

// How many samples last as long as the clip's pictures.
size_t sample_count(const Clip& clip);

// What is heard during the clip's pictures, `repeats` times over, or nothing if all is silent.
// Throws as play() does.
Samples soundtrack(const runtime::Program& program, const runtime::Settings& settings,
                   const Clip& clip, int repeats = 1, Seam seam = Seam::Smooth);

}  // namespace tcart::loop
