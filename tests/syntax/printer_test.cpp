#include <random>

#include "base/number_text.h"
#include "helpers.h"
#include "support/catch.h"
#include "support/random_program.h"
#include "syntax/literals.h"

using namespace tcart;
using namespace tcart::syntax;

namespace {

std::string readable(std::string_view code) {
  std::vector<Span> comments;
  const Block program = parse(code, comments);
  return print_readable(program, code, comments);
}

}  // namespace

TEST_CASE("numbers take their shortest spelling") {
  for (uint32_t fraction = 0; fraction < 0x10000; fraction += 7) {
    const Fix value = Fix::from_bits(fraction * 0x10001);
    const std::string text = shortest_number(value);
    if (parse_literal(text) != value) FAIL(text);
    if (text.size() > 2 && parse_literal(text.substr(0, text.size() - 1)) == value) FAIL(text);
  }
}

TEST_CASE("strings take their lightest spelling") {
  CHECK(shortest_string("a\"b") == "'a\"b'");
  CHECK(shortest_string(std::string("\0a\0"
                                    "1\t\6",
                                    6)) == "\"\\0a\\0001\\t\6\"");
  CHECK(shortest_string("\\\\\\") == "[[\\\\\\]]");
  CHECK(shortest_string("a\nb\nc\nd") == "[[a\nb\nc\nd]]");
  CHECK(shortest_string("a\n\n\nd") == R"("a\n\n\nd")");
  ByteWeights weights = kUnitWeights;
  weights[6] = 3;
  CHECK(shortest_string("\6", weights) == R"("\^")");

  std::mt19937 random(1);
  constexpr std::string_view kAwkward{"\0\n\r\\\\\\\"']]=1 a\x80", 15};
  for (int i = 0; i < 2000; ++i) {
    std::string bytes(random() % 9, ' ');
    for (char& byte : bytes) byte = kAwkward[random() % kAwkward.size()];
    REQUIRE(parse("x=" + shortest_string(bytes))[0].values[0].text == bytes);
  }
}

TEST_CASE("the readable layout keeps comments and spells out shorthand") {
  CHECK(readable("--top\nx=.5--half\nif(x)?'\\^1'\nfunction a:b(...)x^^=-(-0x10)end") ==
        "--top\n"
        "x = 0.5 --half\n"
        "if x then\n"
        "  print(\"\\^1\")\n"
        "end\n"
        "\n"
        "function a:b(...)\n"
        "  x ^^= -(-0x10)\n"
        "end");
  CHECK(readable("a=b;(c)()") == "a = b\n;(c)()");
}

TEST_CASE("the readable layouts of random programs parse to the same tree") {
  for (uint32_t seed = 0; seed < 150; ++seed) {
    const std::string code = testing::random_program(seed, {.depth = 3});
    INFO(to_utf8(code));
    const Block tree = normal_form(code);
    REQUIRE(normal_form(readable(code)) == tree);
    REQUIRE(normal_form(print_readable(tree)) == tree);
  }
}
