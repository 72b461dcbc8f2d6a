#include <fmt/format.h>

#include <memory>

#include "cart_notes.h"
#include "cart_output.h"
#include "command.h"
#include "console.h"
#include "force_option.h"
#include "syntax/limits.h"
#include "syntax/parser.h"

namespace tcart::cli::convert_command {
namespace {

constexpr double kMostLabelSeconds = 600;

struct Arguments {
  std::string cart;
  CartOutput output;
};

void warn_if_it_will_not_run(const Cart& cart) {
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
  if (!arguments.output.has_known_format()) {
    throw InputError(
        "say what to write: give -o a name that ends in .p8, .p8.png, .rom or .lua, or give "
        "--format");
  }
  const Cart cart = load_cart(arguments.cart);
  note_repairs(cart);
  const Exit exit = arguments.output.write(cart, code_text(cart) + '\n');
  if (exit == Exit::Success) warn_if_it_will_not_run(cart);
  return exit;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {.names = "-o,--output",
       .target = &arguments->output.path,
       .help = "The file to write, or - for standard output",
       .value_name = "FILE"},
      {.names = "--format",
       .target = &arguments->output.format,
       .help = "What to write, if the name does not say; url is an Education Edition link",
       .value_name = "F",
       .choices = cart_format_names()},
      {.names = "--label-at",
       .target = &arguments->output.label_seconds,
       .help = "Make the label from the picture at this time, in seconds",
       .value_name = "S",
       .range = Range{0, kMostLabelSeconds}},
      force_option(arguments->output.force)};
  arguments->output.label_run.add_to(options);
  return {.name = "convert",
          .summary = "Write a cart as .p8, .p8.png, .rom, .lua or an Education Edition link",
          .examples = {"tcart convert tunnel.lua -o tunnel.p8.png  # with a rendered label",
                       "tcart convert tunnel.p8.png -o tunnel.p8",
                       "tcart convert tunnel.p8 --format url"},
          .options = std::move(options),
          .run = [arguments] { return convert(*arguments); }};
}

}  // namespace tcart::cli::convert_command
