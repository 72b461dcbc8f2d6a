#include "io/archive_root.h"

namespace tcart::io {

namespace fs = std::filesystem;

std::optional<fs::path> archive_root(const fs::path& folder) {
  std::error_code ignored;
  std::optional<fs::path> root;
  fs::path above = (fs::absolute(folder.empty() ? "." : folder, ignored) / "").lexically_normal();
  do {
    above = above.parent_path();
    if (fs::exists(above / kConfigName, ignored)) root = above;
    // In a worktree or a submodule, .git is a file.
    if (fs::exists(above / ".git", ignored)) return root.value_or(above);
  } while (above.has_relative_path());
  return root;
}

}  // namespace tcart::io
