#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loop/loop.h"
#include "media_options.h"

// Choosing what to show: the length that was asked for, or else the cart's best loop.
namespace tcart::cli {

// --longest and --exhaustive.
struct SearchOptions {
  double longest = double{loop::kUsualLongest} / loop::kTicksPerSecond;
  bool exhaustive = false;

  void add_to(std::vector<Option>& options);
  loop::Search search(loop::Ticks earliest) const;
};

// With progress on a terminal.
loop::Loop search_for_loop(const Subject& subject, loop::Search search);

// "exact loop of 120 frames at 30 fps (4 s), starting at 2 s"
std::string loop_text(const loop::Loop& found);
// "0.3 of an ordinary step"
std::string seam_text(const loop::Loop& found);

struct ClipOptions {
  TimeOptions time;
  SearchOptions search;
  std::string join = "auto";

  void add_to(std::vector<Option>& options);
  // Nothing if a length was given.
  std::optional<loop::Loop> find(const Subject& subject) const;
  loop::Clip clip(const Subject& subject, const std::optional<loop::Loop>& found,
                  image::Format format) const;
  // Says what was found, what to do about a seam that shows, and whether frames were dropped.
  void explain(const Subject& subject, const std::optional<loop::Loop>& found,
               const loop::Clip& chosen) const;
};

// Players show a video's controls or pause when it ends, so a short loop is repeated.
int video_repeats(const loop::Clip& clip, double least_seconds);
inline constexpr double kUsefulVideoSeconds = 6;

}  // namespace tcart::cli
