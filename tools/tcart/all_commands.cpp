#include "command.h"

namespace tcart::cli {

#define TCART_COMMAND(name)  \
  namespace name##_command { \
    Command define();        \
  }
#include "commands.inc"
#undef TCART_COMMAND

std::vector<Command> all_commands() {
  return {
#define TCART_COMMAND(name) name##_command::define(),
#include "commands.inc"
#undef TCART_COMMAND
  };
}

std::optional<Command> find_command(std::string_view wanted) {
#define TCART_COMMAND(name) \
  if (wanted == #name) return name##_command::define();
#include "commands.inc"
#undef TCART_COMMAND
  return std::nullopt;
}

}  // namespace tcart::cli
