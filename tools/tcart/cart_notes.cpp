#include "cart_notes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "console.h"
#include "syntax/hints.h"

namespace tcart::cli {

void note_repairs(const Cart& cart) {
  if (const std::optional<Diagnostic> slip = syntax::find_floor_division(cart.code)) {
    const Location at = locate(cart, slip->span.begin);
    print_warning(fmt::format("{}:{}:{}: {}", at.file, at.line, at.column, slip->message));
  }
  const std::vector<std::string> repaired = repairs(cart);
  if (repaired.empty()) return;
  print_note(
      fmt::format("{}: undid damage from pasting: {}", cart.name, fmt::join(repaired, ", ")));
}

}  // namespace tcart::cli
