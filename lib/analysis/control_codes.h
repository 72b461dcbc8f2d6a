#pragma once

#include <bitset>
#include <string_view>

#include "base/fix.h"
#include "semantics/text_commands.h"

namespace tcart::analysis {

// After `\^c` comes a newline, which scrolls the screen if the camera is further up than this.
inline constexpr Fix kHighestCamera = -116_fx;

// A set of the draw-state and hardware registers, 0x5f00 to 0x5f7f.
class Registers {
 public:
  // Addresses outside the registers are ignored. They wrap at 65536.
  void add(int64_t first, int64_t last);
  void add_all() { bits_.set(); }
  void add(const Registers& other) { bits_ |= other.bits_; }
  bool has(int first, int count = 1) const;
  bool empty() const { return bits_.none(); }

 private:
  std::bitset<128> bits_;
};

// What printing a string may do besides drawing it.
struct TextActions {
  bool waits = false;
  bool sounds = false;
  bool pokes = false;
  Registers registers;

  static TextActions anything();
  void add(const TextActions& other);
  void add(const TextCommand& command);
};

TextActions scan_control_codes(std::string_view text);
// The same for a string that may be cut or joined first, so that any byte may start a command.
TextActions scan_fragment(std::string_view text);

// Whether it draws no characters, but only flips, clears the screen and ends with a poke, or does
// some of these.
bool is_commands_only(std::string_view text);

}  // namespace tcart::analysis
