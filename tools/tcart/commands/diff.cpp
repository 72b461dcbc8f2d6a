#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <memory>

#include "archive/rules.h"
#include "base/p8scii.h"
#include "command.h"
#include "console.h"
#include "difference_json.h"
#include "force_option.h"
#include "image/png.h"
#include "io/output.h"
#include "io/printable.h"
#include "loop/loop.h"
#include "media_options.h"
#include "minify_options.h"
#include "run_options.h"
#include "trace/contrast.h"
#include "trace/trials.h"

namespace tcart::cli::diff_command {
namespace {

using trace::Contrast;
using Kind = trace::Difference::Kind;

constexpr int kPictureScale = 4;
// The longest loop that tcart finds, after the longest warm-up.
constexpr double kUsualSeconds =
    static_cast<double>(loop::kLongestSearch + loop::kWarmUp) / runtime::kTicksPerSecond;
constexpr runtime::Ticks kShortTicks = 10 * runtime::kTicksPerSecond;
// Unless a length is given, each cart's run may take this for each second of it.
constexpr runtime::Work kWorkPerSecond = std::chrono::milliseconds(4);

struct Options {
  std::string first;
  std::string second;
  std::optional<double> seconds;
  bool exact = false;
  double speed_change = 100 * trace::kUsualSpeedChange;
  std::optional<std::string> output;
  bool json = false;
  bool force = false;
  RunOptions run;
};

std::vector<trace::Trial> trials_for(const Options& options) {
  const runtime::Ticks length = runtime::ticks_in(options.seconds.value_or(kUsualSeconds));
  if (options.run.seed || options.run.input) {
    return {{"in the run that you gave", options.run.settings(), length}};
  }
  std::vector<trace::Trial> trials = trace::standard_trials(length);
  for (trace::Trial& trial : trials) trial.settings = options.run.settings(trial.settings);
  return trials;
}

std::string in_quotes(const std::optional<trace::Event>& event) {
  return event ? fmt::format("\"{}\"", io::printable_line(to_utf8(event->text))) : "nothing";
}

void print_agreement(const Contrast& contrast, double seconds, size_t trials) {
  print_line(fmt::format("The carts draw the same for {:.4g} s{}.", seconds,
                         trials > 1 ? ", and with other seeds, screens, buttons and clocks" : ""));
  if (!contrast.moved_start) return;
  const runtime::Ticks shift = *contrast.moved_start;
  const std::string how = shift == 0 ? "they agree after the first 4/60 s"
                                     : fmt::format("the second runs {}/60 s {}", std::abs(shift),
                                                   shift > 0 ? "later" : "sooner");
  print_line(fmt::format("Only the start differs: {}. --exact forbids that.", how));
}

void print_difference(const Contrast& contrast) {
  const std::string when = fmt::format("{}, {}", contrast.moment.text(), contrast.trial);
  if (const auto& pictures = contrast.pictures) {
    print_line(fmt::format("The carts differ in {}.\n{}", when,
                           image::compare_pixels(pictures->first, pictures->second).text()));
  } else if (const auto& events = contrast.events) {
    const bool printed = events->kind() == trace::Event::Kind::Printed;
    const bool mistimed = in_quotes(events->first) == in_quotes(events->second);
    print_line(fmt::format("The carts differ in {} {}, {}.\nexpected {}, got {}",
                           printed ? "printed line" : "system call", events->number, contrast.trial,
                           in_quotes(events->first),
                           mistimed ? "it at another time" : in_quotes(events->second)));
  } else if (contrast.difference == Kind::Sound) {
    print_line(fmt::format("The carts sound different in {}.", when));
  } else if (contrast.difference == Kind::Saved) {
    print_line(fmt::format("The carts save different data in {}.", when));
  } else {
    const bool both = contrast.first_error && contrast.second_error;
    print_line(fmt::format("{}, {}.", both ? "Both carts crash" : "Only one cart crashes",
                           contrast.trial));
  }
}

Json contrast_json(const Contrast& contrast, bool same, const Cart& first, const Cart& second) {
  const auto text = [](const auto& event) { return event ? Json(to_utf8(event->text)) : Json(); };
  Json json = {{"same", same}};
  if (contrast.speed_change) json["speed_change"] = *contrast.speed_change;
  if (!contrast.trial.empty()) json["trial"] = contrast.trial;
  if (contrast.moved_start) json["moved_start_ticks"] = *contrast.moved_start;
  if (const auto& pictures = contrast.pictures) {
    json["pixels"] = to_json(contrast.moment);
    json["pixels"].update(to_json(image::compare_pixels(pictures->first, pictures->second)));
  }
  if (const auto& events = contrast.events) {
    const bool printed = events->kind() == trace::Event::Kind::Printed;
    json[printed ? "printed" : "system_call"] = {{printed ? "line" : "number", events->number},
                                                 {"expected", text(events->first)},
                                                 {"actual", text(events->second)}};
  }
  if (contrast.difference == Kind::Sound) json["sound"] = to_json(contrast.moment);
  if (contrast.difference == Kind::Saved) json["saved_data"] = to_json(contrast.moment);
  if (contrast.first_error) json["errors"].push_back(describe(first, *contrast.first_error));
  if (contrast.second_error) json["errors"].push_back(describe(second, *contrast.second_error));
  return json;
}

io::Output picture_file(const Options& options) {
  if (options.output == "-") throw InputError("--output needs a file: the verdict is printed");
  return {options.output.value_or(""), io::FileKind::Png, options.force};
}

Contrast compare_carts(const Cart& first, const Cart& second,
                       const std::vector<trace::Trial>& trials, const Options& options) {
  Contrast unparsed;
  unparsed.difference = Kind::Error;
  const auto compile = [](const Cart& cart, std::optional<Diagnostic>& error) {
    try {
      return std::optional(runtime::Program(cart.code, cart.rom));
    } catch (const CartError& failure) {
      error = failure.diagnostic();
      return std::optional<runtime::Program>();
    }
  };
  const auto a = compile(first, unparsed.first_error);
  const auto b = compile(second, unparsed.second_error);
  if (!a || !b) return unparsed;
  const auto work = options.seconds ? std::nullopt : std::optional(kWorkPerSecond);
  Contrast plain = trace::contrast(*a, *b, trials, !options.exact, work);
  if (options.exact || !plain.difference || plain.difference == Kind::Error) return plain;
  const auto clock = trace::TurnClock::of(first.code, first.rom);
  if (!clock || !trace::TurnClock::of(second.code, second.rom)) return plain;
  Contrast by_turns =
      trace::contrast(clock->drive(first.code, first.rom), clock->drive(second.code, second.rom),
                      trials, true, work, &*clock);
  // An error's place would be in the driven code, which the user has never seen.
  return by_turns.difference == Kind::Error ? plain : by_turns;
}

Exit diff(const Options& options) {
  if (options.first == "-" && options.second == "-") {
    throw InputError("only one of the carts can come from standard input");
  }
  const Cart first = load_cart(options.first);
  const Cart second = load_cart(options.second);
  const std::vector<trace::Trial> trials = trials_for(options);
  if (options.output) io::check(picture_file(options));
  const Contrast contrast = compare_carts(first, second, trials, options);
  if (contrast.shortened && !contrast.difference && contrast.length < kShortTicks) {
    print_warning(
        "the carts are costly to run, so the comparison is short; --seconds lengthens it");
  }

  const bool keeps_speed =
      std::abs(contrast.speed_change.value_or(0)) <= options.speed_change / 100;
  const bool same = !contrast.difference && keeps_speed;
  if (options.json) {
    print_json(contrast_json(contrast, same, first, second));
  } else if (contrast.speed_change && !contrast.difference) {
    print_line(fmt::format(
        "The carts never flip, and each turn of their loops does the same. The second runs {}{}.",
        trace::speed_text(*contrast.speed_change),
        keeps_speed ? "" : ", which is more than --speed-change allows"));
  } else if (!contrast.difference) {
    print_agreement(contrast, seconds_in(contrast.length), trials.size());
  } else {
    if (!contrast.trial.empty()) print_difference(contrast);
    if (contrast.first_error) print_diagnostic(describe(first, *contrast.first_error));
    if (contrast.second_error) print_diagnostic(describe(second, *contrast.second_error));
  }
  if (options.output && contrast.pictures) {
    const auto picture = image::side_by_side(contrast.pictures->first, contrast.pictures->second);
    io::write_file(picture_file(options), image::encode_png(picture, kPictureScale));
  } else if (options.output) {
    print_note(fmt::format("No picture differs, so {} was not written.", *options.output));
  }
  return same ? Exit::Success : Exit::CartFailed;
}

}  // namespace

Command define() {
  auto options = std::make_shared<Options>();
  Command command{
      "diff",
      "Say whether two carts draw the same, or show where they part",
      {"tcart minify orbit.lua | tcart diff orbit.lua -  # check a minified cart",
       "tcart diff old.p8 new.p8 --exact -o difference.png  # see the first frame that differs"},
      {{"a", &options->first, "The cart that is taken to be right", "A", {}, {}, true},
       {"b", &options->second, "The cart to compare with it", "B", {}, {}, true},
       {"--seconds",
        &options->seconds,
        "How long to compare them for (default 150, or less if they are costly)",
        "S",
        {},
        Range{archive::kMinSeconds, archive::kMaxSeconds}},
       {"--exact", &options->exact, "Let neither the start nor the speed change, as minifying may"},
       speed_change_option(options->speed_change),
       {"-o,--output", &options->output, "Write the first frames that differ as a PNG", "FILE"},
       force_option(options->force),
       {"--json", &options->json, "Print the result as JSON"}},
      [options] { return diff(*options); }};
  options->run.add_to(command.options);
  return command;
}

}  // namespace tcart::cli::diff_command
