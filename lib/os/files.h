#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <utility>

// What <filesystem> and <cstdio> lack, or do differently on each system. Failures set errno.
namespace tcart::os {

// The same for every name of an ordinary file. Nothing else has one.
using FileId = std::pair<uint64_t, uint64_t>;
std::optional<FileId> id_of(const std::filesystem::path& path);
std::optional<FileId> id_of(std::FILE* stream);

// A device, a pipe, or a name for what the shell has opened: it is written to, never replaced.
bool is_stream(const std::filesystem::path& path);
bool is_writable(const std::filesystem::path& path);

std::FILE* open_file(const std::filesystem::path& path, const char* mode);
// Gives a descriptor for fdopen(), or -1 if the file exists. Safe while Uninterrupted.
int create_file(const std::filesystem::path& path);
// Even if it is open. Safe in a handler of interruptions.
void delete_file(const std::filesystem::path& path);
// In one step, so that `to` is always the old file or the new.
bool replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace tcart::os
