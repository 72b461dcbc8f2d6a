#include "sound/wav.h"

#include <bit>

#include "sound/step.h"

namespace tcart::sound {

std::string_view bytes_of(std::span<const int16_t> samples) {
  static_assert(std::endian::native == std::endian::little);
  return {reinterpret_cast<const char*>(samples.data()), samples.size_bytes()};
}

std::string wav_header(size_t samples) {
  constexpr size_t kSampleBytes = sizeof(int16_t);
  constexpr size_t kFormatBytes = 16;
  constexpr size_t kRestOfHeader = 36;
  std::string header;
  const auto put = [&](size_t number, int bytes) {
    for (int i = 0; i < bytes; ++i) header += static_cast<char>(number >> (8 * i));
  };
  header += "RIFF";
  put(kRestOfHeader + samples * kSampleBytes, 4);
  header += "WAVEfmt ";
  put(kFormatBytes, 4);
  put(1, 2);  // Uncompressed,
  put(1, 2);  // in one channel.
  put(kSampleRate, 4);
  put(kSampleRate * kSampleBytes, 4);
  put(kSampleBytes, 2);
  put(8 * kSampleBytes, 2);
  header += "data";
  put(samples * kSampleBytes, 4);
  return header;
}

}  // namespace tcart::sound
