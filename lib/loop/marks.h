#pragma once

#include <optional>

#include "loop/loop.h"

// A cart can choose its own GIF, with extcmd("rec") or extcmd("rec_frames") and then "video".
namespace tcart::loop {

// The first recording that the cart saves, of those that start no sooner than the search does.
std::optional<Loop> marked_loop(const runtime::Program& program, const runtime::Settings& settings,
                                const Search& search);

// A game from the search's start to where its input script ends, if that is marked.
std::optional<Loop> played_loop(const runtime::Program& program, const runtime::Settings& settings,
                                const Search& search);

}  // namespace tcart::loop
