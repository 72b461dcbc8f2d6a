#include "loop_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "console.h"

namespace tcart::cli {
namespace {

using loop::kTicksPerSecond;

void note_loop(const loop::Loop& found, const std::string& join) {
  if (found.ending == loop::Ending::Stalled) return;
  if (found.kind == loop::Kind::Exact && found.frames() == 1) {
    print_note(
        fmt::format("The picture is still from {:g} s on. To show what comes before, give "
                    "--seconds.",
                    seconds_in(found.start)));
  } else if (found.kind == loop::Kind::Exact) {
    print_note(fmt::format("Found an {}.", loop_text(found)));
  } else if (found.kind == loop::Kind::Near) {
    print_note(fmt::format("There is no exact loop, but a {}. Its seam is {}.", loop_text(found),
                           seam_text(found)));
  } else if (join != "auto") {
    print_note(
        fmt::format("There is no loop, so this is the {}, joined by {}.", loop_text(found), join));
  } else {
    print_note(
        fmt::format("There is no loop, so this is the {}.\nThe seam shows: it is {}. Hide it "
                    "with --loop dissolve or --loop pingpong, or try 'tcart loop --fix'.",
                    loop_text(found), seam_text(found)));
  }
}

}  // namespace

void SearchOptions::add_to(std::vector<Option>& options) {
  options.push_back({"--longest",
                     &longest,
                     "Longest loop to look for, in seconds",
                     "S",
                     {},
                     Range{1, double{loop::kLongestSearch} / kTicksPerSecond}});
  options.push_back({"--exhaustive", &exhaustive, "Search in full, however costly the cart is"});
}

loop::Search SearchOptions::search(loop::Ticks earliest) const {
  return {.earliest = earliest, .longest = ticks_in(longest), .exhaustive = exhaustive};
}

loop::Loop search_for_loop(const Subject& subject, loop::Search search) {
  Progress progress("Looking for a loop");
  search.on_progress = [&](double share) { progress.update(fmt::format("{:.0f}%", 100 * share)); };
  const loop::Loop found = loop::find_loop(subject.program, subject.settings, search);
  if (found.ending == loop::Ending::Stalled) {
    print_warning(
        fmt::format("the cart ran for {:g} s without drawing or calling flip(), so the "
                    "search for a loop stopped; if it starts slowly, give --start",
                    seconds_in(loop::kPatience)));
  } else if (found.ending == loop::Ending::Costly) {
    print_warning(fmt::format(
        "the cart is costly to run, so the search for a loop saw only its first {:.3g} s; "
        "--exhaustive searches in full",
        seconds_in(found.watched)));
  }
  return found;
}

std::string loop_text(const loop::Loop& found) {
  const std::string kind = found.kind == loop::Kind::None
                               ? "best cut"
                               : fmt::format("{} loop", loop::name_of(found.kind));
  const std::string start =
      found.start == 0 ? "the start" : fmt::format("{:g} s", seconds_in(found.start));
  return fmt::format("{} of {}, from {}", kind, length_text(found.frames(), found.fps), start);
}

std::string seam_text(const loop::Loop& found) {
  if (found.kind == loop::Kind::Exact || found.ending == loop::Ending::Stalled) return "none";
  if (found.kind == loop::Kind::Near) return fmt::format("{:.2f} of an ordinary step", found.seam);
  return fmt::format("{:.1f} times an ordinary step", found.seam);
}

void ClipOptions::add_to(std::vector<Option>& options) {
  time.add_to(options);
  options.push_back({"--loop",
                     &join,
                     "How the end meets the start: a plain cut, a dithered blend, or by playing "
                     "backwards",
                     "HOW",
                     {"auto", "dissolve", "pingpong"}});
  search.add_to(options);
}

std::optional<loop::Loop> ClipOptions::find(const Subject& subject) const {
  if (time.has_length()) return std::nullopt;
  try {
    return search_for_loop(subject, search.search(ticks_in(time.start)));
  } catch (const CartError&) {
    print_note(
        "The cart failed during the search for a loop. With --seconds it runs no further "
        "than asked.");
    throw;
  }
}

loop::Clip ClipOptions::clip(const Subject& subject, const std::optional<loop::Loop>& found,
                             image::Format format) const {
  loop::Clip chosen = found
                          ? loop::clip_of(*found, time.rate(time.fps.value_or(found->fps), format))
                          : time.clip(subject, format);
  if (join == "dissolve") chosen.join = loop::Join::Dissolve;
  if (join == "pingpong") chosen.join = loop::Join::PingPong;
  return chosen;
}

void ClipOptions::explain(const Subject& subject, const std::optional<loop::Loop>& found,
                          const loop::Clip& chosen) const {
  if (found) note_loop(*found, join);
  note_resampling(found ? time.fps.value_or(found->fps) : time.wanted_rate(subject), chosen);
}

int video_repeats(const loop::Clip& clip, double least_seconds) {
  return std::max(1, static_cast<int>(std::ceil(least_seconds * clip.fps / clip.pictures())));
}

}  // namespace tcart::cli
