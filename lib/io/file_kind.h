#pragma once

#include <cstdint>
#include <string_view>

namespace tcart::io {

enum class FileKind : uint8_t {
  P8,
  CartPng,
  Rom,
  Png,  // Still or animated.
  Gif,
  Webp,
  Mp4,
  Wav,
  Rgb,
  Svg,
  JUnit,
  Html,
  Golden,
  Link,
  Config,
  Text,    // Code, or any other text.
  Binary,  // Anything else.
};

// The most of a file's start that kind_of() looks at.
inline constexpr size_t kKindHeadBytes = 4096;

// What a file holds, from its first bytes. Its name and size decide only where those cannot.
FileKind kind_of(std::string_view name, std::string_view head, uintmax_t size);

// "a GIF"
std::string_view describe(FileKind kind);

}  // namespace tcart::io
