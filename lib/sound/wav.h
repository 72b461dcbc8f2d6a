#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace tcart::sound {

// Samples as signed, little-endian bytes.
std::string_view bytes_of(std::span<const int16_t> samples);

// What comes before those in a WAV file.
std::string wav_header(size_t samples);

}  // namespace tcart::sound
