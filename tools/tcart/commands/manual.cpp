#include <fmt/core.h>

#include "command.h"
#include "console.h"
#include "help.h"
#include "option_text.h"

namespace tcart::cli::manual_command {
namespace {

// One line of roff that shows `text` as it is.
std::string roff(std::string_view text) {
  std::string line = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': line += "\\e"; break;
      case '-': line += "\\-"; break;
      case '\'': line += "\\(aq"; break;
      case '"': line += "\\(dq"; break;
      case '\n': line += ' '; break;
      default: line += c;
    }
  }
  return line;
}

std::string section(const Command& command) {
  std::string text =
      fmt::format(".SS \"{}\"\n{}\n", roff(synopsis(command)), roff(command.summary));
  for (const Option& option : command.options) {
    text +=
        fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(signature(option)), roff(explanation(option)));
  }
  text += ".PP\nExamples:\n";
  for (const std::string& example : command.examples) {
    text += fmt::format(".IP \"\" 4\n{}\n", roff(example));
  }
  return text;
}

Exit print_manual() {
  std::string sections;
  for (const Command& command : all_commands()) sections += section(command);
  print_styled(fmt::format(R"(.TH TCART 1 "" "tcart {0}" "User Commands"
.ad l
.nh
.SH NAME
tcart \- {1}
.SH SYNOPSIS
.B tcart
.I COMMAND
.RI [ options ]
.SH DESCRIPTION
A tweetcart is a PICO\-8 program that fits in a post.
A cart is a .lua, .p8 or .p8.png file, or \- for standard input.
Outputs are written atomically, and never over an input.
.SH COMMANDS
{2}.SH ENVIRONMENT
.TP
.B NO_COLOR
Switches colour off.
.TP
.B GITHUB_ACTIONS
If it is true, \fBtcart verify\fR annotates the carts that fail.
.SH FILES
.TP
.I tcart.toml
The settings of an archive, for \fBtcart verify\fR and \fBtcart gallery\fR.
.SH "EXIT STATUS"
{3}.
)",
                           version(), kPurpose, sections, kExitCodes));
  return Exit::Success;
}

}  // namespace

Command define() {
  return {"manual",
          "Print the manual page, as roff",
          {"tcart manual | man -l -  # read it without installing it"},
          {},
          print_manual};
}

}  // namespace tcart::cli::manual_command
