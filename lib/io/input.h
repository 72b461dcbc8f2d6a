#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

namespace tcart::io {

// Whether the path is "-", which stands for standard input or standard output.
bool is_standard_stream(const std::filesystem::path& path);

// The bytes of a file, or of standard input for "-". Throws InputError if it cannot be read, or as
// soon as it proves longer than `max_bytes`. The file counts as an input from then on.
std::string read_file(const std::filesystem::path& path, size_t max_bytes);

// Up to `max_bytes` of a file that is to be replaced, and so is no input. Throws InputError.
std::string read_start(const std::filesystem::path& path, size_t max_bytes);

// Makes a file count as an input before it is read, or though it never is.
void note_input(const std::filesystem::path& path);

// The name by which this process read the file `output`, if it did. Links are followed, and so is
// the redirection of "-".
std::optional<std::filesystem::path> name_as_input(const std::filesystem::path& output);

}  // namespace tcart::io
