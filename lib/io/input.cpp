#include "io/input.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <map>
#include <memory>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/diagnostic.h"
#include "os/files.h"

namespace tcart::io {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const {
    if (file != stdin) std::fclose(file);
  }
};

std::string size_text(size_t bytes) {
  constexpr size_t kKilobyte = 1024;
  constexpr size_t kMegabyte = kKilobyte * kKilobyte;
  if (bytes >= kMegabyte && bytes % kMegabyte == 0) return fmt::format("{} MB", bytes / kMegabyte);
  if (bytes >= kKilobyte && bytes % kKilobyte == 0) return fmt::format("{} KB", bytes / kKilobyte);
  return fmt::format("{} bytes", bytes);
}

std::optional<os::FileId> id_of(const fs::path& path, std::FILE* standard) {
  return is_standard_stream(path) ? os::id_of(standard) : os::id_of(path);
}

// One list for the whole process, so that no command can forget an input.
std::mutex inputs_mutex;
std::map<os::FileId, fs::path> inputs;

enum class Excess : uint8_t { Refused, Ignored };

std::string read_up_to(const fs::path& path, size_t max_bytes, Excess excess) {
  const bool standard = is_standard_stream(path);
  const auto failure = [&](const std::string& cause) {
    const std::string name = standard ? "standard input" : fmt::format("'{}'", path.string());
    return InputError(fmt::format("cannot read {}: {}", name, cause));
  };
  std::error_code error;
  if (!standard && fs::is_directory(path, error)) throw failure("it is a folder");
  const std::unique_ptr<std::FILE, Closer> file(standard ? stdin : os::open_file(path, "rb"));
  if (!file) throw failure(std::generic_category().message(errno));

  const auto too_long = [&] { return failure("it is over the limit of " + size_text(max_bytes)); };
  std::string bytes;
  if (const uintmax_t size = standard ? 0 : fs::file_size(path, error); !error) {
    if (size > max_bytes && excess == Excess::Refused) throw too_long();
    bytes.reserve(std::min<uintmax_t>(size, max_bytes));
  }
  std::array<char, 16384> block;
  while (!std::feof(file.get()) && bytes.size() <= max_bytes) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    if (std::ferror(file.get())) throw failure(std::generic_category().message(errno));
  }
  if (bytes.size() > max_bytes && excess == Excess::Refused) throw too_long();
  bytes.resize(std::min(bytes.size(), max_bytes));
  return bytes;
}

}  // namespace

bool is_standard_stream(const fs::path& path) { return path == "-"; }

std::string read_file(const fs::path& path, size_t max_bytes) {
  note_input(path);
  return read_up_to(path, max_bytes, Excess::Refused);
}

std::string read_start(const fs::path& path, size_t max_bytes) {
  return read_up_to(path, max_bytes, Excess::Ignored);
}

void note_input(const fs::path& path) {
  const std::optional<os::FileId> id = id_of(path, stdin);
  const std::lock_guard lock(inputs_mutex);
  if (id) inputs[*id] = path;
}

std::optional<fs::path> name_as_input(const fs::path& output) {
  const std::optional<os::FileId> id = id_of(output, stdout);
  const std::lock_guard lock(inputs_mutex);
  const auto found = id ? inputs.find(*id) : inputs.end();
  // A new file can get the identity of one that has been deleted.
  if (found == inputs.end() || id_of(found->second, stdin) != id) return std::nullopt;
  return found->second;
}

}  // namespace tcart::io
