#include "pack/svg/scanner.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tcart::pack::svg {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\f";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

constexpr std::array<std::pair<std::string_view, double>, 9> kUnits = {{{"", 1},
                                                                        {"px", 1},
                                                                        {"pt", 96.0 / 72},
                                                                        {"pc", 16},
                                                                        {"in", 96},
                                                                        {"cm", 96 / 2.54},
                                                                        {"mm", 96 / 25.4},
                                                                        {"q", 96 / 101.6},
                                                                        {"rem", kUsualFontSize}}};

std::optional<double> unit_size(std::string_view unit, double font_size = kUsualFontSize) {
  if (unit == "em") return font_size;
  if (unit == "ex") return font_size / 2;
  for (const auto& [name, size] : kUnits) {
    if (name == unit) return size;
  }
  return std::nullopt;
}

// Angles in degrees, and lengths in user units.
std::optional<double> transform_argument(Scanner& scanner) {
  const std::optional<double> value = scanner.number();
  if (!value) return std::nullopt;
  const std::string_view unit = scanner.unit();
  if (unit == "deg") return value;
  if (unit == "turn") return *value * 360;
  if (unit == "rad") return *value / radians(1);
  const std::optional<double> size = unit_size(unit);
  if (!size) return std::nullopt;
  return *value * *size;
}

std::optional<Transform> transform_step(std::string_view name, const std::vector<double>& v) {
  const size_t count = v.size();
  if (name == "matrix" && count == 6) return Transform{v[0], v[1], v[2], v[3], v[4], v[5]};
  if (name == "translate" && count == 2) return Transform::shift({v[0], v[1]});
  if (name == "scale" && count == 2) return Transform::scale({v[0], v[1]});
  if (name == "rotate" && count == 3) {
    return Transform::shift({v[1], v[2]}) * Transform::turn(radians(v[0])) *
           Transform::shift({-v[1], -v[2]});
  }
  if (count != 1) return std::nullopt;
  if (name == "translate" || name == "translatex") return Transform::shift({v[0], 0});
  if (name == "translatey") return Transform::shift({0, v[0]});
  if (name == "scale") return Transform::scale({v[0], v[0]});
  if (name == "scalex") return Transform::scale({v[0], 1});
  if (name == "scaley") return Transform::scale({1, v[0]});
  if (name == "rotate") return Transform::turn(radians(v[0]));
  if (name == "skewx") return Transform{1, 0, std::tan(radians(v[0])), 1, 0, 0};
  if (name == "skewy") return Transform{1, std::tan(radians(v[0])), 0, 1, 0, 0};
  return std::nullopt;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpaces) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  return result;
}

void Scanner::skip_separators() {
  rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n\f,"), rest_.size()));
}

bool Scanner::at_end() { return peek() == '\0'; }

char Scanner::peek() {
  skip_separators();
  return rest_.empty() ? '\0' : rest_.front();
}

bool Scanner::accept(char wanted) {
  if (at_end() || rest_.front() != wanted) return false;
  rest_.remove_prefix(1);
  return true;
}

// By hand, because strtod follows the locale, and macOS has no from_chars for doubles.
std::optional<double> Scanner::number() {
  skip_separators();
  size_t at = 0;
  const auto next = [&] { return at < rest_.size() ? rest_[at] : '\0'; };
  const auto sign = [&] {
    return next() == '-' || next() == '+' ? (rest_[at++] == '-' ? -1 : 1) : 1;
  };

  const int value_sign = sign();
  double digits = 0;
  int exponent = 0;
  bool any_digit = false;
  for (bool after_point = false; is_digit(next()) || (next() == '.' && !after_point); ++at) {
    if (next() == '.') {
      after_point = true;
      continue;
    }
    any_digit = true;
    const bool significant = digits < 1e15;
    if (significant) digits = digits * 10 + (next() - '0');
    exponent += int(!significant) - int(after_point);
  }
  if (!any_digit) return std::nullopt;

  if (next() == 'e' || next() == 'E') {
    const size_t mark = at++;
    const int exponent_sign = sign();
    if (!is_digit(next())) at = mark;
    int written = 0;
    for (; is_digit(next()); ++at) written = std::min(written * 10 + (next() - '0'), 1000);
    exponent += exponent_sign * written;
  }
  rest_.remove_prefix(at);
  double power = 1;
  for (int i = std::min(std::abs(exponent), 60); i > 0; --i) power *= 10;
  return value_sign * (exponent < 0 ? digits / power : digits * power);
}

std::optional<Vec> Scanner::pair() {
  const std::optional<double> x = number();
  const std::optional<double> y = number();
  if (!x || !y) return std::nullopt;
  return Vec{*x, *y};
}

std::string_view Scanner::unit() {
  size_t size = 0;
  while (size < rest_.size() && (is_letter(rest_[size]) || rest_[size] == '%')) ++size;
  const std::string_view letters = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return letters;
}

std::string_view Scanner::word() {
  skip_separators();
  return unit();
}

std::optional<double> parse_length(std::string_view text, double whole, double font_size) {
  Scanner scanner(text);
  const std::optional<double> value = scanner.number();
  const std::string unit = lower_case(scanner.unit());
  const std::optional<double> size = unit == "%" ? whole / 100 : unit_size(unit, font_size);
  if (!value || !size || !scanner.at_end()) return std::nullopt;
  return *value * *size;
}

std::optional<Transform> parse_transform(std::string_view text) {
  Transform result;
  if (trimmed(text) == "none") return result;
  for (Scanner scanner(text); !scanner.at_end();) {
    const std::string name = lower_case(scanner.word());
    if (!scanner.accept('(')) return std::nullopt;
    std::vector<double> arguments;
    while (!scanner.accept(')')) {
      const std::optional<double> argument = transform_argument(scanner);
      if (!argument) return std::nullopt;
      arguments.push_back(*argument);
    }
    const std::optional<Transform> step = transform_step(name, arguments);
    if (!step) return std::nullopt;
    result = result * *step;
  }
  return result;
}

}  // namespace tcart::pack::svg
