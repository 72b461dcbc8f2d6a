#include "io/file_kind.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "base/ascii.h"
#include "base/frame.h"

namespace tcart::io {
namespace {

using namespace std::string_view_literals;

constexpr uintmax_t kRomBytes = 0x8000;

struct Signature {
  size_t offset;
  std::string_view bytes;
  FileKind kind;
};

constexpr std::array<Signature, 7> kSignatures = {{
    {12, "IHDR\0\0\0\xa0\0\0\0\xcd"sv, FileKind::CartPng},  // 160x205.
    {0, "\x89PNG", FileKind::Png},
    {0, "GIF8", FileKind::Gif},
    {8, "WEBPVP8", FileKind::Webp},
    {8, "WAVEfmt ", FileKind::Wav},
    {4, "ftyp", FileKind::Mp4},
    {0, "\0pxa"sv, FileKind::Rom},
}};

// In lower case, after any blanks.
constexpr std::array<Signature, 4> kOpenings = {{
    {0, "pico-8 cartridge", FileKind::P8},
    {0, "tcart golden", FileKind::Golden},
    {0, "https://www.pico-8-edu.com/", FileKind::Link},
    {0, "<!doctype html", FileKind::Html},
}};

template <size_t N>
std::optional<FileKind> match(const std::array<Signature, N>& signatures, std::string_view head) {
  for (const auto& [offset, bytes, kind] : signatures) {
    if (head.substr(std::min(offset, head.size())).starts_with(bytes)) return kind;
  }
  return std::nullopt;
}

bool is_palette_pixels(std::string_view head) {
  for (; head.size() >= 3; head.remove_prefix(3)) {
    const Rgb colour = {static_cast<uint8_t>(head[0]), static_cast<uint8_t>(head[1]),
                        static_cast<uint8_t>(head[2])};
    if (std::find(kPalette.begin(), kPalette.end(), colour) == kPalette.end()) return false;
  }
  return true;
}

// By the first element, which follows any declarations and comments.
FileKind kind_of_markup(std::string_view text) {
  while (text.starts_with("<?") || text.starts_with("<!")) {
    const size_t end = text.find(text.starts_with("<!--") ? "-->" : ">");
    text.remove_prefix(std::min(text.find('<', end), text.size()));
  }
  if (text.starts_with("<svg")) return FileKind::Svg;
  if (text.starts_with("<testsuite")) return FileKind::JUnit;
  return text.starts_with("<html") ? FileKind::Html : FileKind::Text;
}

}  // namespace

FileKind kind_of(std::string_view name, std::string_view head, uintmax_t size) {
  head = head.substr(0, kKindHeadBytes);
  if (const std::optional<FileKind> kind = match(kSignatures, head)) return *kind;
  const std::string lower_name = lower_case(name);
  if (size >= kScreenPixels && size % 3 == 0 && is_palette_pixels(head)) return FileKind::Rgb;
  const bool binary = head.find('\0') != std::string_view::npos;
  if (size <= kRomBytes && (lower_name.ends_with(".rom") || (binary && size == kRomBytes))) {
    return FileKind::Rom;
  }
  if (binary) return FileKind::Binary;

  if (head.starts_with("\xef\xbb\xbf")) head.remove_prefix(3);
  const std::string text = lower_case(trim(head));
  if (const std::optional<FileKind> kind = match(kOpenings, text)) return *kind;
  if (lower_name.ends_with(".toml")) return FileKind::Config;
  if (const FileKind kind = kind_of_markup(text); kind != FileKind::Text) return kind;
  return lower_name.ends_with(".p8") ? FileKind::P8 : FileKind::Text;
}

std::string_view describe(FileKind kind) {
  switch (kind) {
    case FileKind::P8: return "a .p8 cart";
    case FileKind::CartPng: return "a .p8.png cart";
    case FileKind::Rom: return "a .rom cart";
    case FileKind::Png: return "a PNG picture";
    case FileKind::Gif: return "a GIF";
    case FileKind::Webp: return "a WebP picture";
    case FileKind::Mp4: return "an MP4 video";
    case FileKind::Wav: return "a WAV sound";
    case FileKind::Rgb: return "raw RGB";
    case FileKind::Svg: return "an SVG drawing";
    case FileKind::JUnit: return "a JUnit report";
    case FileKind::Html: return "a web page";
    case FileKind::Golden: return "a golden file";
    case FileKind::Link: return "an Education Edition link";
    case FileKind::Config: return "a settings file";
    case FileKind::Text: return "code or text";
    case FileKind::Binary: break;
  }
  return "binary data";
}

}  // namespace tcart::io
