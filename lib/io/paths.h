#pragma once

#include <filesystem>

namespace tcart::io {

// Without "." and "..", or a final slash. Links are not followed.
std::filesystem::path tidy_path(const std::filesystem::path& path);
std::filesystem::path absolute_path(const std::filesystem::path& path);

// As seen from the working folder.
std::filesystem::path shown_path(const std::filesystem::path& path);

// Whether `path` is `folder` or is in it, by their names alone. Both are tidy.
bool begins_with(const std::filesystem::path& path, const std::filesystem::path& folder);

// Whether `path` is in `folder` once all links are followed.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace tcart::io
