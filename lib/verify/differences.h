#pragma once

#include "archive/result.h"
#include "golden/golden.h"

namespace tcart::verify {

// What a cart did just now.
struct Run {
  const runtime::Program& program;
  const runtime::Settings& settings;
  golden::Tracks tracks;
  int fps = 30;
};

// Adds a problem for each track that departs from the golden file, saying where and how.
void explain_differences(const golden::Golden& expected, const Run& run, archive::Result& result);

}  // namespace tcart::verify
