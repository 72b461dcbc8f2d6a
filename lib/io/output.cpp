#include "io/output.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/diagnostic.h"
#include "io/input.h"

namespace tcart::io {
namespace {

namespace fs = std::filesystem;

// Unlike canonical(), this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int kMaxLinks = 40;
  for (int links = 0; fs::is_symlink(path); ++links) {
    if (links == kMaxLinks) throw std::system_error(ELOOP, std::generic_category());
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

// These lead to whatever the shell has opened, which must not be replaced under it.
bool names_open_descriptor(const fs::path& path) {
  const std::string& name = path.native();
  return name.starts_with("/dev/std") || name.starts_with("/dev/fd/") ||
         name.starts_with("/proc/self/fd/");
}

std::optional<std::pair<dev_t, ino_t>> identify_regular_file(const fs::path& path, int standard) {
  struct stat status {};
  const int result =
      is_standard_stream(path) ? fstat(standard, &status) : stat(path.c_str(), &status);
  if (result != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return std::pair(status.st_dev, status.st_ino);
}

// Past this, no file is of a kind whose contents are weighed.
constexpr size_t kMaxWeighedBytes = size_t{16} << 20;

// Devices, pipes and empty files hold nothing to lose.
bool holds_something(const fs::path& path) {
  std::error_code error;
  return !is_standard_stream(path) && !names_open_descriptor(path) &&
         fs::file_size(path, error) > 0 && !error;
}

// Why the file that is there must stay, short of force. Empty if it need not.
std::string objection_to(const Output& output) {
  if (!holds_something(output.path)) return {};
  const std::string old = read_start(output.path, output.loss ? kMaxWeighedBytes : kKindHeadBytes);
  const FileKind kind = kind_of(output.path.filename().string(), old, fs::file_size(output.path));
  if (kind != output.kind) {
    return fmt::format("it is {}, not {}", describe(kind), describe(output.kind));
  }
  return output.loss ? output.loss(old) : "";
}

std::string_view as_text(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace

void refuse_input(const fs::path& path) {
  if (const std::optional<fs::path> input = name_as_input(path)) {
    throw InputError(fmt::format("refusing to write over the input '{}'; choose another output",
                                 (is_standard_stream(path) ? *input : path).string()));
  }
}

void refuse_replacing(const fs::path& path, std::string_view reason) {
  throw InputError(
      fmt::format("refusing to replace '{}': {}; choose another output, or give --force",
                  path.string(), reason));
}

void check(const Output& output) {
  if (!output.in_place) refuse_input(output.path);
  if (output.force) return;
  if (const std::string objection = objection_to(output); !objection.empty()) {
    refuse_replacing(output.path, objection);
  }
}

bool withdraw(const Output& output) {
  if (!holds_something(output.path) || (!output.in_place && name_as_input(output.path)) ||
      !objection_to(output).empty()) {
    return false;
  }
  // A link stays, to lead to the next file.
  remove_file(follow_links(output.path));
  return true;
}

OutputFile::OutputFile(const Output& output) : OutputFile((check(output), output.path)) {
  in_place_ = output.in_place;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (path_.empty()) throw InputError("the name of the output file is empty");
  try {
    open();
  } catch (const std::system_error& error) {
    fail(error.code().value());
  }
}

OutputFile::~OutputFile() {
  if (stream_ && stream_ != stdout) std::fclose(stream_);
}

void OutputFile::open() {
  if (is_standard_stream(path_)) {
    stream_ = stdout;
    return;
  }
  struct stat status {};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (exists && (!S_ISREG(status.st_mode) || names_open_descriptor(path_))) {
    stream_ = std::fopen(path_.c_str(), "ab");
  } else {
    if (exists && access(path_.c_str(), W_OK) != 0) fail(errno);
    destination_ = follow_links(path_);
    const int descriptor = temporary_.emplace(destination_.parent_path()).descriptor();
    if (exists) fchmod(descriptor, status.st_mode & 0777);
    stream_ = fdopen(descriptor, "wb");
  }
  if (!stream_) fail(errno);
}

void OutputFile::write(std::string_view bytes) {
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(errno);
}

void OutputFile::write(std::span<const uint8_t> bytes) { write(as_text(bytes)); }

void OutputFile::commit() {
  std::FILE* const stream = std::exchange(stream_, nullptr);
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(errno);
  // An input may have come to light since the file was opened.
  if (!in_place_) refuse_input(path_);
  try {
    if (temporary_) temporary_->move_to(destination_);
  } catch (const std::system_error& error) {
    fail(error.code().value());
  }
  temporary_.reset();
}

void OutputFile::fail(int error) const {
  std::string cause = std::generic_category().message(error);
  if (error == ENOENT) cause = "its folder does not exist";
  if (error == EISDIR) cause = "it is a folder";
  const std::string name =
      is_standard_stream(path_) ? "to standard output" : fmt::format("'{}'", path_.string());
  throw InputError(fmt::format("cannot write {}: {}", name, cause));
}

void write_file(const Output& output, std::string_view bytes) {
  // The same bytes lose nothing, whatever they are taken for.
  Output checked = output;
  checked.force |= holds_something(output.path) && fs::file_size(output.path) == bytes.size() &&
                   read_start(output.path, bytes.size()) == bytes;
  OutputFile file(checked);
  file.write(bytes);
  file.commit();
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

void write_file(const fs::path& path, std::span<const uint8_t> bytes) {
  write_file(path, as_text(bytes));
}

void make_folder(const fs::path& path) {
  std::error_code error;
  if (!path.empty()) fs::create_directories(path, error);
  if (error) {
    throw InputError(
        fmt::format("cannot make the folder '{}': {}", path.string(), error.message()));
  }
}

void remove_file(const fs::path& path) {
  std::error_code error;
  fs::remove(path, error);
  if (error) {
    throw InputError(fmt::format("cannot remove '{}': {}", path.string(), error.message()));
  }
}

void refuse_overwriting(const fs::path& input, const fs::path& output) {
  const auto written = identify_regular_file(output, STDOUT_FILENO);
  if (written && written == identify_regular_file(input, STDIN_FILENO)) {
    const fs::path& name = is_standard_stream(output) ? input : output;
    throw InputError(
        fmt::format("refusing to write over the input '{}'; choose another output", name.string()));
  }
}

}  // namespace tcart::io
