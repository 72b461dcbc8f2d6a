#pragma once

#include <string>
#include <string_view>

// What the Windows side shares.
namespace tcart::os {

// Between UTF-8 and UTF-16. What is malformed becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string from_wide(std::wstring_view text);

// Sets errno to the nearest of its values to GetLastError(), and returns it.
int take_last_error();

}  // namespace tcart::os
