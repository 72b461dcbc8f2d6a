#include "help.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "console.h"
#include "option_text.h"

namespace tcart::cli {
namespace {

constexpr size_t kWidth = 80;

struct Row {
  std::string term;
  std::string meaning;
};

// Breaks text that starts at column `indent`, and indents its further lines to match.
std::string wrap(std::string_view text, size_t indent) {
  std::string wrapped;
  while (indent + text.size() > kWidth) {
    const size_t space = text.rfind(' ', kWidth - indent);
    if (space == std::string_view::npos) break;
    wrapped += fmt::format("{}\n{:{}}", text.substr(0, space), "", indent);
    text.remove_prefix(space + 1);
  }
  return wrapped.append(text) + '\n';
}

std::string heading(std::string_view text) {
  return fmt::format("\n{}\n", styled(text, Style::Bold));
}

std::string table(std::string_view name, const std::vector<Row>& rows, size_t width = 0) {
  if (rows.empty()) return {};
  for (const Row& row : rows) width = std::max(width, row.term.size());
  std::string text = heading(name);
  for (const Row& row : rows) {
    text += fmt::format("  {:{}}  {}", row.term, width, wrap(row.meaning, width + 4));
  }
  return text;
}

std::string commands_by_job(const std::vector<Command>& commands) {
  const std::vector<std::pair<std::string_view, std::vector<std::string_view>>> jobs = {
      {"Main commands:", {"minify", "render", "verify"}},
      {"Make a cart:", {"play", "sweep", "loop", "pack", "unpack"}},
      {"Share it:", {"count", "post", "convert", "gallery"}},
      {"Study it:", {"unminify", "run", "profile", "diff"}}};
  std::map<std::string_view, Row> left;
  size_t width = 0;
  for (const Command& command : commands) {
    left[command.name] = {command.name, command.summary};
    width = std::max(width, command.name.size());
  }
  std::string text;
  std::vector<Row> rows;
  for (const auto& [job, names] : jobs) {
    for (const std::string_view name : names) {
      rows.push_back(left.at(name));
      left.erase(name);
    }
    text += table(job, std::exchange(rows, {}), width);
  }
  for (const auto& [name, row] : left) rows.push_back(row);
  return text + table("Other commands:", rows, width);
}

// An example's comment goes above it, where it cannot make the line too long.
std::string examples(const std::vector<std::string>& lines) {
  std::string text = heading("Examples:");
  bool under_comment = false;
  for (const std::string_view line : lines) {
    const size_t comment = line.find(" # ");
    if (under_comment && comment == std::string_view::npos) text += '\n';
    under_comment = comment != std::string_view::npos;
    if (under_comment) {
      text += fmt::format("  {}\n", styled(line.substr(comment + 1), Style::Dim));
    }
    const std::string_view code = line.substr(0, comment);
    text += fmt::format("  {}\n", code.substr(0, code.find_last_not_of(' ') + 1));
  }
  return text;
}

std::string opening(std::string_view summary, std::string_view usage) {
  return fmt::format("{}\n{} {}\n", wrap(summary, 0), styled("Usage:", Style::Bold), usage);
}

}  // namespace

std::string_view version() { return TCART_VERSION; }

std::string overview_help(const std::vector<Command>& commands) {
  return opening(kPurpose, "tcart COMMAND [options]") + commands_by_job(commands) +
         table("Options:", {{"-h, --help", "Show this help, or after a command, its own"},
                            {"--version", "Show the version"}}) +
         examples({"tcart minify orbit.lua  # make it fit a post",
                   "tcart render orbit.lua -o orbit.gif  # one seamless loop",
                   "tcart verify  # check cartridges/ against golden/"}) +
         heading("Exit codes:") + fmt::format("  {}", wrap(kExitCodes, 2));
}

std::string command_help(const Command& command) {
  std::vector<Row> arguments;
  std::vector<Row> options;
  for (const Option& option : command.options) {
    const std::string_view indent = option.names.starts_with("--") ? "    " : "";
    (is_positional(option) ? arguments : options)
        .push_back({fmt::format("{}{}", indent, signature(option)), explanation(option)});
  }
  options.push_back({"-h, --help", "Show this help"});
  return opening(command.summary, synopsis(command)) + table("Arguments:", arguments) +
         table("Options:", options) + examples(command.examples);
}

}  // namespace tcart::cli
