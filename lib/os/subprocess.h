#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace tcart::os {

// Another program, found on PATH and started without a shell, that reads from this one. It is
// killed if it is destroyed unfinished.
class Subprocess {
 public:
  // All that the program prints goes to the file `log`, or nowhere. Throws std::system_error, with
  // no_such_file_or_directory if the program is not installed.
  explicit Subprocess(std::vector<std::string> words, const std::filesystem::path& log = {});
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;
  ~Subprocess();

  // False if the program has stopped reading.
  bool write(std::string_view bytes);
  // Writes what there is room for without waiting, and says how many bytes that was.
  size_t offer(std::string_view bytes);
  // Ends its input and waits. True if it succeeded.
  bool finish();

 private:
  // An id and a descriptor, or two handles.
  intptr_t process_ = -1;
  intptr_t input_ = -1;
};

}  // namespace tcart::os
