#include "loop_options.h"

#include <fmt/core.h>

#include "post/wording.h"
#include "syntax/parser.h"

namespace tcart::cli {
namespace {

using loop::kTicksPerSecond;
using loop::Method;

bool reads_buttons(const Cart& cart) {
  bool reads = false;
  const syntax::Block program = syntax::parse(cart.code);
  syntax::for_each_expr(program, [&](const syntax::Expr& expr) {
    reads |= is_name(expr, "btn") || is_name(expr, "btnp");
  });
  return reads;
}

}  // namespace

void SearchOptions::add_to(std::vector<Option>& options) {
  std::vector<std::string> methods = {"auto"};
  methods.insert(methods.end(), loop::kMethodNames.begin(), loop::kMethodNames.end());
  options.push_back({"--loop", &method,
                     "How the end meets the start; auto takes the first of these that works",
                     "METHOD", methods});
  options.push_back({"--longest",
                     &longest,
                     "Longest loop to look for, in seconds",
                     "S",
                     {},
                     Range{1, double{loop::kLongestSearch} / kTicksPerSecond}});
  options.push_back({"--exhaustive", &exhaustive, "Search in full, however costly the cart is"});
  options.push_back({"--mute", &mute, "Leave out the sound, and loop the pictures alone"});
}

loop::Request SearchOptions::request(loop::Ticks earliest, Progress& progress) const {
  return {
      {.earliest = earliest,
       .longest = ticks_in(longest),
       .exhaustive = exhaustive,
       .on_progress = [&](double share) { progress.update(fmt::format("{:.0f}%", 100 * share)); }},
      loop::method_named(method),
      std::nullopt,
      !mute};
}

void ClipOptions::add_to(std::vector<Option>& options) {
  time.add_to(options);
  search.add_to(options);
}

loop::Request ClipOptions::request(const Subject& subject, Progress& progress) const {
  loop::Request wanted = search.request(ticks_in(time.start), progress);
  wanted.length = time.length(subject);
  return wanted;
}

loop::Loop ClipOptions::choose(const Subject& subject, image::Format format) const {
  Progress progress("Looking for a loop");
  loop::Request wanted = request(subject, progress);
  wanted.with_sound &= has_sound(format);
  try {
    return choose_loop(subject.program, subject.settings, wanted);
  } catch (const CartError&) {
    print_note(
        "The cart failed during the search for a loop. With --seconds it runs no further "
        "than asked.");
    throw;
  }
}

void ClipOptions::explain(const Subject& subject, const loop::Loop& chosen, int fps) const {
  warn_of_ending(chosen);
  if (!time.has_length() && chosen.ending != loop::Ending::Stalled)
    print_note(post::method_text(chosen));
  note_resampling(time.fps.value_or(chosen.fps), fps);
  if (subject.settings.input.empty() && reads_buttons(subject.cart)) {
    print_note(
        "The cart reads buttons, and none were pressed. 'tcart play --record FILE' saves a game "
        "for --input.");
  }
}

void warn_of_ending(const loop::Loop& chosen) {
  if (chosen.method == Method::Marked) return;
  if (chosen.ending == loop::Ending::Stalled) {
    print_warning(
        fmt::format("the cart ran for {:g} s without drawing or calling flip(), so the "
                    "search for a loop stopped; if it starts slowly, give --start",
                    seconds_in(loop::kPatience)));
  } else if (chosen.ending == loop::Ending::Costly) {
    print_warning(fmt::format(
        "the cart is costly to run, so the search for a loop saw only its first {:.3g} s; "
        "--exhaustive searches in full",
        seconds_in(chosen.watched)));
  }
}

}  // namespace tcart::cli
