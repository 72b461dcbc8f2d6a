#include "unminify/unminify.h"

#include <memory>

#include "base/ascii.h"
#include "cart/save.h"
#include "cart_notes.h"
#include "command.h"
#include "console.h"
#include "io/output.h"
#include "run_options.h"

namespace tcart::cli::unminify_command {
namespace {

struct Arguments {
  std::string cart;
  std::string output = "-";
};

Exit unminify(const Arguments& arguments) {
  Cart cart = load_cart(arguments.cart);
  refuse_overwriting_cart(cart, arguments.cart, arguments.output);
  note_repairs(cart);
  try {
    cart.code = unminify::unminify(cart.code, cart.rom);
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return Exit::CartFailed;
  }

  const std::string name = lower_case(arguments.output);
  if (name.ends_with(".png") || name.ends_with(".rom")) {
    throw InputError(
        "unminify writes .lua or .p8; 'tcart convert' makes the other formats from those");
  }
  if (name.ends_with(".p8")) {
    io::write_file(arguments.output, encode_p8(cart));
    return Exit::Success;
  }
  write_text(arguments.output, restore_text(cart, cart.code, Capitals::Ascii) + '\n');
  if (cart.rom != Rom{}) {
    print_warning("this is the code alone; give -o a .p8 name to keep the sprites, map and sound");
  }
  return Exit::Success;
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
                       .target = &arguments->output,
                       .help = "The .lua or .p8 file to write, or - for standard output",
                       .value_name = "FILE"}},
          .run = [arguments] { return unminify(*arguments); }};
}

}  // namespace tcart::cli::unminify_command
