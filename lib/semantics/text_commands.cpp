#include "semantics/text_commands.h"

#include <algorithm>

namespace tcart {
namespace {

constexpr int kAddressDigits = 4;
constexpr size_t kMostPoked = 0x10000;
constexpr int kNoShift = 16;
constexpr int kPixelsPerUnit = 4;

// Hexadecimal that carries on past 'f'.
int parameter_value(uint8_t digit) {
  if (digit >= 'a') return digit - 'a' + 10;
  return digit >= '0' && digit <= '9' ? digit - '0' : 0;
}

// The commands after \^ that have no parameters, or one that is a plain number.
struct SimpleCommand {
  char letter;
  TextOp op;
  int unit = 0;  // Of the parameter, if there is one.
};

constexpr auto kSimpleCommands = std::to_array<SimpleCommand>({
    {'\0', TextOp::End},
    {'w', TextOp::Wide},
    {'t', TextOp::Tall},
    {'=', TextOp::Striped},
    {'p', TextOp::Pinball},
    {'i', TextOp::Inverted},
    {'b', TextOp::Padded},
    {'#', TextOp::Solid},
    {'u', TextOp::Underlined},
    {'$', TextOp::Wrap},
    {'g', TextOp::GoHome},
    {'h', TextOp::SetHome},
    {'c', TextOp::Clear, 1},
    {'d', TextOp::Delay, 1},
    {'x', TextOp::Width, 1},
    {'y', TextOp::Height, 1},
    {'r', TextOp::WrapAt, kPixelsPerUnit},
    {'s', TextOp::TabWidth, kPixelsPerUnit},
});

}  // namespace

uint8_t TextParser::take() {
  const uint8_t byte = peek();
  ++position_;
  return byte;
}

std::string_view TextParser::take_bytes(size_t most) {
  const std::string_view bytes = text_.substr(text_.size() - remaining(), most);
  position_ += bytes.size();
  return bytes;
}

bool TextParser::accept(char wanted) {
  const bool found = peek() == static_cast<uint8_t>(wanted);
  if (found) ++position_;
  return found;
}

// Without the added newline.
size_t TextParser::remaining() const { return text_.size() - std::min(position_, text_.size()); }

bool TextParser::has_parameters(int count) const {
  for (int i = 0; i < count; ++i) {
    if (peek(i) == 0) return false;
  }
  return true;
}

int TextParser::parameter(int digits) {
  int value = 0;
  for (int i = 0; i < digits; ++i) value = value * 16 + parameter_value(take());
  return value;
}

void TextParser::read_control_code(TextCommand& command) {
  using enum TextOp;
  constexpr std::array kOps = {End,        Repeat, Background, Shift,     Shift,   Shift,
                               Ignored,    Sound,  Backspace,  Tab,       Newline, Decorate,
                               Foreground, Return, CustomFont, CustomFont};
  const int code = command.value;
  if (code >= '\1' && code <= '\6' && !has_parameters(code == '\5' ? 2 : 1)) return;
  command.op = kOps[code];
  switch (command.op) {
    case Repeat:
      command.value = parameter();
      if (command.value == 0) take();
      break;
    case Background:
    case Foreground: command.value = parameter(); break;
    case Shift:
      if (code != '\4') command.x = parameter() - kNoShift;
      if (code != '\3') command.y = parameter() - kNoShift;
      break;
    case Decorate: {
      const int place = parameter();
      command.x = place % 4 - 2;
      command.y = place / 4 - 8;
      break;
    }
    case Ignored: read_special(command); break;
    case Sound: read_sound(); break;
    case CustomFont: command.on = code == '\16'; break;
    default: break;
  }
}

// special = ["-"] letter parameters
void TextParser::read_special(TextCommand& command) {
  command.on = !accept('-');
  const uint8_t letter = take();
  for (const SimpleCommand& simple : kSimpleCommands) {
    if (static_cast<uint8_t>(simple.letter) != letter) continue;
    if (simple.unit != 0 && !has_parameters(1)) return;
    command.op = simple.op;
    if (simple.unit != 0) command.value = parameter() * simple.unit;
    return;
  }
  switch (letter) {
    case 'o': return read_outline(command);
    case '.':
    case ',':
    case ':':
    case ';': return read_one_off(command, letter);
    case 'j':
      if (!has_parameters(1)) return;
      command.op = TextOp::Jump;
      command.x = parameter() * kPixelsPerUnit;
      command.y = parameter() * kPixelsPerUnit;
      return;
    case '@':
    case '!':
      command.op = letter == '@' ? TextOp::Poke : TextOp::PokeRest;
      command.value = parameter(kAddressDigits);
      command.data = take_bytes(letter == '@' ? parameter(kAddressDigits) : kMostPoked);
      return;
    default:
      if (letter < '1' || letter > '9') return;
      command.op = TextOp::Wait;
      command.value = 1 << (letter - '1');
  }
}

void TextParser::read_outline(TextCommand& command) {
  if (command.on && !has_parameters(3)) return;
  command.op = TextOp::Outline;
  command.value = 0;
  if (!command.on) return;
  const uint8_t ink = take();
  command.value = ink == '!'   ? TextCommand::kOutlineAlone
                  : ink == '$' ? TextCommand::kOutlineInPen
                               : parameter_value(ink);
  command.x = parameter(2) & 0xff;
}

void TextParser::read_one_off(TextCommand& command, uint8_t letter) {
  const bool in_hexadecimal = letter == ':' || letter == ';';
  if (remaining() < command.rows.size() * (in_hexadecimal ? 2 : 1)) return;
  command.op = TextOp::OneOff;
  command.on = letter == ',' || letter == ';';
  for (uint8_t& row : command.rows) row = in_hexadecimal ? uint8_t(parameter(2)) : take();
}

std::vector<TextCommand> parse_text(std::string_view text) {
  std::vector<TextCommand> commands;
  TextParser parser(text);
  do {
    commands.push_back(parser.next());
  } while (!commands.back().ends_text());
  return commands;
}

std::optional<char> text_parameter(int value) {
  constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
  return value >= 0 && value < std::ssize(kDigits) ? std::optional(kDigits[value]) : std::nullopt;
}

}  // namespace tcart
