#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tcart::cli {

enum class Exit { Success = 0, CartFailed = 1, Usage = 2 };

struct Range {
  double least, most;
};

// An option as data, from which the parser, the manual page and the completions are all made.
struct Option {
  // For options that may be repeated, and whose order among each other matters.
  using Handler = std::function<void(const std::string&)>;
  using Target =
      std::variant<bool*, int*, double*, std::string*, std::optional<int>*, std::optional<double>*,
                   std::optional<std::string>*, std::vector<std::string>*, Handler>;

  std::string names;  // "-o,--output", or a bare word for a positional argument.
  Target target;      // A plain target's value beforehand is the default.
  std::string help;
  std::string value_name = {};  // A name such as CART, FILE or DIR completes as a path.
  std::vector<std::string> choices = {};
  std::optional<Range> range = {};
  bool required = false;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Option> options;  // Their targets are kept alive by `run`.
  std::function<Exit()> run;    // May throw InputError.
};

std::vector<Command> all_commands();
std::optional<Command> find_command(std::string_view wanted);

}  // namespace tcart::cli
