#pragma once

#include <deque>
#include <optional>

#include "loop/loop.h"
#include "loop/seam.h"

namespace tcart::loop {

// What one long run of a cart showed. Every way of making a loop starts from this.
struct Survey {
  Loop loop;  // The cart's own best loop or cut.
  Reel reel;  // From the search's earliest tick. It is empty if only an exact loop was wanted.
  std::optional<Ticks> still_from = {};  // When the picture stops changing, if it does.
  bool starts_recording = false;         // It calls extcmd("rec") or extcmd("rec_frames").
  bool draws_random_numbers = false;     // New ones, after its first second.
  bool flips = false;                    // Most of its frames end before their cycles do.
  std::optional<Diagnostic> error = {};  // With this, only `starts_recording` holds.

  std::deque<Signature> signatures = {};  // What the reel points to.
};

Survey survey(const runtime::Program& program, const runtime::Settings& settings,
              const Search& search);

}  // namespace tcart::loop
