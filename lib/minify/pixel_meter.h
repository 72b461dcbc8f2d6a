#pragma once

#include <map>
#include <vector>

#include "trace/compare.h"
#include "trace/trials.h"

namespace tcart::minify {

// Measures the share of pixels, from 0 to 1, in which other carts differ from one.
class PixelMeter {
 public:
  explicit PixelMeter(const runtime::Program& first);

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
    runtime::Ticks stride;                   // Between the ticks that are compared.
    std::map<runtime::Ticks, Frame> frames;  // Those, and their neighbours.
    runtime::Work work = {};
  };

  static Film film(const runtime::Program& program, trace::Trial trial);
  static double share_in(const Film& film, const runtime::Program& second);

  Film glance_;
  std::vector<Film> films_;
};

}  // namespace tcart::minify
