#include "verify/github.h"

#include <fmt/core.h>

#include "io/paths.h"
#include "io/printable.h"

namespace tcart::verify {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : io::printable(text)) {
    if (special.find(c) == std::string_view::npos) {
      result += c;
    } else {
      result += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return result;
}

}  // namespace

std::string annotation(const std::string& cart, const archive::Problem& problem,
                       const std::filesystem::path& workspace) {
  const std::filesystem::path file =
      io::absolute_path(problem.location ? problem.location->file : cart)
          .lexically_relative(io::absolute_path(workspace));
  std::string place = fmt::format("file={}", escaped(file.generic_string(), "%\n:,"));
  if (problem.location) {
    place += fmt::format(",line={},col={}", problem.location->line, problem.location->column);
  }
  std::string message = fmt::format("{}: {}", cart, problem.message);
  if (!problem.detail.empty()) message += fmt::format("\n{}", problem.detail);
  return fmt::format("::error {},title=tcart verify ({})::{}", place, name_of(problem.fault),
                     escaped(message, "%\n"));
}

std::string without_commands(std::string text, std::string_view replacement) {
  constexpr std::string_view kOpening = "##[";
  for (size_t at = text.find(kOpening); at != std::string::npos; at = text.find(kOpening, at)) {
    text.replace(at, kOpening.size(), replacement);
  }
  return text;
}

}  // namespace tcart::verify
