#pragma once

#include "loop/loop.h"

namespace tcart::loop {

// The loop, moved and lengthened by whole rounds so that its sound comes round with its pictures,
// as nearly as the search's longest loop allows. Sound that does not repeat is played to its end.
// The loop of a silent cart stays as it is, and so does one that was marked or plainly cut.
Loop fit_to_tune(const runtime::Program& program, const runtime::Settings& settings,
                 const Search& search, Loop loop);

}  // namespace tcart::loop
