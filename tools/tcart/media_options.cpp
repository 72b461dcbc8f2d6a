#include "media_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "cart_notes.h"
#include "console.h"
#include "force_option.h"
#include "io/input.h"
#include "loop/choice.h"
#include "post/media.h"

namespace tcart::cli {
namespace {

using loop::kTicksPerSecond;

constexpr double kMostSeconds = double{loop::kLatestTick} / kTicksPerSecond;

}  // namespace

Exit with_subject(const std::string& path, const RunOptions& options,
                  const std::function<Exit(const Subject&)>& work) {
  const runtime::Settings settings = options.settings();
  const Cart cart = load_cart(path);
  note_repairs(cart);
  try {
    return work({cart, {cart.code, cart.rom}, settings});
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
  } catch (const loop::NoSuchLoop& reason) {
    print_error(reason.what());
  }
  return Exit::CartFailed;
}

void OutputOptions::add_to(std::vector<Option>& options, bool required) {
  options.insert(
      options.end(),
      {{.names = "-o,--output",
        .target = &given,
        .help =
            required
                ? "File to write, or - for standard output"
                : "File to write, or - for standard output (default: the cart's name, as a GIF)",
        .value_name = "FILE",
        .required = required},
       {"--format", &format, "Format, if the name does not say; png is one file a frame", "FORMAT",
        image::format_names()},
       force_option(force)});
}

image::Destination OutputOptions::destination(const std::string& cart) const {
  if (!given) {
    if (io::is_standard_stream(cart))
      throw InputError("a cart from standard input has no name; give -o");
    const image::Format chosen =
        image::format_named(format.value_or("")).value_or(image::Format::Gif);
    const std::string ending =
        chosen == image::Format::Png ? "-%04d.png" : fmt::format(".{}", name_of(chosen));
    std::filesystem::path stem = std::filesystem::path(cart).stem();
    if (stem.extension() == ".p8") stem = stem.stem();
    return {.path = stem += ending, .format = chosen, .force = force, .named_by_tcart = true};
  }
  const std::string& path = *given;
  if (path.empty()) throw InputError("the output's name is empty");
  const std::optional<image::Format> known =
      format ? image::format_named(*format) : image::format_of(path);
  if (!known) {
    throw InputError(
        fmt::format("cannot tell what format {} should be; end it with .{}, or give --format", path,
                    fmt::join(image::format_names(), ", .")));
  }
  if (io::is_standard_stream(path) && is_terminal(stdout)) {
    throw InputError("will not write an image to the terminal; name a file, or use a pipe");
  }
  return {path, *known, force};
}

Option start_option(double& seconds) {
  return {"--start", &seconds, "Seconds of the cart to skip", "S", {}, Range{0, kMostSeconds}};
}

void TimeOptions::add_to(std::vector<Option>& options) {
  options.insert(options.end(),
                 {{"--seconds", &seconds, "Length in seconds", "S", {}, Range{0.001, kMostSeconds}},
                  {"--frames", &frames, "Length in frames", "N", {}, Range{1, loop::kLatestTick}},
                  start_option(start),
                  {"--fps",
                   &fps,
                   "Frames a second (default: the cart's)",
                   "N",
                   {},
                   Range{1, kTicksPerSecond}}});
}

std::optional<loop::Ticks> TimeOptions::length(const Subject& subject) const {
  if (seconds && frames) throw InputError("give --seconds or --frames, not both");
  if (!has_length()) return std::nullopt;
  if (seconds) return std::max(1, ticks_in(*seconds));
  const int rate = fps ? *fps : loop::native_fps(subject.program, subject.settings);
  return ticks_in(static_cast<double>(*frames) / rate);
}

void note_resampling(int wanted, int given) {
  if (given >= wanted) return;
  print_note(
      fmt::format("A GIF cannot play at {} fps, so this one is resampled to {} fps. "
                  "APNG, WebP and MP4 keep every frame.",
                  wanted, given));
}

Option scale_option(int& scale) {
  return {"--scale", &scale, "Size of each PICO-8 pixel", "N", {}, Range{1, image::kMaxScale}};
}

void report_written(const image::Destination& destination, int pictures, int fps) {
  if (io::is_standard_stream(destination.path)) return;
  const bool numbered = destination.is_numbered();
  const auto path_of = [&](int index) {
    return numbered ? image::numbered_path(destination.path, index, pictures) : destination.path;
  };
  std::string files = path_of(0).string();
  std::error_code error;
  if (numbered && pictures > 1) {
    files += " to " + path_of(pictures - 1).string();
  } else if (const uintmax_t bytes = std::filesystem::file_size(path_of(0), error); !error) {
    files += fmt::format(" ({})", post::size_text(bytes));
  }
  print_note(fmt::format("Wrote {}: {}.", files,
                         destination.format == image::Format::Wav
                             ? fmt::format("{:.2f} s of sound", double(pictures) / fps)
                             : post::length_text(pictures, fps)));
  if (path_of(pictures) != path_of(0) && std::filesystem::exists(path_of(pictures), error)) {
    print_warning(fmt::format("{} was already there, and is not one of these pictures",
                              path_of(pictures).string()));
  }
}

}  // namespace tcart::cli
