#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// The grammar of print()'s control codes.
namespace tcart {

// The comments give each one's spelling in PICO-8's escapes, and the members that it fills in.
enum class TextOp : uint8_t {
  Character,   // value. A code that lacks its parameters is drawn too.
  End,         // \0
  Repeat,      // \* value: how often the next command runs
  Background,  // \# value
  Shift,       // \- \| \+ x, y
  Sound,       // \a: see TextParser::sound()
  Backspace,   // \b
  Tab,         // \t
  Newline,     // \n
  Decorate,    // \v x, y: from the last character
  Foreground,  // \f value
  Return,      // \r
  CustomFont,  // \014 \015 on

  Wide,        // \^w on
  Tall,        // \^t on
  Striped,     // \^= on
  Pinball,     // \^p on
  Inverted,    // \^i on
  Padded,      // \^b on
  Solid,       // \^# on
  Underlined,  // \^u on
  Wrap,        // \^$ on
  Outline,     // \^o on, value: the colour, or one of the two below; x: a bit for each neighbour
  Clear,       // \^c value
  Delay,       // \^d value: frames after each character
  Wait,        // \^1 to \^9 value: frames
  GoHome,      // \^g
  SetHome,     // \^h
  Jump,        // \^j x, y
  WrapAt,      // \^r value
  TabWidth,    // \^s value
  Width,       // \^x value
  Height,      // \^y value
  Poke,        // \^@ value: the address; data
  PokeRest,    // \^! likewise, and it ends the text
  OneOff,      // \^. \^, \^: \^; rows; on: it may be padded
  Ignored,     // Any other \^, or one that is cut short.
};

struct TextCommand {
  static constexpr int kOutlineInPen = -1;
  static constexpr int kOutlineAlone = -2;  // In the pen's colour too, and with no character.

  TextOp op = TextOp::Ignored;
  bool on = true;
  int value = 0;
  int x = 0;
  int y = 0;
  std::array<uint8_t, 8> rows = {};
  std::string_view data = {};
  // Where it is in the text. It can reach past the end, into the newline that print() adds.
  size_t begin = 0;
  size_t end = 0;

  bool ends_text() const { return op == TextOp::End || op == TextOp::PokeRest; }
};

// What follows \a.
struct TextSound {
  // As a sound effect lies in memory.
  struct Effect {
    std::array<uint16_t, 32> notes = {};
    uint8_t filters = 0;
    uint8_t speed = 4;
    uint8_t loop_start = 0;
    uint8_t loop_end = 0;
  };

  std::optional<int> index;      // Without one, PICO-8 picks a sound effect.
  std::optional<Effect> effect;  // Without one, what is at `index` plays as it is.
};

// Reads what print() is given, then the newline that it adds, then End for ever.
class TextParser {
 public:
  static constexpr int kFirstPrintable = 16;

  explicit TextParser(std::string_view text, size_t position = 0)
      : text_(text), position_(position) {}

  TextCommand next() {
    TextCommand command{.op = TextOp::Character, .value = peek(), .begin = position_++};
    if (command.value < kFirstPrintable) read_control_code(command);
    command.end = position_;
    return command;
  }
  void seek(size_t position) { position_ = position; }
  // That of the last TextOp::Sound.
  const TextSound& sound() const { return sound_; }

 private:
  struct Voice;

  uint8_t peek(size_t ahead = 0) const {
    const size_t at = position_ + ahead;
    if (at < text_.size()) return static_cast<uint8_t>(text_[at]);
    return at == text_.size() ? '\n' : 0;
  }
  uint8_t take();
  std::string_view take_bytes(size_t most);
  bool accept(char wanted);
  size_t remaining() const;
  bool has_parameters(int count) const;
  int parameter(int digits = 1);

  void read_control_code(TextCommand& command);
  void read_special(TextCommand& command);
  void read_outline(TextCommand& command);
  void read_one_off(TextCommand& command, uint8_t letter);

  // text_sounds.cpp
  void read_sound();
  bool at_end_of_sound() const;
  TextSound::Effect read_effect();
  std::optional<uint16_t> read_note(Voice& voice);

  std::string_view text_;
  size_t position_;
  TextSound sound_;
};

// Each command once, up to and including the one that ends the text.
std::vector<TextCommand> parse_text(std::string_view text);

// The digit for a parameter. There is none past `z`, as those would be hard to paste.
std::optional<char> text_parameter(int value);

}  // namespace tcart
