#include "minify/minify.h"

#include <memory>

#include "cart_notes.h"
#include "cart_output.h"
#include "command.h"
#include "console.h"
#include "force_option.h"
#include "minify_options.h"
#include "minify_report.h"
#include "platforms/hazards.h"
#include "post/cart_data.h"
#include "run_options.h"

namespace tcart::cli::minify_command {
namespace {

struct Arguments {
  std::string cart;
  CartOutput output;
  MinifyOptions minify;
};

// A cart file keeps its sprites and map. Anything else gets the text alone.
Exit write_output(const CartOutput& output, const MinifiedText& post) {
  Cart cart = post.cart;
  cart.code = post.result.code;
  // In a file that is to be posted, a final line feed would count.
  return output.write(cart, output.path == "-" ? post.text + '\n' : post.text);
}

Exit run_minify(const Arguments& arguments) {
  const Cart cart = load_cart(arguments.cart);
  note_repairs(cart);
  arguments.output.check(cart);
  const platforms::PlatformFacts& platform = arguments.minify.platform();
  const int limit = arguments.minify.text_limit();
  const std::string suffix = arguments.minify.comment();
  const int reserved = platforms::text_length(platform.platform, suffix);
  minify::Result result;
  try {
    Progress progress("Minifying:");
    minify::Options options = arguments.minify.options(progress);
    if (limit > 0) options.limit -= reserved;
    result = minify::minify(cart.code, cart.rom, options);
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return Exit::CartFailed;
  }
  const std::string code = restore_text(cart, result.code, Capitals::Italic);
  const MinifiedText post{cart, platform, std::move(result), code + suffix, reserved, limit};
  std::vector<std::string> warnings;
  for (const platforms::Hazard& hazard : platforms::find_hazards(platform.platform, code))
    warnings.push_back(platforms::explain(platform.platform, hazard));

  if (!arguments.output.is_cartridge() && post::needs_data(cart.code, cart.rom)) {
    warnings.emplace_back(
        "the code uses the cart's sprites, map or sounds, which text does not carry; 'tcart post' "
        "writes them into the code, and -o FILE.p8 keeps them");
  }
  const bool writes = !arguments.minify.json || arguments.output.path != "-";
  const Exit written = writes ? write_output(arguments.output, post) : Exit::Success;
  if (arguments.minify.json) {
    print_json(report_of(post, warnings));
  } else {
    print_report(post, arguments.minify.explain);
    for (const std::string& warning : warnings) print_warning(warning);
  }
  return post.fits() ? written : Exit::CartFailed;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {.names = "-o,--output",
       .target = &arguments->output.path,
       .help = "Where to write the code; a .p8, .p8.png or .rom keeps the cart's data",
       .value_name = "FILE"},
      force_option(arguments->output.force)};
  arguments->minify.add_to(options, platforms::platform_names());
  return {
      .name = "minify",
      .summary = "Shorten a cart to fit a post, and check that it still draws the same",
      .examples =
          {"tcart minify tunnel.lua  # the code goes to standard output, the counts to standard "
           "error",
           "tcart minify tunnel.p8 --target bluesky --suffix '#pico8' -o post.txt",
           "tcart minify tunnel.lua --explain --effort 6  # search longer, and list each rewrite",
           "tcart minify tunnel.lua --allow-change 2  # to fit, change up to 2% of the drawing"},
      .options = std::move(options),
      .run = [arguments] { return run_minify(*arguments); }};
}

}  // namespace tcart::cli::minify_command
