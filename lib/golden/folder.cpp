#include "golden/folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "io/archive_root.h"
#include "io/input.h"
#include "io/output.h"
#include "io/paths.h"
#include "io/temporary.h"

namespace tcart::golden {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".golden";
constexpr std::string_view kUsualName = "golden";

// ".." is stored as "_up". A real "_up" or "__up" gains an underscore, so that nothing collides.
bool is_up_word(std::string_view part) {
  return part.ends_with("_up") && part.find_first_not_of('_') == part.size() - 2;
}

std::string stored_part(const std::string& part) {
  if (part == "..") return "_up";
  return is_up_word(part) ? fmt::format("_{}", part) : part;
}

std::string real_part(const std::string& part) {
  if (part == "_up") return "..";
  return is_up_word(part) ? part.substr(1) : part;
}

bool leads_out(const fs::path& relative) { return !relative.empty() && *relative.begin() == ".."; }

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

// Links are passed over.
template <class Test>
bool any_file(const fs::path& folder, Test passes) {
  std::error_code ignored;
  fs::recursive_directory_iterator entries(folder, fs::directory_options::skip_permission_denied,
                                           ignored);
  return std::any_of(begin(entries), end(entries), [&](const fs::directory_entry& entry) {
    return !entry.is_symlink() && entry.is_regular_file() && passes(entry.path());
  });
}

template <class Visit>
void for_each_file(const fs::path& folder, Visit visit) {
  any_file(folder, [&](const fs::path& file) {
    visit(file);
    return false;
  });
}

bool has_golden_files(const fs::path& folder) {
  return any_file(folder, [](const fs::path& file) { return file.extension() == kExtension; });
}

// Above the archive's root, a golden folder may be another archive's: it has to mirror this path.
std::optional<fs::path> nearest_in_use(const fs::path& start) {
  const std::optional<fs::path> root = io::archive_root(start);
  fs::path below;
  for (fs::path above = start;; below = above.filename(), above = above.parent_path()) {
    const fs::path folder = above / kUsualName;
    if (has_golden_files(root && io::begins_with(above, *root) ? folder : folder / below)) {
      return folder;
    }
    if (is_there(above / ".git") || !above.has_relative_path()) return std::nullopt;
  }
}

}  // namespace

Folder::Folder(const fs::path& folder)
    : folder_(io::tidy_path(folder)),
      base_(io::absolute_path(folder).parent_path()),
      real_base_(fs::weakly_canonical(base_)) {
  if (folder.empty() || (fs::exists(folder_) && !fs::is_directory(folder_))) {
    throw InputError(fmt::format("'{}' is not a folder", folder.string()));
  }
}

Folder Folder::find(const fs::path& carts_folder) {
  if (has_golden_files(kUsualName)) return Folder(kUsualName);
  const fs::path start = io::absolute_path(carts_folder);
  if (const std::optional<fs::path> found = nearest_in_use(start)) {
    return Folder(io::shown_path(*found));
  }
  fs::path home = io::archive_root(".").value_or(fs::current_path());
  if (!io::begins_with(start, home)) home = io::archive_root(start).value_or(home);
  return Folder(io::shown_path(home / kUsualName));
}

std::string Folder::key_of(const fs::path& cart) const {
  const fs::path absolute = io::absolute_path(cart);
  fs::path relative = absolute.lexically_relative(base_);
  if (leads_out(relative)) {
    // One of the two may have been named through a link, as /tmp is on macOS.
    const fs::path real = fs::weakly_canonical(absolute.parent_path()) / absolute.filename();
    relative = real.lexically_relative(real_base_);
  }
  fs::path key;
  for (const fs::path& part : relative) key /= stored_part(part.string());
  return key.generic_string();
}

fs::path Folder::cart_of(const std::string& key) const {
  fs::path cart = real_base_;
  for (const fs::path& part : fs::path(key)) cart /= real_part(part.string());
  return io::tidy_path(cart);
}

fs::path Folder::file_of(const std::string& key) const {
  return folder_ / (key + std::string(kExtension));
}

std::optional<Golden> Folder::read(const std::string& key) const {
  const fs::path file = file_of(key);
  std::error_code error;
  const fs::file_type type = fs::status(file, error).type();
  if (type == fs::file_type::not_found) return std::nullopt;
  if (type != fs::file_type::regular) {
    throw GoldenError(error ? "cannot be read: " + error.message() : "is not a file");
  }
  try {
    return parse_golden(io::read_file(file, kMaxGoldenBytes));
  } catch (const InputError& failure) {
    throw GoldenError(fmt::format("is unreadable ({})", failure.what()));
  }
}

std::vector<std::string> Folder::keys() const {
  std::vector<std::string> keys;
  for_each_file(folder_, [&](const fs::path& file) {
    if (file.extension() != kExtension) return;
    keys.push_back(file.lexically_relative(folder_).replace_extension().generic_string());
  });
  std::sort(keys.begin(), keys.end());
  return keys;
}

bool Folder::is_ours(const std::string& key) const {
  try {
    return looks_golden(io::read_start(file_of(key), io::kKindHeadBytes));
  } catch (const InputError&) {
    return false;
  }
}

bool Folder::belongs_elsewhere(const std::string& key) const {
  const fs::path stem = io::absolute_path(folder_ / key);
  for (fs::path other = stem.parent_path(); other.has_relative_path();
       other = other.parent_path()) {
    if (is_there(Folder(other).cart_of(stem.lexically_relative(other).generic_string()))) {
      return true;
    }
  }
  return false;
}

// A pull request can put a link in a file's place, or on the way to it.
fs::path Folder::make_room_for(const std::string& key) const {
  fs::path file = file_of(key);
  std::error_code ignored;
  if (fs::is_symlink(file, ignored) || !io::lies_within(file.parent_path(), folder_)) {
    throw InputError(fmt::format("refusing to write '{}' through a symbolic link", file.string()));
  }
  io::make_folder(file.parent_path());
  return file;
}

// Its place shows that the file is a golden one, however damaged it is.
void Folder::write(const std::string& key, const Golden& golden) const {
  io::write_file(
      {.path = make_room_for(key), .kind = io::FileKind::Golden, .force = true, .in_place = true},
      format_golden(golden));
}

void Folder::move(const std::string& from, const std::string& to) const {
  std::error_code error;
  fs::rename(file_of(from), make_room_for(to), error);
  if (error) {
    throw InputError(fmt::format("cannot move '{}': {}", file_of(from).string(), error.message()));
  }
  remove(from);
}

void Folder::remove(const std::string& key) const {
  io::remove_file(file_of(key));
  std::error_code not_empty;
  fs::path parent = fs::path(key).parent_path();
  while (!parent.empty() && fs::remove(folder_ / parent, not_empty)) parent = parent.parent_path();
}

void Folder::remove_abandoned_files() const { for_each_file(folder_, io::remove_if_abandoned); }

}  // namespace tcart::golden
