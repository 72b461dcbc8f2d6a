#include "pack/pack.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <sstream>

#include "base/diagnostic.h"
#include "base/spelling.h"
#include "cart_output.h"
#include "command.h"
#include "console.h"
#include "force_option.h"
#include "io/input.h"
#include "json.h"
#include "platforms/platform.h"

namespace tcart::cli::pack_command {
namespace {

constexpr size_t kMaxImageBytes = size_t{256} << 20;

struct Arguments {
  std::string input;
  CartOutput output;
  bool cart = false;
  std::optional<int> budget;
  std::string target = "pico8";
  bool extended = false;
  bool keep_aspect = false;
  bool trace = false;
  std::optional<std::string> palette;
  std::optional<int> colours;
  std::string dither = "none";
  std::optional<int> size;
  std::optional<int> background;
  bool json = false;
};

pack::Palette parse_palette(const std::string& text) {
  if (text == "standard") return pack::first_colours(pack::kScreenColours);
  if (text == "all") return pack::first_colours(kPalette.size());
  if (text == "1bit") return {pack::kBlack, pack::kWhite};
  pack::Palette palette;
  std::istringstream items(text);
  for (std::string item; std::getline(items, item, ',');) {
    std::erase(item, ' ');
    int number = -1;
    const char* end = item.data() + item.size();
    if (std::from_chars(item.data(), end, number).ptr != end || (number & ~0x8f) != 0) {
      palette.clear();
      break;
    }
    const auto colour = uint8_t(number < 128 ? number : number - 128 + pack::kScreenColours);
    if (std::count(palette.begin(), palette.end(), colour) == 0) palette.push_back(colour);
  }
  if (palette.empty()) {
    throw InputError(
        fmt::format("--palette takes standard, all, 1bit, or colours from 0-15 and "
                    "128-143 such as 0,8,135, not '{}'",
                    text));
  }
  return palette;
}

void refuse_if(bool given, std::string_view options, std::string_view use) {
  if (given) throw InputError(fmt::format("{} is only for {}", options, use));
}

bool looks_like_xml(std::string_view bytes) {
  using namespace std::string_view_literals;
  // Byte-order marks, white space, and the zeros of UTF-16.
  const size_t start = bytes.find_first_not_of("\xef\xbb\xbf\xfe\xff \t\r\n\0"sv);
  return start != std::string_view::npos && bytes[start] == '<';
}

pack::Packed pack_file(const Arguments& args, const std::string& bytes, const pack::Goal& goal) {
  const bool png = image::is_png(bytes);
  if (bytes.starts_with("\x1f\x8b")) throw InputError("it is compressed; save it as plain SVG");
  if (!png && !looks_like_xml(bytes)) throw InputError("it is neither an SVG nor a PNG file");
  refuse_if(png && (args.extended || args.keep_aspect),
            args.extended ? "--extended" : "--keep-aspect", "SVG files");
  refuse_if(!png && (args.trace || args.size), args.trace ? "--trace" : "--size", "PNG files");
  refuse_if((!png || args.trace) && (args.palette || args.colours || args.dither != "none"),
            args.palette   ? "--palette"
            : args.colours ? "--colours"
                           : "--dither",
            "PNG files, without --trace");
  refuse_if(args.background && (png ? args.trace : !args.extended), "--background",
            "bitmaps and --extended");

  std::optional<uint8_t> background;
  if (args.background) background = uint8_t(*args.background);
  if (!png) {
    const pack::svg::Fit fit =
        args.keep_aspect ? pack::svg::Fit::KeepAspect : pack::svg::Fit::Stretch;
    return pack::pack_svg(bytes, {args.extended, fit, background}, goal);
  }
  const image::RgbaImage image = image::decode_png(bytes, args.input);
  if (args.trace) return pack::pack_traced(image, args.size, goal);
  pack::BitmapOptions options = {.colours = args.colours.value_or(pack::kScreenColours),
                                 .size = args.size,
                                 .background = background};
  if (args.palette) options.palette = parse_palette(*args.palette);
  if (args.dither == "ordered") options.dither = pack::bitmap::Dither::Ordered;
  if (args.dither == "blue-noise") options.dither = pack::bitmap::Dither::BlueNoise;
  return pack::pack_bitmap(image, options, goal);
}

std::string summary(const Arguments& args, const pack::Packed& packed) {
  std::string text = counted(packed.string.size(), "byte") + ", ";
  text += packed.form == pack::Form::Bitmap
              ? packed.layout
              : counted(packed.points, "point") + ", " + counted(packed.islands, "island");
  if (args.cart) text += fmt::format("; the cart has {} characters", packed.text.size());
  // Bytes are shown already, so the default target gives way to the usual platform.
  const platforms::Platform platform =
      args.target == "pico8" ? platforms::Platform::X : platforms::platform_named(args.target);
  text += fmt::format("; {} counts it as {}", platforms::facts_of(platform).title,
                      platforms::code_length(platform, packed.text));
  if (packed.simplified) text += " (simplified to fit)";
  return text;
}

Json report(const Arguments& args, const pack::Packed& packed, int length) {
  Json json = {{"form", pack::svg::kFormNames[size_t(packed.form)]},
               {"string", to_utf8(packed.string)},
               {"bytes", packed.string.size()}};
  if (packed.form != pack::Form::Bitmap) {
    json["points"] = packed.points;
    json["islands"] = packed.islands;
  }
  if (args.cart) json["cart"] = to_utf8(packed.text);
  json["target"] = args.target;
  json["length"] = length;
  json["simplified"] = packed.simplified;
  json["warnings"] = packed.warnings;
  return json;
}

Exit run(const Arguments& args) {
  const std::string bytes = io::read_file(args.input, kMaxImageBytes);
  args.output.check({});
  if (!args.cart && args.output.is_cartridge()) {
    throw InputError("a packed string alone is not a cart; give --cart");
  }
  const pack::Goal goal = {
      args.cart, platforms::byte_weights(platforms::platform_named(args.target)), args.budget};
  pack::Packed packed;
  try {
    packed = pack_file(args, bytes, goal);
  } catch (const InputError& error) {
    const std::string message = error.what();
    throw InputError(message.find(args.input) == std::string::npos ? args.input + ": " + message
                                                                   : message);
  }
  for (const std::string& warning : packed.warnings) print_warning(args.input + ": " + warning);
  if (packed.string.empty()) {
    print_error(args.input + " has nothing that can be drawn on the screen");
    return Exit::CartFailed;
  }
  if (!packed.fits) {
    print_error(fmt::format("nothing of {} fits in {}{}", args.input, args.budget.value_or(0),
                            args.cart ? " with its decoder" : ""));
    return Exit::CartFailed;
  }

  const int length = weigh(packed.text, goal.weights);
  if (!args.json || !io::is_standard_stream(args.output.path)) {
    const Exit exit = args.output.write({args.input, packed.text}, to_utf8(packed.text) + '\n');
    if (exit != Exit::Success) return exit;
  }
  if (args.json) {
    print_json(report(args, packed, length));
  } else {
    print_note(summary(args, packed));
  }
  return Exit::Success;
}

}  // namespace

Command define() {
  const auto args = std::make_shared<Arguments>();
  return {
      "pack",
      "Turn an SVG drawing or a PNG image into a short string",
      {"tcart pack drawing.svg  # a Versawriter-8 string",
       "tcart pack drawing.svg --cart --target x --budget 280 -o post.lua  # ready to post",
       "tcart pack drawing.svg --extended --cart  # with colours and fills",
       "tcart pack sketch.png --trace  # line art as a Versawriter-8 string",
       "tcart pack photo.png --palette 1bit --dither blue-noise --cart"},
      {{.names = "input",
        .target = &args->input,
        .help = "An SVG or PNG file, or - for standard input",
        .value_name = "FILE",
        .required = true},
       {"-o,--output", &args->output.path, "Where to write the text", "FILE"},
       force_option(args->output.force),
       {"--cart", &args->cart, "Add the shortest decoder, making a runnable cart"},
       {.names = "--budget",
        .target = &args->budget,
        .help = "Simplify until the string, or the cart, is no longer than this",
        .value_name = "N",
        .range = Range{1, 65535}},
       {"--target", &args->target, "How length is counted; pico8 counts bytes", "NAME",
        platforms::platform_names()},
       {"--extended", &args->extended, "SVG: keep colours, fills and wide strokes"},
       {"--keep-aspect", &args->keep_aspect, "SVG: leave margins around a page that is not square"},
       {"--trace", &args->trace, "PNG: follow line art with vectors"},
       {"--palette", &args->palette, "PNG: standard, all, 1bit, or a list such as 0,8,135",
        "COLOURS"},
       {.names = "--colours,--colors",
        .target = &args->colours,
        .help = "PNG: use at most this many of the palette",
        .value_name = "N",
        .range = Range{2, pack::kScreenColours}},
       {"--dither",
        &args->dither,
        "PNG: how to show colours in between",
        "KIND",
        {"none", "ordered", "blue-noise"}},
       {.names = "--size",
        .target = &args->size,
        .help = "PNG: the length of its longer side on the screen",
        .value_name = "PIXELS",
        .range = Range{1, kScreenSize}},
       {.names = "--background",
        .target = &args->background,
        .help = "What shows where the artwork is clear",
        .value_name = "COLOUR",
        .range = Range{0, pack::kScreenColours - 1}},
       {"--json", &args->json, "Print the result and its figures as JSON"}},
      [args] { return run(*args); }};
}

}  // namespace tcart::cli::pack_command
