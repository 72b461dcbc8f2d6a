#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cart/cart.h"
#include "command.h"
#include "image/output.h"
#include "loop/clip.h"
#include "post/wording.h"
#include "run_options.h"

// What the commands that make animations share.
namespace tcart::cli {

// A cart that is ready to run.
struct Subject {
  Cart cart;
  runtime::Program program;
  runtime::Settings settings;
};

// Loads the cart and does the work. If the cart is at fault, shows where.
Exit with_subject(const std::string& path, const RunOptions& options,
                  const std::function<Exit(const Subject&)>& work);

// -o, --format and --force.
struct OutputOptions {
  std::optional<std::string> given;
  std::optional<std::string> format;
  bool force = false;

  void add_to(std::vector<Option>& options, bool required);
  // Without -o, it is named after the cart. Throws InputError if the format is unknown, or the
  // output is a terminal.
  image::Destination destination(const std::string& cart) const;
};

using post::seconds_in;

Option start_option(double& seconds);

// Which stretch of the cart's time to show.
struct TimeOptions {
  std::optional<double> seconds = {};
  std::optional<int> frames = {};
  double start = 0;
  std::optional<int> fps = {};

  void add_to(std::vector<Option>& options);
  bool has_length() const { return seconds || frames; }
  std::optional<loop::Ticks> length(const Subject& subject) const;
};

// Says so if the rate is lower than was wanted.
void note_resampling(int wanted, int given);

Option scale_option(int& scale);

// Says what was written, unless that was standard output.
void report_written(const image::Destination& destination, int pictures, int fps);

}  // namespace tcart::cli
