#pragma once

#include <string_view>

namespace tcart::archive {

// Whether the pattern is the path or a folder on it, literally or as a glob. `*` matches any text,
// slashes too, and `**/` any folders or none. `?` and `[a-z]` or `[!a-z]` match one byte.
bool covers(std::string_view pattern, std::string_view path);

// What every path that the pattern covers begins with.
std::string_view literal_prefix(std::string_view pattern);

}  // namespace tcart::archive
