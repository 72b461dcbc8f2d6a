#pragma once

#include <functional>
#include <string>
#include <vector>

#include "console.h"
#include "loop/choice.h"
#include "media_options.h"

// Choosing what to show: the length that was asked for, or else the cart's best loop.
namespace tcart::cli {

// --loop, --longest, --exhaustive and --mute.
struct SearchOptions {
  std::string method = "auto";
  double longest = double{loop::kUsualLongest} / loop::kTicksPerSecond;
  bool exhaustive = false;
  bool mute = false;

  void add_to(std::vector<Option>& options);
  // The search reports to `progress`, which must outlive the request.
  loop::Request request(loop::Ticks earliest, Progress& progress) const;
};

struct ClipOptions {
  TimeOptions time;
  SearchOptions search;

  void add_to(std::vector<Option>& options);
  loop::Request request(const Subject& subject, Progress& progress) const;
  loop::Loop choose(const Subject& subject, image::Format format) const;
  // Says how the loop was made, what stood in the way, and whether frames were dropped.
  void explain(const Subject& subject, const loop::Loop& chosen, int fps) const;
};

// Says so if the search was cut short.
void warn_of_ending(const loop::Loop& chosen);

}  // namespace tcart::cli
