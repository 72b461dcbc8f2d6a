#include "analysis/control_codes.h"

#include <algorithm>
#include <charconv>

#include "machine/addresses.h"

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

// Every byte that could start a command is taken for one, even if it is another's parameter.
TextActions scan_control_codes(std::string_view text) {
  constexpr size_t kAddressDigits = 4;
  // What follows a certain poke is its data.
  const size_t data = is_commands_only(text) ? text.find("\6!") : std::string_view::npos;
  TextActions actions;
  actions.sounds = text.find('\a') < data;
  for (size_t at = text.find('\6'); at != std::string_view::npos && at <= data;
       at = text.find('\6', at + 1)) {
    std::string_view rest = text.substr(at + 1);
    if (rest.starts_with('-')) rest.remove_prefix(1);
    if (rest.empty()) continue;
    actions.waits |= (rest[0] >= '1' && rest[0] <= '9') || rest[0] == 'd';
    if (rest[0] != '!' && rest[0] != '@') continue;
    actions.pokes = true;
    const std::string_view digits = rest.substr(1, kAddressDigits);
    int start = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), start, 16).ptr;
    if (end != digits.data() + kAddressDigits || start < 0) {
      actions.registers.add_all();
    } else {
      actions.registers.add(start, start + std::ssize(rest) - 2 - int64_t{kAddressDigits});
    }
  }
  return actions;
}

bool is_commands_only(std::string_view text) {
  if (text.starts_with("\0061")) text.remove_prefix(2);
  if (text.starts_with("\6c")) return text.size() <= 3 || text.substr(3).starts_with("\6!");
  return text.starts_with("\6!");
}

}  // namespace tcart::analysis
