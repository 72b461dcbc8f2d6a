#include "analysis/control_codes.h"

#include <algorithm>

#include "machine/addresses.h"
#include "semantics/text_commands.h"

namespace tcart::analysis {

namespace address = machine::address;

void Registers::add(int64_t first, int64_t last) {
  for (const int64_t lap : {-address::kEnd, 0, address::kEnd}) {
    const int64_t from = std::max<int64_t>(first + lap, address::kDrawState);
    const int64_t to = std::min<int64_t>(last + lap, address::kDrawStateEnd - 1);
    for (int64_t at = from; at <= to; ++at) bits_.set(at - address::kDrawState);
  }
}

bool Registers::has(int first, int count) const {
  for (int at = first; at < first + count; ++at) {
    if (bits_.test(at - address::kDrawState)) return true;
  }
  return false;
}

TextActions TextActions::anything() {
  TextActions actions{.waits = true, .sounds = true, .pokes = true, .registers = {}};
  actions.registers.add_all();
  return actions;
}

void TextActions::add(const TextActions& other) {
  waits |= other.waits;
  sounds |= other.sounds;
  pokes |= other.pokes;
  registers.add(other.registers);
}

void TextActions::add(const TextCommand& command) {
  waits |= command.op == TextOp::Wait || command.op == TextOp::Delay;
  sounds |= command.op == TextOp::Sound;
  if (command.op != TextOp::Poke && command.op != TextOp::PokeRest) return;
  pokes = true;
  registers.add(command.value, command.value + std::ssize(command.data) - 1);
}

TextActions scan_control_codes(std::string_view text) {
  TextActions actions;
  for (const TextCommand& command : parse_text(text)) actions.add(command);
  return actions;
}

TextActions scan_fragment(std::string_view text) {
  TextActions actions;
  for (size_t at = 0; at < text.size() && !actions.pokes; ++at)
    actions.add(TextParser(text, at).next());
  return actions.pokes ? TextActions::anything() : actions;
}

bool is_commands_only(std::string_view text) {
  TextParser parser(text);
  TextCommand command = parser.next();
  if (command.op == TextOp::Wait && command.value == 1) command = parser.next();
  if (command.op == TextOp::Clear) {
    if (command.end >= text.size()) return true;
    command = parser.next();
  }
  return command.op == TextOp::PokeRest;
}

}  // namespace tcart::analysis
