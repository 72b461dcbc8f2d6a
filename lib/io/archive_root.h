#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace tcart::io {

inline constexpr std::string_view kConfigName = "tcart.toml";

// The root of the archive that `folder` is in, as an absolute path with links left as they are.
// It is the nearest folder, at or above this one, that has a tcart.toml or is the top of a git
// repository. A tcart.toml beneath another in the same repository only adds settings.
std::optional<std::filesystem::path> archive_root(const std::filesystem::path& folder);

}  // namespace tcart::io
