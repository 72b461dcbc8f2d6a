#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "io/file_kind.h"
#include "io/temporary.h"

// Every failure here throws an InputError that names the file and the cause.
namespace tcart::io {

// A file that the user names, or one whose contents show that tcart wrote it. What is already
// there is replaced only if it is of the same kind and nothing in it is lost. Other files, which
// tcart names, go through OutputFolder.
struct Output {
  std::filesystem::path path;  // Or "-" for standard output.
  FileKind kind;
  bool force = false;     // Replace anything but an input.
  bool in_place = false;  // It is read in order to be updated, as a golden file is.
  // Given the bytes of an old file of the same kind, says why it must stay. Empty if it need not.
  std::function<std::string(std::string_view)> loss = {};
};

// Throws if writing would be refused. Writing checks too: this is for failing before long work.
void check(const Output& output);

// Removes the file if it could be replaced without force, and says whether it did.
bool withdraw(const Output& output);

// A file that appears whole at commit(), or not at all. It keeps the permissions of the file that
// it replaces, and a symbolic link keeps pointing at it. "-" (standard output), devices and pipes
// are written to directly. Writes are buffered.
class OutputFile {
 public:
  explicit OutputFile(const Output& output);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  void open();
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path destination_;  // With links followed.
  std::optional<TemporaryFile> temporary_;
  std::FILE* stream_ = nullptr;  // If it is written to directly.
  bool in_place_;
};

void write_file(const Output& output, std::string_view bytes);

// Makes the folder and its parents, if they are missing.
void make_folder(const std::filesystem::path& path);

// Asks no questions. A file that is missing is no failure.
void remove_file(const std::filesystem::path& path);

// The two refusals. The first throws only if this process has read the file.
void refuse_input(const std::filesystem::path& path);
[[noreturn]] void refuse_replacing(const std::filesystem::path& path, std::string_view reason);

}  // namespace tcart::io
