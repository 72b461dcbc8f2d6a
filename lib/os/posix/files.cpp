#include "os/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tcart::os {
namespace {

namespace fs = std::filesystem;

std::optional<FileId> id_in(const struct stat& status) {
  if (!S_ISREG(status.st_mode)) return std::nullopt;
  return FileId(status.st_dev, status.st_ino);
}

}  // namespace

std::optional<FileId> id_of(const fs::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? id_in(status) : std::nullopt;
}

std::optional<FileId> id_of(std::FILE* stream) {
  struct stat status {};
  return fstat(fileno(stream), &status) == 0 ? id_in(status) : std::nullopt;
}

bool is_stream(const fs::path& path) {
  std::error_code ignored;
  const std::string& name = path.native();
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
         name.starts_with("/proc/self/fd/") || fs::is_other(path, ignored);
}

bool is_writable(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

std::FILE* open_file(const fs::path& path, const char* mode) {
  return std::fopen(path.c_str(), mode);
}

int create_file(const fs::path& path) {
  return open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

void delete_file(const fs::path& path) { unlink(path.c_str()); }

bool replace_file(const fs::path& from, const fs::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

}  // namespace tcart::os
