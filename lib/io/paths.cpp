#include "io/paths.h"

#include <algorithm>

namespace tcart::io {

namespace fs = std::filesystem;

fs::path tidy_path(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

fs::path absolute_path(const fs::path& path) {
  return tidy_path(path.is_absolute() ? path : fs::absolute(path.empty() ? "." : path));
}

fs::path shown_path(const fs::path& path) {
  return absolute_path(path).lexically_proximate(fs::current_path());
}

bool begins_with(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  std::error_code error;
  const fs::path inner = fs::weakly_canonical(absolute_path(path), error);
  if (error) return false;
  const fs::path outer = fs::weakly_canonical(absolute_path(folder), error);
  return !error && begins_with(inner, outer);
}

}  // namespace tcart::io
