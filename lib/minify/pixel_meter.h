#pragma once

#include <map>
#include <vector>

#include "minify/examiner.h"

namespace tcart::minify {

// Measures how much of what a cart draws other carts change, from 0 to 1. That is the larger of two
// shares: of the pixels that are not background, and of those that move. Another sound counts as 1.
class PixelMeter {
 public:
  explicit PixelMeter(const Examiner& examiner);

  // Over the first second or two.
  double share_at_a_glance(const runtime::Program& second) const;
  // The most in any of the standard trials, of which the longest is up to a minute.
  double changed_share(const runtime::Program& second) const;
  // How many of each can be had without a long wait.
  size_t affordable_glances() const;
  size_t affordable_shares() const;

 private:
  struct Film {
    trace::Trial trial;
    runtime::Ticks stride = 1;                    // Between the ticks that are compared.
    std::map<runtime::Ticks, Frame> frames = {};  // Those, and their neighbours.
    Frame still = {};                             // The commonest colour of each pixel.
    uint8_t background = 0;                       // The commonest of all.
    std::vector<trace::Digest> sounds = {};       // Without the silences.
    runtime::Work work = {};
  };

  static Film film(const runtime::Program& program, trace::Trial trial);
  static double share_in(const Film& film, const runtime::Program& second);

  Film glance_;
  std::vector<Film> films_;
};

}  // namespace tcart::minify
