#include "pack/unpack.h"

#include <fmt/core.h>

#include <memory>

#include "base/plain_text.h"
#include "base/spelling.h"
#include "cart/cart.h"
#include "command.h"
#include "console.h"
#include "force_option.h"
#include "image/png.h"
#include "io/input.h"
#include "io/output.h"
#include "pack/decoder.h"
#include "pack/svg/scanner.h"
#include "runtime/runtime.h"

namespace tcart::cli::unpack_command {
namespace {

constexpr size_t kMaxTextBytes = size_t{1} << 20;

struct Arguments {
  std::string input;
  std::string output = "-";
  std::optional<std::string> format;
  int scale = 1;
  bool force = false;
};

std::string format_of(const Arguments& args) {
  if (args.format) return *args.format;
  const std::string extension =
      pack::svg::lower_case(std::filesystem::path(args.output).extension().string());
  if (extension == ".png") return "png";
  if (extension == ".svg" || io::is_standard_stream(args.output)) return "svg";
  throw InputError(fmt::format("name the output .svg or .png, or give --format: {}", args.output));
}

// A mistyped file name must not be drawn, so the word needs a character that names seldom have.
bool is_string_itself(const std::string& word) {
  std::error_code ignored;
  return !std::filesystem::exists(word, ignored) && word.find_first_of("./") == std::string::npos &&
         word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos;
}

// A bitmap's cart holds its layout as code rather than in the string, so it has to be run.
Frame drawn_by(const Cart& cart) {
  constexpr runtime::Ticks kLongEnough = 10;
  Frame picture;
  const runtime::Observer observer = {.on_tick = [&](const runtime::Tick& tick) {
    picture = tick.frame;
    return runtime::Flow::Continue;
  }};
  const runtime::Outcome outcome =
      runtime::run(runtime::Program(cart.code, cart.rom), {.cpu = runtime::Cpu::Unlimited},
                   kLongEnough, observer);
  if (outcome.error) throw CartError(*outcome.error);
  return picture;
}

pack::Unpacked unpack_text(const std::string& text, const std::string& name) {
  if (const std::optional<std::string> string = pack::bare_string(plain_text(text, name))) {
    return pack::unpack(*string);
  }
  const Cart cart = read_cart(name, text);
  try {
    if (const std::optional<std::string> string = pack::string_in_cart(cart.code)) {
      return pack::unpack(*string);
    }
    if (pack::is_packed_cart(cart.code)) return {drawn_by(cart)};
  } catch (const CartError& error) {
    throw InputError(describe(cart, error.diagnostic()));
  }
  throw InputError("this code holds no packed string; 'tcart render' shows what any cart draws");
}

Exit run(const Arguments& args) {
  const std::string format = format_of(args);
  if (format == "png" && io::is_standard_stream(args.output) && is_terminal(stdout)) {
    throw InputError("a PNG cannot be shown on the terminal; give -o FILE.png");
  }
  const bool given_directly = is_string_itself(args.input);
  const pack::Unpacked unpacked =
      given_directly ? unpack_text(args.input, "the string")
                     : unpack_text(io::read_file(args.input, kMaxTextBytes), args.input);
  const bool svg = format == "svg";
  io::write_file({args.output, svg ? io::FileKind::Svg : io::FileKind::Png, args.force},
                 svg ? unpacked.svg() : image::encode_png(unpacked.picture, args.scale));
  return Exit::Success;
}

}  // namespace

Command define() {
  const auto args = std::make_shared<Arguments>();
  return {
      "unpack",
      "Turn a packed string back into an SVG or PNG file",
      {"tcart unpack drawing.txt -o drawing.svg  # to edit it",
       "tcart unpack post.lua -o drawing.png --scale 4",
       "tcart pack drawing.svg --budget 150 | tcart unpack - -o preview.png"},
      {{.names = "input",
        .target = &args->input,
        .help = "A file with the string or its cart, - for standard input, or the string itself",
        .value_name = "FILE",
        .required = true},
       {"-o,--output", &args->output, "Where to write the picture", "FILE"},
       force_option(args->force),
       {"--format", &args->format, "By default, as the output is named", "FORMAT", {"svg", "png"}},
       {.names = "--scale",
        .target = &args->scale,
        .help = "How many times to enlarge a PNG",
        .value_name = "N",
        .range = Range{1, image::kMaxScale}}},
      [args] { return run(*args); }};
}

}  // namespace tcart::cli::unpack_command
