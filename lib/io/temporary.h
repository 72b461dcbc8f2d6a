#pragma once

#include <cstdio>
#include <filesystem>
#include <list>
#include <string_view>

namespace tcart::io {

// From now on Ctrl-C, a closed pipe and their kind remove every TemporaryFile, then end the process
// as they otherwise would. A program calls this once, from main().
void clean_up_on_signals();

// Removes the file if it is a TemporaryFile whose process was killed outright.
void remove_if_abandoned(const std::filesystem::path& file);

// A hidden file that is removed unless it is moved into place. Failures throw std::system_error.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::filesystem::path& folder);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  const std::filesystem::path& path() const { return *entry_; }
  void write(std::string_view bytes);
  void close();
  // It takes the permissions of the file that it replaces.
  void move_to(const std::filesystem::path& destination);

 private:
  std::list<std::filesystem::path>::iterator entry_;
  std::FILE* stream_ = nullptr;
  bool moved_ = false;
};

}  // namespace tcart::io
