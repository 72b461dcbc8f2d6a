// Cart files as text, and the Lua in them: reading, parsing, printing, counting and writing.
#include "../support/same_program.h"
#include "cart/cart.h"
#include "cart/save.h"
#include "fuzzer.h"
#include "minify/names.h"
#include "platforms/hazards.h"
#include "syntax/parser.h"
#include "syntax/printer.h"
#include "syntax/scopes.h"

namespace tcart::fuzz {
namespace {

syntax::Block normal_form(std::string_view code) {
  syntax::Block program = syntax::parse(code);
  syntax::normalise(program);
  return program;
}

void test_rewriting(const Cart& cart) {
  try {
    const Cart copy = read_cart("copy", encode_p8(cart));
    require(normal_form(copy.code) == normal_form(cart.code), "rewriting keeps the code");
    require(copy.rom == cart.rom && copy.label == cart.label, "rewriting keeps the data");
  } catch (const DoesNotFit&) {
    return;
  }
}

void test_code(const Cart& cart) {
  std::vector<Span> comments;
  syntax::Block program;
  try {
    program = syntax::parse(cart.code, comments);
  } catch (const CartError& error) {
    require(!describe(cart, error.diagnostic()).empty(), "an error is described");
    return;
  }
  syntax::count_tokens(cart.code);
  const syntax::Block meaning = normal_form(cart.code);
  const std::string shortest =
      minify::lay_out(program, platforms::byte_weights(platforms::Platform::X));
  require(testing::is_same_program(shortest, cart.code), "the shortest text means the same");
  require(testing::is_same_program(read_cart("post", to_utf8(shortest, Capitals::Italic)).code,
                                   cart.code),
          "the shortest text means the same once posted");
  require(normal_form(syntax::print_readable(program, cart.code, comments)) == meaning,
          "the readable text means the same");
  syntax::resolve(program);
  test_rewriting(cart);
}

}  // namespace

void test(std::string_view input) {
  const platforms::Platform platform =
      platforms::kPlatforms[input.size() % platforms::kPlatforms.size()].platform;
  platforms::text_length(platform, input);
  platforms::find_hazards(platform, input);

  Cart cart;
  try {
    cart = read_cart("cart", std::string(input));
  } catch (const InputError&) {
    return;
  }
  code_text(cart);
  test_code(cart);
}

}  // namespace tcart::fuzz
