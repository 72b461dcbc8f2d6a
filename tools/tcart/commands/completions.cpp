#include <fmt/core.h>

#include <memory>

#include "command.h"
#include "console.h"
#include "option_text.h"

namespace tcart::cli::completions_command {
namespace {

using Commands = std::vector<Command>;

enum class Value { None, Choice, Folder, File, Other };

Value value_of(const Option& option) {
  if (is_flag(option)) return Value::None;
  if (!option.choices.empty()) return Value::Choice;
  const std::string name = placeholder(option);
  if (name == "DIR" || name == "SITE") return Value::Folder;
  const bool path = name == "CART" || name == "FILE" || name == "OUT" || name == "PATH";
  return path || is_positional(option) ? Value::File : Value::Other;
}

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) {
    if (!text.empty()) text += ' ';
    text += word;
  }
  return text;
}

std::string backslashed(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    if (c == '\\' || special.find(c) != std::string_view::npos) result += '\\';
    result += c;
  }
  return result;
}

std::string double_quoted(std::string_view text, std::string_view special) {
  return fmt::format("\"{}\"", backslashed(text, special));
}

// Where nothing is offered, `-o default` has bash complete file names.
std::string bash_script(const Commands& commands) {
  std::vector<std::string> names;
  std::string values;
  std::string words;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> options = {"--help"};
    for (const Option& option : command.options) {
      if (is_positional(option)) {
        if (!option.choices.empty()) {
          words += fmt::format("      {}:[!-]*|{}:) words='{}' ;;\n", command.name, command.name,
                               joined(option.choices));
        }
        continue;
      }
      options.push_back(title(option));
      if (option.choices.empty()) continue;
      for (const std::string& spelling : spellings(option)) {
        values += fmt::format("    {}:{}) words='{}' ;;\n", command.name, spelling,
                              joined(option.choices));
      }
    }
    words += fmt::format("      {}:-*) words='{}' ;;\n", command.name, joined(options));
  }
  return fmt::format(R"sh(_tcart() {{
  local current=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}}:${{COMP_WORDS[COMP_CWORD - 1]}} in
    help:help) words='{0}' ;;
{1}    *) case ${{COMP_WORDS[1]}}:$current in
{2}    esac ;;
  esac
  ((COMP_CWORD > 1)) || words='{0} help --help --version'
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _tcart tcart
)sh",
                     joined(names), values, words);
}

std::string zsh_action(const Option& option) {
  const std::string name = backslashed(placeholder(option), ":");
  switch (value_of(option)) {
    case Value::None: return {};
    case Value::Choice: return fmt::format(":{}:({})", name, joined(option.choices));
    case Value::Folder: return fmt::format(":{}:_files -/", name);
    case Value::File: return fmt::format(":{}:_files", name);
    case Value::Other: break;
  }
  return fmt::format(":{}: ", name);
}

std::string zsh_script(const Commands& commands) {
  const auto quoted = [](std::string_view text) { return double_quoted(text, "\"$`"); };
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += fmt::format("    {}\n", quoted(command.name + ':' + command.summary));
    cases += fmt::format("  {}) _arguments -S '--help[Show help]'", command.name);
    for (const Option& option : command.options) {
      for (const std::string& spelling : spellings(option)) {
        std::string spec = is_list(option) ? "*" : "";
        if (!is_positional(option)) {
          spec += fmt::format("{}[{}]", spelling, backslashed(option.help, "[]:"));
        }
        cases += fmt::format(" \\\n    {}", quoted(spec + zsh_action(option)));
      }
    }
    cases += " ;;\n";
  }
  return fmt::format(R"sh(#compdef tcart
if ((CURRENT == 2)) || [[ $words[2] == help ]]; then
  local -a summaries=(
{}  )
  _describe command summaries
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     summaries, cases);
}

std::string fish_arguments(const Option& option) {
  switch (value_of(option)) {
    case Value::None: return {};
    case Value::Choice: return fmt::format(" -x -a '{}'", joined(option.choices));
    case Value::Folder: return " -x -a '(__fish_complete_directories)'";
    case Value::File: return " -r -F";
    case Value::Other: break;
  }
  return " -x";
}

std::string fish_script(const Commands& commands) {
  const auto quoted = [](std::string_view text) { return double_quoted(text, "\"$"); };
  std::string script = "complete -c tcart -s h -l help -d 'Show help'\n";
  for (const Command& command : commands) {
    script += fmt::format("complete -c tcart -n __fish_use_subcommand -f -a {} -d {}\n",
                          command.name, quoted(command.summary));
    for (const Option& option : command.options) {
      if (is_positional(option) && option.choices.empty()) continue;
      script += fmt::format("complete -c tcart -n '__fish_seen_subcommand_from {}'", command.name);
      for (const std::string& name : spellings(option)) {
        if (name.starts_with("--")) {
          script += fmt::format(" -l {}", name.substr(2));
        } else if (name.starts_with('-')) {
          script += fmt::format(" -s {}", name.substr(1));
        }
      }
      script += fmt::format("{} -d {}\n", fish_arguments(option), quoted(option.help));
    }
  }
  return script;
}

}  // namespace

Command define() {
  auto shell = std::make_shared<std::string>();
  return {"completions",
          "Print a shell's completion script",
          {"source <(tcart completions bash)  # for this shell only",
           "tcart completions fish > ~/.config/fish/completions/tcart.fish"},
          {{.names = "shell",
            .target = shell.get(),
            .help = "The shell",
            .choices = {"bash", "zsh", "fish"},
            .required = true}},
          [shell] {
            const auto script = *shell == "bash"  ? bash_script
                                : *shell == "zsh" ? zsh_script
                                                  : fish_script;
            print_styled(script(all_commands()));
            return Exit::Success;
          }};
}

}  // namespace tcart::cli::completions_command
