#include "io/output.h"

#include <fmt/core.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "base/diagnostic.h"
#include "io/input.h"
#include "os/files.h"
#include "os/process.h"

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

// Past this, no file is of a kind whose contents are weighed.
constexpr size_t kMaxWeighedBytes = size_t{16} << 20;

// Devices, pipes and empty files hold nothing to lose.
bool holds_something(const fs::path& path) {
  std::error_code error;
  return !is_standard_stream(path) && !os::is_stream(path) && fs::file_size(path, error) > 0 &&
         !error;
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

OutputFile::OutputFile(const Output& output) : path_(output.path), in_place_(output.in_place) {
  check(output);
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
  std::error_code ignored;
  if (fs::is_directory(path_, ignored)) fail(EISDIR);
  if (os::is_stream(path_)) {
    stream_ = os::open_file(path_, "ab");
    if (!stream_) fail(errno);
    return;
  }
  if (fs::exists(path_, ignored) && !os::is_writable(path_)) fail(errno);
  destination_ = follow_links(path_);
  temporary_.emplace(destination_.parent_path());
}

void OutputFile::write(std::string_view bytes) {
  try {
    if (temporary_) return temporary_->write(bytes);
  } catch (const std::system_error& error) {
    fail(error.code().value());
  }
  if (!os::write_text(bytes, stream_)) fail(errno);
}

void OutputFile::commit() {
  std::FILE* const stream = std::exchange(stream_, nullptr);
  if (stream && (stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0) fail(errno);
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

}  // namespace tcart::io
