#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "pack/geometry.h"

namespace tcart::pack::svg {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// Reads attribute values. Each call first skips spaces and commas.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  bool at_end();
  char peek();  // '\0' at the end.
  bool accept(char wanted);
  std::optional<double> number();
  std::optional<Vec> pair();
  // Letters and per cent signs, directly after what was last read. May be empty.
  std::string_view unit();
  std::string_view word();

 private:
  void skip_separators();

  std::string_view rest_;
};

inline constexpr double kUsualFontSize = 16;

// In user units. `whole` is what 100% stands for.
std::optional<double> parse_length(std::string_view text, double whole,
                                   double font_size = kUsualFontSize);

// A `transform` attribute or property.
std::optional<Transform> parse_transform(std::string_view text);

}  // namespace tcart::pack::svg
