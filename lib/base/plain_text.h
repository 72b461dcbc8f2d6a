#pragma once

#include <string>
#include <string_view>

namespace tcart {

// The bytes of a text file without a byte-order mark, and with LF for every line end. Throws
// InputError for UTF-16, which Windows often saves.
std::string plain_text(std::string_view bytes, std::string_view name);

}  // namespace tcart
