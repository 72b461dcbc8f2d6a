#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "archive/result.h"

// GitHub Actions takes commands from a job's log.
namespace tcart::verify {

// The command that marks a problem in a pull request. `workspace` is the top of the checkout.
std::string annotation(const std::string& cart, const archive::Problem& problem,
                       const std::filesystem::path& workspace);

// Breaks "##[", which begins a command anywhere in a line. The other form, "::", does so only at
// the start of one, where text from carts is never printed.
std::string without_commands(std::string text, std::string_view replacement = "## [");

}  // namespace tcart::verify
