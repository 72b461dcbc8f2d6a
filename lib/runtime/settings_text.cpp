#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <sstream>

#include "base/ascii.h"
#include "base/number_text.h"
#include "base/plain_text.h"
#include "runtime/runtime.h"

namespace tcart::runtime {
namespace {

constexpr std::array<std::string_view, 6> kButtonNames = {"left", "right", "up", "down", "o", "x"};
constexpr std::array<std::string_view, 3> kClickNames = {"click", "right-click", "middle-click"};

template <size_t count>
std::optional<int> position_in(const std::array<std::string_view, count>& names,
                               std::string_view word) {
  const auto found = std::find(names.begin(), names.end(), word);
  return found == names.end() ? std::nullopt : std::optional<int>(found - names.begin());
}

std::optional<int> whole_number(std::string_view text) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

// "90" is a tick, and "1.5s" a time in seconds.
std::optional<Ticks> parse_time(std::string_view word) {
  if (word.starts_with('-')) return std::nullopt;
  if (!word.ends_with('s')) return whole_number(word);
  word.remove_suffix(1);
  const std::optional<Fix> seconds = parse_literal(word);
  const bool wrapped = whole_number(word.substr(0, word.find('.'))).value_or(0) > INT16_MAX;
  if (!seconds || wrapped) return std::nullopt;
  return static_cast<Ticks>(std::lround(seconds->to_double() * kTicksPerSecond));
}

bool read_control(std::string_view word, Controls& controls) {
  if (const size_t comma = word.find(','); word.starts_with("mouse=") && comma != word.npos) {
    const auto x = whole_number(word.substr(0, comma).substr(word.find('=') + 1));
    const auto y = whole_number(word.substr(comma + 1));
    controls.mouse_x = x.value_or(0);
    controls.mouse_y = y.value_or(0);
    return x && y;
  }
  if (const auto click = position_in(kClickNames, word)) {
    controls.mouse_buttons |= 1 << *click;
    return true;
  }
  const bool second_player = word.starts_with("p2.");
  const auto button = position_in(kButtonNames, word.substr(second_player ? 3 : 0));
  if (button) controls.buttons |= 1 << (*button + (second_player ? 8 : 0));
  return button.has_value();
}

}  // namespace

InputScript parse_input_script(std::string_view text, std::string_view name) {
  InputScript script;
  std::istringstream lines(lower_case(plain_text(text, name)));
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const auto refuse = [&](std::string_view word, std::string_view problem) {
      return InputError(fmt::format("{}:{}: '{:.40}' {}", name, number, word, problem));
    };
    std::istringstream words(line.substr(0, line.find('#')));
    std::string word;
    if (!(words >> word)) continue;
    const std::optional<Ticks> tick = parse_time(word);
    if (!tick) throw refuse(word, "is not a time: write a tick, as 90, or seconds, as 1.5s");
    const ControlChange before = script.empty() ? ControlChange{} : script.back();
    if (*tick < before.tick) throw refuse(word, "is earlier than the line before");
    Controls controls{.mouse_x = before.controls.mouse_x, .mouse_y = before.controls.mouse_y};
    if (before.ends) throw refuse(word, "comes after the end");
    bool ends = false;
    while (words >> word) {
      if (word == "end") {
        ends = true;
      } else if (!read_control(word, controls)) {
        throw refuse(word,
                     fmt::format("is not one of {}, p2.BUTTON, mouse=X,Y, {}, end",
                                 fmt::join(kButtonNames, ", "), fmt::join(kClickNames, ", ")));
      }
    }
    script.push_back({*tick, controls, ends});
  }
  return script;
}

std::string input_script_text(const InputScript& script) {
  std::string text;
  Controls before;
  for (const auto& [tick, controls, ends] : script) {
    text += std::to_string(tick);
    for (const int player : {0, 1}) {
      for (size_t button = 0; button < kButtonNames.size(); ++button) {
        if ((controls.buttons >> (8 * player + button) & 1) != 0)
          text += fmt::format(" {}{}", player == 1 ? "p2." : "", kButtonNames[button]);
      }
    }
    if (controls.mouse_x != before.mouse_x || controls.mouse_y != before.mouse_y)
      text += fmt::format(" mouse={},{}", controls.mouse_x, controls.mouse_y);
    for (size_t click = 0; click < kClickNames.size(); ++click) {
      if ((controls.mouse_buttons >> click & 1) != 0)
        text += fmt::format(" {}", kClickNames[click]);
    }
    text += ends ? " end\n" : "\n";
    before = controls;
  }
  return text;
}

Date parse_date(std::string_view text) {
  const std::string terminated(text);
  Date date;
  int length = 0;
  std::sscanf(terminated.c_str(), "%4d-%2d-%2d%n%*1[T ]%2d:%2d%n:%2d%n", &date.year, &date.month,
              &date.day, &length, &date.hour, &date.minute, &length, &date.second, &length);
  const std::chrono::year_month_day day = std::chrono::year(date.year) / date.month / date.day;
  const auto below = [](int value, int limit) { return value >= 0 && value < limit; };
  if (length == 0 || length != std::ssize(text) || !day.ok() || !below(date.hour, 24) ||
      !below(date.minute, 60) || !below(date.second, 60)) {
    throw InputError(
        fmt::format("'{:.40}' is not a date: write 2024-12-31 or 2024-12-31T23:59:59", text));
  }
  return date;
}

Fix parse_seed(std::string_view text) {
  const std::optional<Fix> seed = parse_number(text);
  if (!seed)
    throw InputError(fmt::format("'{:.40}' is not a seed: write a number, such as 7", text));
  return *seed;
}

}  // namespace tcart::runtime
