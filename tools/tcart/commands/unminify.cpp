#include "unminify/unminify.h"

#include <memory>

#include "cart_notes.h"
#include "cart_output.h"
#include "command.h"
#include "console.h"
#include "force_option.h"
#include "run_options.h"

namespace tcart::cli::unminify_command {
namespace {

struct Arguments {
  std::string cart;
  CartOutput output;
};

Exit unminify(const Arguments& arguments) {
  Cart cart = load_cart(arguments.cart);
  arguments.output.check(cart);
  note_repairs(cart);
  try {
    cart.code = unminify::unminify(cart.code, cart.rom);
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return Exit::CartFailed;
  }

  return arguments.output.write(cart, restore_text(cart, cart.code, Capitals::Ascii) + '\n');
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  return {.name = "unminify",
          .summary = "Lay a tweetcart out readably, with its golf idioms spelled out",
          .examples = {"tcart unminify tweet.lua",
                       "tcart unminify tweet.p8 -o readable.p8  # keeps the sprites"},
          .options = {cart_argument(arguments->cart),
                      {.names = "-o,--output",
                       .target = &arguments->output.path,
                       .help = "The cart file to write, or - for standard output",
                       .value_name = "FILE"},
                      force_option(arguments->output.force)},
          .run = [arguments] { return unminify(*arguments); }};
}

}  // namespace tcart::cli::unminify_command
