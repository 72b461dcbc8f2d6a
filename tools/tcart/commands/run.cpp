#include <limits>
#include <memory>

#include "base/p8scii.h"
#include "cart_notes.h"
#include "command.h"
#include "console.h"
#include "run_options.h"

namespace tcart::cli::run_command {
namespace {

constexpr double kUsualSeconds = 4;
constexpr double kMostSeconds = 86400;

struct Arguments {
  std::string cart;
  std::optional<double> seconds;
  std::optional<int> frames;
  RunOptions run;
};

Exit run(const Arguments& arguments) {
  if (arguments.seconds && arguments.frames)
    throw InputError("give --seconds or --frames, not both");
  const runtime::Settings settings = arguments.run.settings();
  const Cart cart = load_cart(arguments.cart);
  note_repairs(cart);
  const std::optional<runtime::Program> program = compile_or_report(cart);
  if (!program) return Exit::CartFailed;

  const auto length = arguments.frames ? std::numeric_limits<runtime::Ticks>::max()
                                       : ticks_in(arguments.seconds.value_or(kUsualSeconds));
  int64_t frames_left = int64_t{arguments.frames.value_or(0)} * runtime::kTicksPerSecond;
  const runtime::Observer observer{
      .on_tick =
          [&](const runtime::Tick& tick) {
            frames_left -= tick.fps;  // In sixtieths of a frame.
            const bool done = tick.finished || (arguments.frames && frames_left <= 0);
            return done ? runtime::Flow::Stop : runtime::Flow::Continue;
          },
      .on_print = [](std::string_view line) { print_line(to_utf8(line)); },
      .sees_pictures = false,
      .sees_screen_memory = false};
  return report(cart, runtime::run(*program, settings, length, observer));
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {cart_argument(arguments->cart),
                                 {"--seconds",
                                  &arguments->seconds,
                                  "Cart time to run for (default: 4)",
                                  "S",
                                  {},
                                  Range{0, kMostSeconds}},
                                 {"--frames",
                                  &arguments->frames,
                                  "Frames to run for, at the cart's own rate",
                                  "N",
                                  {},
                                  Range{1, kMostSeconds * runtime::kTicksPerSecond}}};
  arguments->run.add_to(options);
  return {.name = "run",
          .summary = "Run a cart without a window, and show what it prints with printh()",
          .examples = {"tcart run cart.p8 --seconds 10",
                       "echo 'printh(sin(.1))' | tcart run -  # try a line of PICO-8 Lua"},
          .options = std::move(options),
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace tcart::cli::run_command
