#include "platforms/platform.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "cart/compression.h"
#include "platforms/links.h"
#include "syntax/limits.h"

namespace tcart::platforms {
namespace {

constexpr int kLinkLength = 23;
constexpr std::string_view kOldNameOfX = "twitter";

int x_weight(char32_t c) {
  const bool light = c <= 0x10ff || (c >= 0x2000 && c <= 0x200d) || (c >= 0x2010 && c <= 0x201f) ||
                     (c >= 0x2032 && c <= 0x2037);
  return light ? 1 : 2;
}

// Such as a flag, a keycap, or a picture with its selector and modifiers.
bool is_emoji_sequence(std::u32string_view grapheme) {
  if (grapheme.size() < 2) return false;
  const auto kind = utf8proc_get_property(static_cast<int32_t>(grapheme[0]))->boundclass;
  return kind == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
         kind == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR || grapheme.back() == 0x20e3;
}

int grapheme_length(Platform platform, std::u32string_view grapheme) {
  if (platform != Platform::X) return 1;
  if (is_emoji_sequence(grapheme)) return 2;
  int length = 0;
  for (const char32_t c : grapheme) length += x_weight(c);
  return length;
}

int plain_length(Platform platform, std::u32string_view text) {
  int length = 0;
  utf8proc_int32_t state = 0;
  for (size_t begin = 0, end = 1; end <= text.size(); ++end) {
    if (end == text.size() ||
        utf8proc_grapheme_break_stateful(static_cast<int32_t>(text[end - 1]),
                                         static_cast<int32_t>(text[end]), &state)) {
      length += grapheme_length(platform, text.substr(begin, end - begin));
      begin = end;
    }
  }
  return length;
}

// A character that PICO-8 lacks is stored as its UTF-8 bytes.
std::string as_stored(std::string_view utf8) {
  std::string stored;
  while (!utf8.empty()) {
    const std::string_view before = utf8;
    const std::optional<char32_t> c = take_code_point(utf8);
    if (const std::optional<uint8_t> byte = c ? p8scii_byte(*c) : std::nullopt) {
      stored += static_cast<char>(*byte);
    } else if (c != kEmojiSelector) {
      stored += before.substr(0, before.size() - utf8.size());
    }
  }
  return stored;
}

// A glyph's first use takes about twice the bits of a letter.
ByteWeights make_compressed_weights() {
  ByteWeights weights = kUnitWeights;
  std::fill(weights.begin() + 128, weights.end(), 2);
  return weights;
}

ByteWeights make_x_weights() {
  ByteWeights weights{};
  for (size_t byte = 0; byte < weights.size(); ++byte) {
    const std::string text = to_utf8(std::string(1, static_cast<char>(byte)), Capitals::Italic);
    weights[byte] = static_cast<uint8_t>(plain_length(Platform::X, code_points_of(text)));
  }
  return weights;
}

}  // namespace

Platform platform_named(std::string_view name) {
  if (name == kOldNameOfX) return Platform::X;
  for (const PlatformFacts& facts : kPlatforms) {
    if (facts.name == name) return facts.platform;
  }
  throw InputError(fmt::format("there is no platform '{}'; choose from {}", name,
                               fmt::join(platform_names(), ", ")));
}

std::vector<std::string> platform_names() {
  std::vector<std::string> names;
  names.reserve(kPlatforms.size() + 1);
  for (const PlatformFacts& facts : kPlatforms) names.emplace_back(facts.name);
  names.emplace_back(kOldNameOfX);
  return names;
}

const ByteWeights& byte_weights(Platform platform) {
  static const ByteWeights compressed = make_compressed_weights();
  if (platform != Platform::X) return platform == Platform::Bytes ? compressed : kUnitWeights;
  static const ByteWeights weights = make_x_weights();
  return weights;
}

int code_length(Platform platform, std::string_view p8scii) {
  if (platform == Platform::Bytes) {
    const bool storable = p8scii.size() <= syntax::kMaxCharacters;
    return static_cast<int>(storable ? compress_code(p8scii).size() : p8scii.size());
  }
  if (!may_have_link(platform, p8scii)) return weigh(p8scii, byte_weights(platform));
  return text_length(platform, to_utf8(p8scii, Capitals::Italic));
}

int text_length(Platform platform, std::string_view utf8) {
  if (is_native(platform)) return code_length(platform, as_stored(utf8));
  const std::u32string points = code_points_of(utf8);
  const std::u32string_view text = points;
  // Bluesky counts a link as it is written.
  if (platform == Platform::Bluesky) return plain_length(platform, text);
  int length = 0;
  size_t done = 0;
  for (const Range link : find_links(platform, text)) {
    length += plain_length(platform, text.substr(done, link.begin - done)) + kLinkLength;
    done = link.end;
  }
  return length + plain_length(platform, text.substr(done));
}

}  // namespace tcart::platforms
