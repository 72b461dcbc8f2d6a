#pragma once

#include <array>
#include <optional>
#include <vector>

#include "analysis/periods.h"
#include "minify/search.h"
#include "minify/whole/frame_loop.h"
#include "trace/compare.h"
#include "trace/trials.h"

namespace tcart::minify {

// Every picture that a looping cart will ever show. Another cart that is proved to have the same
// period, and shows the same for one period, shows the same for ever.
class WholeTest {
 public:
  // There is none unless the cart can be proved to loop. `work` grows by what it took.
  static std::optional<WholeTest> of(const Facts& facts, const Rom& rom, Visits& work);

  bool passes(const Facts& other, Visits& work);
  runtime::Ticks period() const { return span_.period; }

 private:
  // The state at tick `start` comes back after `period`.
  struct Span {
    runtime::Ticks start = 0, period = 0;
  };
  struct Run {
    trace::Trial trial;
    std::optional<trace::Trace> wanted = {};
  };

  // With the cart's own sprites and map, and with others.
  using Programs = std::array<runtime::Program, 2>;

  WholeTest(Programs programs, Span span, Repeats repeats);
  bool shows_the_same(const Facts& other, const FrameLoop& loop, Visits& work);
  static bool agrees(Run& run, const runtime::Program& first, const runtime::Program& second,
                     Visits& work);

  Programs programs_;
  Span span_;
  Repeats repeats_;
  std::vector<Run> early_, late_;
  Run with_other_data_;
};

}  // namespace tcart::minify
