#include "os/windows/win32.h"

#include <windows.h>

#include <cerrno>
#include <cwchar>
#include <system_error>
#include <utility>

#include "base/p8scii.h"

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

// Before version 13, libstdc++ makes a path from a std::string through mbrtowc(), which reads the
// C locale's code page, though it turns paths back into UTF-8. The linker puts this in its place.
// A character of four bytes takes two calls: three bytes for one surrogate, and one for the other.
extern "C" size_t __wrap_mbrtowc(wchar_t* wide, const char* bytes, size_t size, mbstate_t* state) {
  auto& low_surrogate = *reinterpret_cast<wchar_t*>(state);
  if (low_surrogate != 0) {
    *wide = std::exchange(low_surrogate, 0);
    return 1;
  }
  std::string_view rest(bytes, size);
  tcart::take_code_point(rest);
  const size_t length = size - rest.size();
  const std::wstring units = tcart::os::to_wide({bytes, length});
  if (wide) *wide = units[0];
  if (units.size() == 1) return units[0] == 0 ? 0 : length;
  low_surrogate = units[1];
  return length - 1;
}
