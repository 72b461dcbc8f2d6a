#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "cart/cart.h"
#include "os/background_job.h"
#include "runtime/runtime.h"
#include "terminal/painter.h"

namespace tcart::play {

struct Options {
  runtime::Settings settings;  // With an input script, the keyboard's buttons are not used.
  terminal::Colours colours = terminal::Colours::True;
  bool coloured_text = true;
  bool paused = false;
  bool mute = false;
  std::optional<runtime::Ticks> length = {};  // Without it, play goes on until the user quits.
  // Reports a few words on the cart's length, perhaps several times. It runs in the background.
  std::function<void(const Cart&, const os::BackgroundJob::Report&)> measure = {};
};

// Of the last run, since a restart begins another.
struct Ending {
  std::optional<std::string> error;
  runtime::InputScript played;  // With its end marked.
};

// Plays the cart on the terminal.
// Throws InputError if there is no terminal, or the cart cannot be read at the start.
Ending play(const std::filesystem::path& cart, const Options& options);

}  // namespace tcart::play
