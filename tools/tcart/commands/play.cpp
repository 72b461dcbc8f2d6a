#include <fmt/core.h>

#include <memory>

#include "command.h"
#include "console.h"
#include "force_option.h"
#include "io/output.h"
#include "minify/minify.h"
#include "platforms/platform.h"
#include "play/player.h"
#include "run_options.h"

namespace tcart::cli::play_command {
namespace {

struct Arguments {
  std::string cart;
  std::string target = "x";
  bool paused = false;
  bool mute = false;
  std::optional<double> seconds;
  std::optional<std::string> colours;
  std::optional<std::string> record;
  bool force = false;
  RunOptions run;
};

terminal::Colours colours_of(const Arguments& args) {
  const bool indexed =
      args.colours ? *args.colours == "256" : environment("TERM_PROGRAM") == "Apple_Terminal";
  return indexed ? terminal::Colours::Indexed : terminal::Colours::True;
}

// The figure falls as the search goes on, and loses its dots when the search is over.
void measure(const Cart& cart, const std::string& target, const os::BackgroundJob::Report& report) {
  const int limit = platforms::facts_of(platforms::platform_named(target)).text_limit;
  const auto show = [&](int length, std::string_view ending) {
    report(fmt::format("minified {}/{}{}", length, limit, ending));
  };
  const minify::Options options = {
      .target = target, .on_progress = [&](std::string_view, int length) { show(length, "..."); }};
  try {
    const int length = minify::minify(cart.code, cart.rom, options).length;
    show(length, length > limit ? " (too long)" : "");
  } catch (const CartError&) {
    report("");  // The player shows the error.
  }
}

std::string why_not_a_script(std::string_view text) {
  try {
    runtime::parse_input_script(text, "");
    return {};
  } catch (const InputError&) {
    return "it is not an input script";
  }
}

Exit run(const Arguments& args) {
  const io::Output script = {.path = args.record.value_or("-"),
                             .kind = io::FileKind::Text,
                             .force = args.force,
                             .loss = why_not_a_script};
  if (args.record && args.run.input) throw InputError("give --record or --input, not both");
  if (args.record) io::check(script);
  play::Options options = {
      .settings = args.run.settings(),
      .colours = colours_of(args),
      .coloured_text = environment("NO_COLOR").empty(),
      .paused = args.paused,
      .mute = args.mute,
      .measure = [&](const Cart& cart, const auto& report) { measure(cart, args.target, report); }};
  if (args.seconds) options.length = ticks_in(*args.seconds);
  const auto [error, played] = play::play(args.cart, options);
  if (args.record) {
    io::write_file(script, input_script_text(played));
    print_note(fmt::format("Saved the game in {0}. To render it, give --input {0}.", *args.record));
  }
  if (error) print_diagnostic(*error);
  return error ? Exit::CartFailed : Exit::Success;
}

}  // namespace

Command define() {
  const auto args = std::make_shared<Arguments>();
  std::vector<Option> options = {
      cart_argument(args->cart),
      {"--target", &args->target, "The platform for which the minified length is shown", "NAME",
       platforms::platform_names()},
      {"--paused", &args->paused, "Start paused on the first frame"},
      {"--mute", &args->mute, "Play no sound, which otherwise goes to ffplay"},
      {"--record", &args->record, "Save the buttons and mouse as a script for --input", "FILE"},
      force_option(args->force),
      {"--seconds", &args->seconds, "Quit after this much cart time", "S", {}, Range{0, 86400}},
      {"--colours,--colors",
       &args->colours,
       "What the terminal can show",
       "KIND",
       {"true", "256"}}};
  args->run.add_to(options);
  return {"play",
          "Play a cart in the terminal, and reload it whenever it is saved",
          {"tcart play tunnel.lua  # space pauses, . steps, r restarts, q quits",
           "tcart play tunnel.lua --paused --target bluesky"},
          std::move(options),
          [args] { return run(*args); }};
}

}  // namespace tcart::cli::play_command
