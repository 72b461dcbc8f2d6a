#include "io/temporary.h"

#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <thread>
#include <utility>

#include "os/files.h"
#include "os/process.h"

namespace tcart::io {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = ".tcart-";

std::atomic_flag paths_locked;

// Never destroyed, as a signal may come while the process exits.
std::list<fs::path>& paths() {
  static auto* const list = new std::list<fs::path>;
  return *list;
}

// The handler takes this lock too. So its holder must not be interrupted, nor allocate: the
// handler's thread may have been stopped inside the allocator.
class PathsLock : os::Uninterrupted {
 public:
  PathsLock() {
    while (paths_locked.test_and_set(std::memory_order_acquire)) std::this_thread::yield();
  }
  ~PathsLock() { paths_locked.clear(std::memory_order_release); }
};

void remove_all_temporaries() {
  // The lock is kept, so that no other thread starts a file in the meantime.
  while (paths_locked.test_and_set(std::memory_order_acquire)) continue;
  for (const fs::path& path : paths()) os::delete_file(path);
}

[[noreturn]] void throw_errno(int error = errno) {
  throw std::system_error(error, std::generic_category());
}

}  // namespace

void clean_up_on_signals() {
  paths();
  os::on_interruption(remove_all_temporaries);
}

void remove_if_abandoned(const fs::path& file) {
  const std::string name = file.filename().string();
  if (!name.starts_with(kPrefix) || !name.ends_with(".tmp")) return;
  os::ProcessId owner = 0;
  std::from_chars(name.data() + kPrefix.size(), name.data() + name.size(), owner);
  if (owner > 0 && !os::is_running(owner)) os::delete_file(file);
}

TemporaryFile::TemporaryFile(const fs::path& folder) {
  static std::atomic<unsigned> serial;
  std::list<fs::path>& all = paths();
  int descriptor = -1;
  for (int error = EEXIST; descriptor < 0;) {
    if (error != EEXIST) throw_errno(error);
    std::list<fs::path> added = {folder /
                                 fmt::format("{}{}-{}.tmp", kPrefix, os::process_id(), serial++)};
    entry_ = added.begin();
    const PathsLock lock;
    descriptor = os::create_file(*entry_);
    error = errno;
    if (descriptor >= 0) all.splice(all.end(), added);
  }
  stream_ = fdopen(descriptor, "wb");
  if (!stream_) throw_errno();
}

TemporaryFile::~TemporaryFile() {
  if (stream_) std::fclose(stream_);
  if (!moved_) os::delete_file(*entry_);
  std::list<fs::path> removed;
  const PathsLock lock;
  removed.splice(removed.end(), paths(), entry_);
}

void TemporaryFile::write(std::string_view bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), bytes.size(), 1, stream_) != 1) throw_errno();
}

void TemporaryFile::close() {
  if (stream_ && std::fclose(std::exchange(stream_, nullptr)) != 0) throw_errno();
}

void TemporaryFile::move_to(const fs::path& destination) {
  close();
  std::error_code missing;
  const fs::file_status old = fs::status(destination, missing);
  if (!missing) fs::permissions(*entry_, old.permissions() & fs::perms::all, missing);
  moved_ = os::replace_file(*entry_, destination);
  if (!moved_) throw_errno();
}

}  // namespace tcart::io
