#include <fmt/core.h>

#include <cstdio>
#include <new>

#include "arguments.h"
#include "base/diagnostic.h"
#include "base/spelling.h"
#include "command.h"
#include "console.h"
#include "help.h"
#include "io/temporary.h"
#include "option_text.h"

namespace tcart::cli {
namespace {

Command require_command(const std::string& name) {
  if (std::optional<Command> command = find_command(name)) return *std::move(command);
  std::vector<std::string> known = {"help", "--help", "--version"};
  for (const Command& command : all_commands()) known.push_back(command.name);
  throw InputError(fmt::format("unknown {} '{}'{}\nRun 'tcart --help' to list the commands.",
                               name.starts_with('-') ? "option" : "command", name,
                               did_you_mean(name, known)));
}

Exit run_command(const Command& command, std::vector<std::string> words) {
  try {
    if (parse_arguments(command, std::move(words)) == Request::Help) {
      print_styled(command_help(command));
      return Exit::Success;
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}\nUsage: {}\nRun 'tcart {} --help' for options and examples.",
                                 error.what(), synopsis(command), command.name));
  }
  return command.run();
}

Exit dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    print_styled(overview_help(all_commands()));
    return Exit::Usage;
  }
  const std::string& first = words.front();
  if (first == "--version" || first == "-V") {
    print_line(fmt::format("tcart {}", version()));
  } else if (first == "--help" || first == "-h" || first == "help") {
    const bool names_command = words.size() > 1 && !words[1].starts_with('-');
    print_styled(names_command ? command_help(require_command(words[1]))
                               : overview_help(all_commands()));
  } else {
    return run_command(require_command(first), {words.begin() + 1, words.end()});
  }
  return Exit::Success;
}

Exit run(int argc, char** argv) {
  try {
    io::clean_up_on_signals();
    const Exit exit = dispatch(os::start_up(argc, argv));
    finish_standard_output();
    return exit;
  } catch (const CartError& error) {
    print_error(error.what());
    return Exit::CartFailed;
  } catch (const std::bad_alloc&) {
    print_error("out of memory");
  } catch (const std::exception& error) {
    print_error(error.what());
  }
  return Exit::Usage;
}

}  // namespace
}  // namespace tcart::cli

int main(int argc, char** argv) { return static_cast<int>(tcart::cli::run(argc, argv)); }
