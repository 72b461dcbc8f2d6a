#include "base/plain_text.h"

#include "base/diagnostic.h"

namespace tcart {
namespace {

bool is_utf16(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return true;
  // With no mark, every other byte of ASCII text is zero.
  const auto zero = [&](size_t at) { return bytes[at] == '\0'; };
  return bytes.size() >= 4 && zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3);
}

}  // namespace

std::string plain_text(std::string_view bytes, std::string_view name) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  if (is_utf16(bytes)) throw InputError(std::string(name) + " is UTF-16 text; save it as UTF-8");
  while (bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
  std::string text;
  text.reserve(bytes.size());
  for (size_t end = 0; (end = bytes.find('\r')) != std::string_view::npos;) {
    text.append(bytes.substr(0, end)) += '\n';
    bytes.remove_prefix(end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1));
  }
  return text.append(bytes);
}

}  // namespace tcart
