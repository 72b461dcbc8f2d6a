#pragma once

#include <string>
#include <string_view>

// The code as a .p8.png, a .rom or a link stores it: plain, or in either of PICO-8's compressions.
namespace tcart {

// Throws InputError if the bytes are damaged.
std::string decompress_code(std::string_view stored);

// In the new compression, or plain if that is no longer. `code` has at most 65535 bytes,
// none of them zero.
std::string compress_code(std::string_view code);

// About the size of that in bits, many times as quickly, for searches.
int estimate_compressed_bits(std::string_view code);

}  // namespace tcart
