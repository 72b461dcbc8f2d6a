#include "io/output_folder.h"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "base/diagnostic.h"
#include "io/input.h"
#include "io/output.h"

namespace tcart::io {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_write(const fs::path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot write '{}': {}", path.string(), cause));
}

// The nearest of `path` and the folders above it that exists. It must be a folder.
fs::path nearest_folder(const fs::path& path) {
  std::error_code ignored;
  fs::path above = path;
  while (above.has_relative_path() && !fs::exists(above, ignored)) above = above.parent_path();
  if (above.empty()) return ".";
  if (!fs::is_directory(above, ignored)) {
    throw InputError(
        fmt::format("cannot make the folder '{}': '{}' is a file", path.string(), above.string()));
  }
  return above;
}

}  // namespace

OutputFolder::OutputFolder(fs::path folder, const std::string& job, bool force)
    : folder_(std::move(folder)),
      waiting_room_(nearest_folder(folder_)),
      force_(force),
      old_(folder_, job),
      new_(old_) {
  if (folder_.empty() || is_standard_stream(folder_)) {
    throw InputError("the output is several files, so it must name a folder");
  }
  new_.clear();
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(waiting_room_, ignored)) {
    remove_if_abandoned(entry.path());
  }
}

void OutputFolder::check_place(const std::string& name) const {
  const fs::path file = folder_ / name;
  refuse_input(file);
  if (!is_plainly_within(folder_, name)) {
    throw InputError(fmt::format("refusing to write '{}' through a symbolic link", file.string()));
  }
  nearest_folder(file.parent_path());
  std::error_code ignored;
  if (fs::is_directory(file, ignored)) fail_to_write(file, "it is a folder");
}

void OutputFolder::check(const std::string& name) const {
  check_place(name);
  std::error_code missing;
  if (force_ || fs::is_empty(folder_ / name, missing) || missing) return;
  if (!old_.is_unchanged(name)) {
    refuse_replacing(folder_ / name, "tcart did not choose its name, or it has been changed since");
  }
}

void OutputFolder::add(const std::string& name, std::string_view bytes) {
  const fs::path file = folder_ / name;
  std::error_code ignored;
  if (fs::file_size(file, ignored) == bytes.size() && read_start(file, bytes.size()) == bytes) {
    check_place(name);
  } else {
    check(name);
  }
  const std::lock_guard lock(mutex_);
  try {
    waiting_.erase(name);
    TemporaryFile& temporary = waiting_.try_emplace(name, waiting_room_).first->second;
    temporary.write(bytes);
    temporary.close();
  } catch (const std::system_error& error) {
    waiting_.erase(name);
    fail_to_write(file, error.code().message());
  }
  new_.add(name, bytes);
}

void OutputFolder::commit() {
  // An input may have come to light since its name was added.
  for (const auto& [name, temporary] : waiting_) refuse_input(folder_ / name);
  // If the process is killed part-way, the old files and the new are both known as its own.
  old_.add_all(new_);
  old_.save();
  for (auto& [name, temporary] : waiting_) {
    const fs::path file = folder_ / name;
    make_folder(file.parent_path());
    try {
      temporary.move_to(file);
    } catch (const std::system_error& error) {
      fail_to_write(file, error.code().message());
    }
  }
  remove_old_files();
  new_.save();
  old_ = new_;
  waiting_.clear();
}

void OutputFolder::withdraw() {
  remove_old_files();
  old_.clear();
  old_.save();
}

void OutputFolder::remove_old_files() {
  for (const std::string& name : old_.names()) {
    if (waiting_.contains(name) || name_as_input(folder_ / name) || !old_.is_unchanged(name)) {
      continue;
    }
    remove_file(folder_ / name);
    std::error_code not_empty;
    fs::path parent = fs::path(name).parent_path();
    while (!parent.empty() && fs::remove(folder_ / parent, not_empty)) {
      parent = parent.parent_path();
    }
  }
}

}  // namespace tcart::io
