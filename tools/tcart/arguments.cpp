#include "arguments.h"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "base/diagnostic.h"
#include "base/spelling.h"
#include "option_text.h"

// CLI11 splits the words among the options. Values are converted here, so that 010 is ten, NaN is
// refused, and messages read the same with every version of it.
namespace tcart::cli {
namespace {

using Words = std::vector<std::string>;

[[noreturn]] void refuse(const Option& option, std::string_view wanted, const std::string& given,
                         std::string_view advice = {}) {
  throw InputError(fmt::format("{} takes {}, not '{}'{}", title(option), wanted, given, advice));
}

template <class Number>
Number to_number(const Option& option, const std::string& word) {
  constexpr bool kWhole = std::is_integral_v<Number>;
  const Range range = option.range.value_or(
      Range{std::numeric_limits<Number>::lowest(), std::numeric_limits<Number>::max()});
  char* end = nullptr;
  const double value = std::strtod(word.c_str(), &end);
  const bool in_range = value >= range.least && value <= range.most;  // False for NaN.
  if (word.empty() || *end != '\0' || !in_range || (kWhole && value != std::floor(value))) {
    std::string wanted = kWhole ? "a whole number" : "a number";
    if (option.range) wanted += fmt::format(" from {}", range_text(range));
    refuse(option, wanted, word);
  }
  return static_cast<Number>(value);
}

struct Store {
  const Option& option;
  const std::string& word;

  void operator()(bool*) const {}
  void operator()(int* target) const { *target = to_number<int>(option, word); }
  void operator()(double* target) const { *target = to_number<double>(option, word); }
  void operator()(std::string* target) const { *target = word; }
  void operator()(Words* target) const { target->push_back(word); }
  void operator()(const Option::Handler& handler) const { handler(word); }
  template <class Value>
  void operator()(std::optional<Value>* target) const {
    (*this)(&target->emplace());
  }
};

void check_words(const Option& option, const Words& given) {
  if (given.empty() && option.required) {
    throw InputError(fmt::format("missing {}: {}", title(option), option.help));
  }
  const bool repeats =
      is_list(option) || is_flag(option) || std::holds_alternative<Option::Handler>(option.target);
  const Words& choices = option.choices;
  for (const std::string& word : given) {
    if (!choices.empty() && std::find(choices.begin(), choices.end(), word) == choices.end()) {
      refuse(option, alternatives(choices), word, did_you_mean(word, choices));
    }
    if (!repeats && word != given.front()) {
      throw InputError(fmt::format("{} is given twice, as '{}' and '{}'; it takes one value",
                                   title(option), given.front(), word));
    }
  }
}

[[noreturn]] void refuse_unknown(const Command& command, const std::string& word) {
  Words known = {"--help"};
  for (const Option& option : command.options) {
    if (!is_positional(option)) known.push_back(title(option));
  }
  const std::string name = word.substr(0, word.find('='));
  throw InputError(fmt::format("unknown option '{}'{}", name, did_you_mean(name, known)));
}

Words positional_words(const Command& command, const Words& left_over) {
  Words words;
  bool options_ended = false;
  for (const std::string& word : left_over) {
    if (options_ended || word == "-" || !word.starts_with('-')) {
      words.push_back(word);
    } else if (word == "--") {
      options_ended = true;
    } else {
      refuse_unknown(command, word);
    }
  }
  return words;
}

CLI::Option* declare(CLI::App& app, const Option& option) {
  if (is_positional(option)) return nullptr;
  if (is_flag(option)) return app.add_flag(option.names, *std::get<bool*>(option.target));
  return app.add_option(option.names)
      ->type_name(placeholder(option))
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

}  // namespace

Request parse_arguments(const Command& command, Words words) {
  CLI::App app;
  app.allow_extras();
  std::vector<CLI::Option*> declared;
  declared.reserve(command.options.size());
  for (const Option& option : command.options) declared.push_back(declare(app, option));
  try {
    std::reverse(words.begin(), words.end());
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return Request::Help;
  } catch (const CLI::ParseError& error) {
    for (const Option& option : command.options) {
      if (!is_flag(option) && std::string(error.what()).starts_with(title(option) + ": ")) {
        throw InputError(fmt::format("{} needs a value: {}", title(option), explanation(option)));
      }
    }
    throw InputError(error.what());
  }

  const Words positional = positional_words(command, app.remaining());
  auto next = positional.begin();
  for (size_t i = 0; i < declared.size(); ++i) {
    const Option& option = command.options[i];
    if (is_positional(option)) {
      const auto end = is_list(option) || next == positional.end() ? positional.end() : next + 1;
      check_words(option, Words(next, end));
      for (; next != end; ++next) std::visit(Store{option, *next}, option.target);
    } else {
      check_words(option, declared[i]->results());
    }
  }
  std::vector<size_t> stored(declared.size());
  for (const CLI::Option* given : app.parse_order()) {
    const size_t i = std::find(declared.begin(), declared.end(), given) - declared.begin();
    if (i == declared.size() || stored[i] == given->results().size()) continue;
    const Option& option = command.options[i];
    std::visit(Store{option, given->results()[stored[i]++]}, option.target);
  }
  if (next != positional.end()) throw InputError(fmt::format("unexpected argument '{}'", *next));
  return Request::Run;
}

}  // namespace tcart::cli
