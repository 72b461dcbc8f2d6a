#include "sweep/sweep.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "base/p8scii.h"
#include "command.h"
#include "console.h"
#include "loop/choice.h"
#include "loop/edit.h"
#include "media_options.h"
#include "post/animation.h"
#include "sweep/sheet.h"

namespace tcart::cli::sweep_command {
namespace {

constexpr double kUsualSeconds = 4;
constexpr size_t kMostPlacesListed = 12;

// One --replace, with the --at that follows it.
struct Axis {
  std::optional<std::string> replace, at;
};

struct Arguments {
  std::string cart;
  std::vector<Axis> axes = {{}};
  std::vector<std::vector<std::string>> values;  // For each axis, in order.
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

std::vector<Span> chosen_places(const Axis& axis, bool all, const Cart& cart) {
  const std::string replace = axis.replace.value_or("");
  const std::vector<Span> found = sweep::find_expression(cart.code, from_utf8(replace));
  if (found.empty()) {
    throw InputError(
        fmt::format("'{}' is not a whole expression anywhere in {}", replace, cart.name));
  }
  std::vector<Span> places = found;
  if (axis.at) {
    std::erase_if(places, [&](Span span) {
      return !(place_text(cart, span) + ':').starts_with(*axis.at + ':');
    });
  }
  if (places.empty()) {
    throw InputError(fmt::format("'{}' is not at {}, but at {}", replace, axis.at.value_or(""),
                                 places_text(cart, found)));
  }
  if (places.size() > 1 && !all) {
    throw InputError(fmt::format("'{}' is at {}; choose one with --at, or give --all", replace,
                                 places_text(cart, places)));
  }
  return places;
}

std::vector<sweep::Variation> chosen_variations(const Arguments& arguments, const Cart& cart) {
  if (arguments.values.size() != arguments.axes.size()) {
    throw InputError("give either --values or --range, once for each --replace");
  }
  std::vector<sweep::Variation> variations;
  for (size_t at = 0; at < arguments.axes.size(); ++at) {
    variations.push_back(
        {chosen_places(arguments.axes[at], arguments.all, cart), arguments.values[at]});
  }
  return variations;
}

sweep::Sheet empty_sheet(const Arguments& arguments,
                         const std::vector<sweep::Variation>& variations) {
  std::vector<std::string> replaced;
  for (const Axis& axis : arguments.axes) replaced.push_back(from_utf8(axis.replace.value_or("")));
  std::vector<std::string> labels;
  for (const auto& cell : sweep::combinations(variations)) labels.push_back(sweep::label_of(cell));
  const size_t columns = variations.size() > 1 ? variations.back().values.size() : 0;
  return {sweep::label_of(replaced) + " replaced by", labels,
          arguments.columns.value_or(static_cast<int>(columns))};
}

Exit run(const Arguments& arguments, const Subject& subject) {
  const image::Destination destination = arguments.output.destination(arguments.cart);
  if (destination.format == image::Format::Wav)
    throw InputError("a sweep is pictures, so it cannot be a WAV file");
  const std::vector<sweep::Variation> variations = chosen_variations(arguments, subject.cart);
  TimeOptions time = arguments.time;
  if (!time.has_length() && destination.format == image::Format::Png) time.frames = 1;
  if (!time.has_length()) time.seconds = kUsualSeconds;
  const loop::Loop stretch = loop::choose_loop(
      subject.program, subject.settings,
      {.search = {.earliest = ticks_in(time.start)}, .length = time.length(subject)});
  const loop::Clip clip = post::clip_for(stretch, time.fps, destination.format);
  note_resampling(time.fps.value_or(stretch.fps), clip.fps);

  sweep::Sheet sheet = empty_sheet(arguments, variations);
  const auto writer = image::file_writer(
      destination, {sheet.picture().size, arguments.scale, clip.fps}, clip.frames);
  {
    Progress progress("Sweeping");
    const size_t count = sweep::combinations(variations).size();
    std::atomic<size_t> done = 0;
    const std::vector<std::vector<Frame>> pictures =
        sweep::play_each(subject.cart.code, subject.cart.rom, subject.settings, variations, clip,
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
  const auto replace = [arguments](const std::string& code) {
    if (arguments->axes.back().replace) arguments->axes.emplace_back();
    arguments->axes.back().replace = code;
  };
  const auto at = [arguments](const std::string& place) {
    if (arguments->axes.back().at) throw InputError("--at is given twice after one --replace");
    arguments->axes.back().at = place;
  };
  const auto values = [arguments](const std::string& list) {
    arguments->values.push_back(sweep::listed_values(from_utf8(list)));
  };
  const auto range = [arguments](const std::string& ends) {
    arguments->values.push_back(sweep::range_values(from_utf8(ends)));
  };
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {.names = "--replace",
       .target = replace,
       .help = "The number, expression or variable to vary. Give two for a grid",
       .value_name = "CODE",
       .required = true},
      {"--values", values, "Expressions to put in its place, with commas", "LIST"},
      {"--range", range, "Numbers to put in its place", "FROM:TO[:STEP]"},
      {"--at", at, "Which one, if it is in several places", "LINE[:COLUMN]"},
      {"--all", &arguments->all, "Replace it in all of those places"},
      {"--columns",
       &arguments->columns,
       "Pictures in a row (default: about square)",
       "N",
       {},
       Range{1, sweep::kMostValues}}};
  arguments->output.add_to(options, true);
  arguments->time.add_to(options);
  options.push_back(scale_option(arguments->scale));
  arguments->run.add_to(options);
  return {.name = "sweep",
          .summary = "Vary a constant or expression, and write a labelled contact sheet",
          .examples =
              {"tcart sweep cart.p8 --replace .1 --values .1,.5,1,5 -o sheet.png",
               "tcart sweep cart.p8 --replace speed --range 1:4 -o sheet.gif  # animated",
               "tcart sweep cart.p8 --replace 9 --range 1:3 --replace 40 --values 20,60 -o g.png",
               "tcart sweep cart.p8 --replace 'sin(a)' --at 7 --values 'a,cos(a)' -o s.png"},
          .options = std::move(options),
          .run = [arguments] {
            return with_subject(arguments->cart, arguments->run,
                                [&](const Subject& subject) { return run(*arguments, subject); });
          }};
}

}  // namespace tcart::cli::sweep_command
