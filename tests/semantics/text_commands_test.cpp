#include "semantics/text_commands.h"

#include <string>
#include <vector>

#include "support/catch.h"

namespace tcart {
namespace {

using enum TextOp;

std::vector<TextOp> ops_of(std::string_view text) {
  std::vector<TextOp> ops;
  for (const TextCommand& command : parse_text(text)) ops.push_back(command.op);
  return ops;
}

}  // namespace

TEST_CASE("text ends with the newline that print adds, unless a code takes it") {
  CHECK(ops_of("a") == std::vector{Character, Newline, End});
  CHECK(ops_of("\0061\6c") == std::vector{Wait, Clear, End});
  CHECK(ops_of("\6c0") == std::vector{Clear, Newline, End});
  CHECK(ops_of("\5") == std::vector{Character, Newline, End});
}

TEST_CASE("parameters and poked bytes are not taken for commands") {
  CHECK(ops_of("\f\0061") == std::vector{Foreground, Character, Newline, End});
  CHECK(ops_of("\6@43000002\a\6x") == std::vector{Poke, Character, Newline, End});
  const TextCommand poke = parse_text("\6!5f10\0061").at(0);
  CHECK(poke.value == 0x5f10);
  CHECK(poke.data == "\0061");
  CHECK(poke.ends_text());
}

TEST_CASE("a sound names an effect, gives its notes, or both") {
  TextParser parser("\a12 \a3s8c#2. ");
  parser.next();
  CHECK(parser.sound().index == 12);
  CHECK(!parser.sound().effect);
  parser.next();
  const TextSound::Effect effect = parser.sound().effect.value_or(TextSound::Effect{});
  CHECK(parser.sound().index == 3);
  CHECK(effect.speed == 8);
  CHECK((effect.notes[0] & 63) == 25);
  CHECK(effect.notes[1] == 0);
}

}  // namespace tcart
