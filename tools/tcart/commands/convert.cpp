#include <fmt/format.h>

#include <array>
#include <memory>

#include "base/ascii.h"
#include "cart/save.h"
#include "cart_notes.h"
#include "command.h"
#include "console.h"
#include "image/picture.h"
#include "io/input.h"
#include "run_options.h"
#include "syntax/limits.h"
#include "syntax/parser.h"

namespace tcart::cli::convert_command {
namespace {

constexpr double kUsualLabelSeconds = 2;
constexpr double kMostLabelSeconds = 600;

struct Format {
  std::string_view name;  // Also the extension.
  bool is_binary;
  std::string (*encode)(const Cart&);
};

constexpr std::array<Format, 5> kFormats = {{
    {"p8", false, encode_p8},
    {"png", true, encode_p8_png},
    {"rom", true, encode_rom},
    {"lua", false, [](const Cart& cart) { return code_text(cart) + '\n'; }},
    {"url", false, [](const Cart& cart) { return education_link(cart) + '\n'; }},
}};

struct Arguments {
  std::string cart;
  std::string output = "-";
  std::optional<std::string> format;
  std::optional<double> label_seconds;
  RunOptions run;
};

const Format& choose_format(const Arguments& arguments) {
  const std::string output = lower_case(arguments.output);
  for (const Format& format : kFormats) {
    if (arguments.format ? *arguments.format == format.name
                         : output.ends_with(fmt::format(".{}", format.name))) {
      return format;
    }
  }
  throw InputError(
      "say what to write: give -o a name that ends in .p8, .p8.png, .rom or .lua, or give "
      "--format");
}

// The picture at the given time. With none given, the latest early one that is not blank.
Exit render_label(Cart& cart, const Arguments& arguments) {
  const std::optional<runtime::Program> program = compile_or_report(cart);
  if (!program) return Exit::CartFailed;
  const runtime::Ticks length = ticks_in(arguments.label_seconds.value_or(kUsualLabelSeconds));
  Frame& label = cart.label.emplace();
  const runtime::Observer observer{.on_tick = [&](const runtime::Tick& tick) {
    if (arguments.label_seconds || image::colours_of(tick.frame).count() > 1) label = tick.frame;
    return runtime::Flow::Continue;
  }};
  return report(cart, runtime::run(*program, arguments.run.settings(), length + 1, observer));
}

void warn_of_losses(const Cart& cart, const Format& format) {
  if (format.name == "lua" && cart.rom != Rom{}) {
    print_warning("a .lua file holds only the code, not the cart's sprites, map or sound");
  } else if (format.name == "url" && has_data_beyond_sprites(cart)) {
    print_warning("a link holds the code and sprites, not the cart's map, flags or sound");
  }
  try {
    syntax::parse(cart.code);
    if (const int tokens = syntax::count_tokens(cart.code); tokens > syntax::kMaxTokens) {
      print_warning(fmt::format("PICO-8 will not run {} tokens; its limit is {}", tokens,
                                syntax::kMaxTokens));
    }
  } catch (const CartError& error) {
    // It is still converted, as that may be the only way to get at the code.
    const Location at = locate(cart, error.diagnostic().span.begin);
    print_warning(fmt::format("PICO-8 will not run this: {}:{}:{}: {}", at.file, at.line, at.column,
                              error.what()));
  }
}

Exit convert(const Arguments& arguments) {
  const Format& format = choose_format(arguments);
  if (format.is_binary && io::is_standard_stream(arguments.output) && is_terminal(stdout)) {
    throw InputError("will not write a binary file to the terminal; name a file, or use a pipe");
  }
  Cart cart = load_cart(arguments.cart);
  refuse_overwriting_cart(cart, arguments.cart, arguments.output);
  note_repairs(cart);
  if (arguments.label_seconds || (format.name == "png" && !cart.label)) {
    if (render_label(cart, arguments) != Exit::Success) return Exit::CartFailed;
  }
  try {
    write_text(arguments.output, format.encode(cart));
  } catch (const DoesNotFit& error) {
    print_error(fmt::format("{}: {}", cart.name, error.what()));
    return Exit::CartFailed;
  }
  warn_of_losses(cart, format);
  return Exit::Success;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<std::string> formats;
  formats.reserve(kFormats.size());
  for (const Format& format : kFormats) formats.emplace_back(format.name);
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {.names = "-o,--output",
       .target = &arguments->output,
       .help = "The file to write, or - for standard output",
       .value_name = "FILE"},
      {.names = "--format",
       .target = &arguments->format,
       .help = "What to write, if the name does not say; url is an Education Edition link",
       .value_name = "F",
       .choices = std::move(formats)},
      {.names = "--label-at",
       .target = &arguments->label_seconds,
       .help = "Make the label from the picture at this time, in seconds",
       .value_name = "S",
       .range = Range{0, kMostLabelSeconds}}};
  arguments->run.add_to(options);
  return {.name = "convert",
          .summary = "Write a cart as .p8, .p8.png, .rom, .lua or an Education Edition link",
          .examples = {"tcart convert tunnel.lua -o tunnel.p8.png  # with a rendered label",
                       "tcart convert tunnel.p8.png -o tunnel.p8",
                       "tcart convert tunnel.p8 --format url"},
          .options = std::move(options),
          .run = [arguments] { return convert(*arguments); }};
}

}  // namespace tcart::cli::convert_command
