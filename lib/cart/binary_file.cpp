#include "cart/binary_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "cart/artwork.h"
#include "cart/compression.h"
#include "cart/pxa.h"
#include "cart/save.h"
#include "cart/source.h"
#include "image/png.h"
#include "syntax/limits.h"

namespace tcart {
namespace {

constexpr size_t kDataBytes = std::tuple_size_v<Rom>;
constexpr size_t kRomFileBytes = kDataBytes + kMaxStoredCodeBytes;
constexpr std::string_view kClipboardOpener = "[cart]";
// After the ROM, a picture holds the format's version, then PICO-8's.
constexpr std::array<char, 4> kVersions = {43, 0, 2, 7};

// Each pixel hides a byte in the lowest two bits of its channels.
char hidden_byte(image::Rgba pixel) {
  return static_cast<char>((pixel.alpha & 3) << 6 | (pixel.red & 3) << 4 | (pixel.green & 3) << 2 |
                           (pixel.blue & 3));
}

image::Rgba hide(char byte, image::Rgba pixel) {
  const auto channel = [&](uint8_t level, int shift) {
    return static_cast<uint8_t>((level & ~3) | (static_cast<uint8_t>(byte) >> shift & 3));
  };
  return {channel(pixel.red, 4), channel(pixel.green, 2), channel(pixel.blue, 0),
          channel(pixel.alpha, 6)};
}

Frame read_label(const image::RgbaImage& picture) {
  Frame label;
  for (int i = 0; i < kScreenPixels; ++i) {
    const image::Rgba pixel =
        picture.pixels[(kLabelY + i / kScreenSize) * kCartridge.width + kLabelX + i % kScreenSize];
    const auto distance = [&](Rgb colour) {
      return std::abs(colour.red - pixel.red) + std::abs(colour.green - pixel.green) +
             std::abs(colour.blue - pixel.blue);
    };
    const auto nearest = std::min_element(kPalette.begin(), kPalette.end(),
                                          [&](Rgb a, Rgb b) { return distance(a) < distance(b); });
    label.pixels[i] = static_cast<uint8_t>(nearest - kPalette.begin());
  }
  return label;
}

std::string read_picture(std::string_view name, std::string_view bytes, Cart& cart) {
  const image::RgbaImage picture = image::decode_png(bytes, name);
  if (picture.size != kCartridge) {
    throw InputError(fmt::format("{} is a {}x{} picture, not a cart: a .p8.png is {}x{}", name,
                                 picture.size.width, picture.size.height, kCartridge.width,
                                 kCartridge.height));
  }
  if (std::all_of(picture.pixels.begin(), picture.pixels.end(),
                  [](image::Rgba pixel) { return (pixel.alpha & 3) == 3 || pixel.alpha == 0; })) {
    throw InputError(fmt::format(
        "{} holds no cart; a site or an editor that saves a .p8.png again destroys its data",
        name));
  }
  cart.label = read_label(picture);
  std::string rom(kRomFileBytes, '\0');
  std::transform(picture.pixels.begin(), picture.pixels.begin() + kRomFileBytes, rom.begin(),
                 hidden_byte);
  return rom;
}

}  // namespace

bool is_binary_cart(std::string_view name, std::string_view bytes) {
  return image::is_png(bytes) || bytes.starts_with(pxa::kMagic) ||
         lower_case(name).ends_with(".rom") ||
         (bytes.size() == kRomFileBytes && bytes.ends_with('\0'));
}

std::string read_binary_cart(std::string_view name, std::string_view bytes, Cart& cart) {
  const std::string rom =
      image::is_png(bytes) ? read_picture(name, bytes, cart) : std::string(bytes);
  std::string_view stored = rom;
  // A "tiny" ROM is the code alone.
  if (rom.size() > kMaxStoredCodeBytes) {
    if (rom.size() != kRomFileBytes) {
      throw InputError(
          fmt::format("{} has {} bytes, but a .rom has {}", name, rom.size(), kRomFileBytes));
    }
    std::copy_n(rom.begin(), kDataBytes, cart.rom.begin());
    stored.remove_prefix(kDataBytes);
  }
  try {
    return decompress_code(stored);
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot read {}: {}", name, error.what()));
  }
}

bool is_clipboard_cart(std::string_view text) {
  return lower_case(trim(text).substr(0, kClipboardOpener.size())) == kClipboardOpener;
}

std::string read_clipboard_cart(std::string_view name, std::string_view text, Cart& cart) {
  std::string hex = lower_case(trim(text).substr(kClipboardOpener.size()));
  const size_t end = hex.find("[/cart]");
  if (end == std::string::npos) {
    throw InputError(fmt::format("{} is cut short: it has [cart], but no [/cart]", name));
  }
  hex.resize(end);
  std::erase_if(hex, [](char c) { return c == ' ' || c == '\t' || c == '\n'; });
  std::string png;
  for (size_t at = 0; at < hex.size(); at += 2) {
    uint8_t byte = 0;
    const char* digits = hex.data() + at;
    if (at + 1 == hex.size() || std::from_chars(digits, digits + 2, byte, 16).ptr != digits + 2) {
      throw InputError(
          fmt::format("{} is damaged: [cart] holds more than pairs of hex digits", name));
    }
    png += static_cast<char>(byte);
  }
  if (!image::is_png(png)) throw InputError(fmt::format("{} has no .p8.png in its [cart]", name));
  return read_binary_cart(name, png, cart);
}

std::string encode_tiny_rom(const Cart& cart) {
  if (cart.code.size() > syntax::kMaxCharacters) {
    throw DoesNotFit(fmt::format("the code has {} characters, and PICO-8 takes {}",
                                 cart.code.size(), syntax::kMaxCharacters));
  }
  std::string stored = compress_code(cart.code);
  // Plain code needs a zero after it.
  if (stored.size() + (stored == cart.code ? 1 : 0) > kMaxStoredCodeBytes) {
    throw DoesNotFit(fmt::format("the code compresses to {} bytes, and a cartridge holds {}",
                                 stored.size(), kMaxStoredCodeBytes));
  }
  return stored;
}

std::string encode_rom(const Cart& cart) {
  std::string rom(cart.rom.begin(), cart.rom.end());
  rom.append(encode_tiny_rom(cart)).resize(kRomFileBytes);
  return rom;
}

std::string encode_p8_png(const Cart& cart) {
  std::string bytes = encode_rom(cart);
  bytes.append(kVersions.begin(), kVersions.end()).resize(kCartridge.area());
  image::RgbaImage picture = draw_cartridge(cart);
  std::transform(bytes.begin(), bytes.end(), picture.pixels.begin(), picture.pixels.begin(), hide);
  return image::encode_png(picture);
}

}  // namespace tcart
