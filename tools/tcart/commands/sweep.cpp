#include "sweep/sweep.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "base/p8scii.h"
#include "command.h"
#include "console.h"
#include "loop/edit.h"
#include "media_options.h"
#include "sweep/sheet.h"

namespace tcart::cli::sweep_command {
namespace {

constexpr double kUsualSeconds = 4;
constexpr size_t kMostPlacesListed = 12;

struct Arguments {
  std::string cart;
  std::string replace;
  std::optional<std::string> values, range, at;
  bool all = false;
  std::optional<int> columns;
  OutputOptions output;
  // Many carts have drawn little in their first frame.
  TimeOptions time = {.start = 1};
  int scale = 2;
  RunOptions run;
};

std::string place_text(const Cart& cart, Span span) {
  const Location location = locate(cart, span.begin);
  return fmt::format("{}:{}", location.line, location.column);
}

std::string places_text(const Cart& cart, const std::vector<Span>& places) {
  std::vector<std::string> listed;
  for (size_t at = 0; at < std::min(places.size(), kMostPlacesListed); ++at) {
    listed.push_back(place_text(cart, places[at]));
  }
  return fmt::format("{}{}", fmt::join(listed, ", "), places.size() > listed.size() ? ", ..." : "");
}

std::vector<Span> chosen_places(const Arguments& arguments, const Cart& cart) {
  const std::vector<Span> found = sweep::find_expression(cart.code, from_utf8(arguments.replace));
  if (found.empty()) {
    throw InputError(
        fmt::format("'{}' is not a whole expression anywhere in {}", arguments.replace, cart.name));
  }
  std::vector<Span> places = found;
  if (arguments.at) {
    std::erase_if(places, [&](Span span) {
      return !(place_text(cart, span) + ':').starts_with(*arguments.at + ':');
    });
  }
  if (places.empty()) {
    throw InputError(fmt::format("'{}' is not at {}, but at {}", arguments.replace,
                                 arguments.at.value_or(""), places_text(cart, found)));
  }
  if (places.size() > 1 && !arguments.all) {
    throw InputError(fmt::format("'{}' is at {}; choose one with --at, or give --all",
                                 arguments.replace, places_text(cart, places)));
  }
  return places;
}

std::vector<std::string> chosen_values(const Arguments& arguments) {
  if (arguments.values && !arguments.range)
    return sweep::listed_values(from_utf8(*arguments.values));
  if (arguments.range && !arguments.values) return sweep::range_values(from_utf8(*arguments.range));
  throw InputError("give either --values or --range");
}

Exit run(const Arguments& arguments, const Subject& subject) {
  image::Destination destination = arguments.output.destination();
  destination.inputs = subject.inputs;
  const sweep::Variation variation = {chosen_places(arguments, subject.cart),
                                      chosen_values(arguments)};
  TimeOptions time = arguments.time;
  if (!time.has_length() && destination.format == image::Format::Png) time.frames = 1;
  if (!time.has_length()) time.seconds = kUsualSeconds;
  const loop::Clip clip = time.clip(subject, destination.format);
  note_resampling(time.wanted_rate(subject), clip);

  sweep::Sheet sheet(from_utf8(arguments.replace) + " replaced by", variation.values,
                     arguments.columns.value_or(0));
  const auto writer = image::file_writer(
      destination, {sheet.picture().size, arguments.scale, clip.fps}, clip.frames);
  {
    Progress progress("Sweeping");
    const size_t count = variation.values.size();
    std::atomic<size_t> done = 0;
    const std::vector<std::vector<Frame>> pictures =
        sweep::play_each(subject.cart.code, subject.cart.rom, subject.settings, variation, clip,
                         [&] { progress.update(++done, count); });
    for (int frame = 0; frame < clip.frames; ++frame) {
      for (size_t cell = 0; cell < count; ++cell) sheet.show(cell, pictures[cell][frame]);
      writer->add(sheet.picture());
      progress.update(fmt::format("frame {}/{}", frame + 1, clip.frames));
    }
    writer->finish();
  }
  report_written(destination, clip.frames, clip.fps);
  return Exit::Success;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {.names = "--replace",
       .target = &arguments->replace,
       .help = "The number, expression or variable to vary",
       .value_name = "CODE",
       .required = true},
      {"--values", &arguments->values, "Expressions to put in its place, with commas", "LIST"},
      {"--range", &arguments->range, "Numbers to put in its place", "FROM:TO[:STEP]"},
      {"--at", &arguments->at, "Which one, if it is in several places", "LINE[:COLUMN]"},
      {"--all", &arguments->all, "Replace it in all of those places"},
      {"--columns",
       &arguments->columns,
       "Pictures in a row (default: about square)",
       "N",
       {},
       Range{1, sweep::kMostValues}}};
  arguments->output.add_to(options);
  arguments->time.add_to(options);
  options.push_back(scale_option(arguments->scale));
  arguments->run.add_to(options);
  return {
      .name = "sweep",
      .summary = "Vary one constant or expression, and write a labelled contact sheet",
      .examples = {"tcart sweep cart.p8 --replace .1 --values .1,.5,1,5 -o sheet.png",
                   "tcart sweep cart.p8 --replace speed --range 1:4 -o sheet.gif  # animated",
                   "tcart sweep cart.p8 --replace 'sin(a)' --at 7 --values 'a,cos(a)' -o s.png"},
      .options = std::move(options),
      .run = [arguments] {
        return with_subject(arguments->cart, arguments->run,
                            [&](const Subject& subject) { return run(*arguments, subject); });
      }};
}

}  // namespace tcart::cli::sweep_command
