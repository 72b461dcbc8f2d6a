#include "os/windows/win32.h"

#include <windows.h>

#include <cerrno>
#include <system_error>

namespace tcart::os {

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string from_wide(std::wstring_view text) {
  std::string narrow(text.size() * 3, '\0');
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    narrow.data(), static_cast<int>(narrow.size()), nullptr,
                                    nullptr));
  return narrow;
}

int take_last_error() {
  const std::error_condition error =
      std::system_category().default_error_condition(static_cast<int>(GetLastError()));
  return errno = error.category() == std::generic_category() ? error.value() : EIO;
}

}  // namespace tcart::os
