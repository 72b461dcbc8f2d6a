#include "image/webp/lossless.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "image/patch.h"
#include "image/webp/matcher.h"
#include "image/webp/prefix_code.h"

namespace tcart::image::webp {
namespace {

constexpr int kLiterals = 256;
constexpr int kLengthSymbols = 24;
constexpr int kDistanceSymbols = 40;
constexpr int kColourIndexingTransform = 3;

// Green, red, blue and alpha, in the order that they are coded.
using Channels = std::array<uint8_t, 4>;

Channels channels_of(uint8_t colour) {
  if (colour == kClear) return {};
  const Rgb rgb = kPalette[colour];
  return {rgb.green, rgb.red, rgb.blue, 0xff};
}

// A length or distance is a symbol for its two highest bits, and then the rest.
struct Split {
  int symbol, extra_bits;
  uint32_t extra;
};

Split split(uint32_t number) {
  const uint32_t rest = number - 1;
  const int extra_bits = std::max(0, static_cast<int>(std::bit_width(rest)) - 2);
  return {2 * extra_bits + static_cast<int>(rest >> extra_bits), extra_bits,
          rest & ((1U << extra_bits) - 1)};
}

// The first of 120 codes stand for the neighbours above and to the left.
uint32_t distance_code(uint32_t distance, uint32_t width) {
  return distance == width       ? 1
         : distance == 1         ? 2
         : distance == width + 1 ? 3
         : distance == width - 1 ? 4
                                 : distance + 120;
}

// Each colour is written as its difference from the last.
void put_palette(BitStream& out, const std::vector<uint8_t>& colours) {
  std::vector<Channels> steps;
  std::array<std::array<uint32_t, kLiterals + kLengthSymbols>, Channels().size()> counts{};
  Channels last{};
  for (const uint8_t colour : colours) {
    Channels& step = steps.emplace_back(channels_of(colour));
    for (size_t at = 0; at < step.size(); ++at) {
      step[at] -= last[at];
      last[at] += step[at];
      ++counts[at][step[at]];
    }
  }
  out.put(0, 1);  // No colour cache.
  std::vector<PrefixCode> codes;
  for (const auto& channel : counts)
    codes.emplace_back(std::span(channel).first(codes.empty() ? channel.size() : kLiterals))
        .describe(out);
  PrefixCode(std::array<uint32_t, 1>{}).describe(out);
  for (const Channels& step : steps) {
    for (size_t at = 0; at < step.size(); ++at) codes[at].put(out, step[at]);
  }
}

// The indices are in the green channel, and the others are constant.
void put_tokens(BitStream& out, const std::vector<Token>& tokens, uint32_t width) {
  std::array<uint32_t, kLiterals + kLengthSymbols> green_counts{};
  std::array<uint32_t, kDistanceSymbols> distance_counts{};
  for (const Token token : tokens) {
    ++green_counts[token.distance == 0 ? token.value : kLiterals + split(token.value).symbol];
    if (token.distance != 0) ++distance_counts[split(distance_code(token.distance, width)).symbol];
  }
  const PrefixCode green(green_counts), constant(std::array<uint32_t, 1>{}),
      distances(distance_counts);
  out.put(0, 2);  // No colour cache, and one set of codes for the whole image.
  for (const PrefixCode* code : {&green, &constant, &constant, &constant, &distances})
    code->describe(out);
  for (const Token token : tokens) {
    if (token.distance == 0) {
      green.put(out, static_cast<int>(token.value));
      continue;
    }
    const Split length = split(token.value);
    const Split distance = split(distance_code(token.distance, width));
    green.put(out, kLiterals + length.symbol);
    out.put(length.extra, length.extra_bits);
    distances.put(out, distance.symbol);
    out.put(distance.extra, distance.extra_bits);
  }
}

using Indices = std::array<uint8_t, kClear + 1>;  // By colour.

// Each row once, scaled across, with `bits` for each pixel and the first in the lowest.
std::vector<uint8_t> packed_rows(const Picture& picture, const Indices& indices, int scale,
                                 int bits, int width) {
  std::vector<uint8_t> bytes(static_cast<size_t>(width) * picture.size.height + kPadding +
                             kMaxScale);
  // For each colour, a byte of it over and over.
  Indices filled = indices;
  for (uint8_t& byte : filled) byte *= 0xff / ((1 << bits) - 1);
  const int pixel_bits = scale * bits;
  for (int y = 0; y < picture.size.height; ++y) {
    const uint8_t* row = PictureView(picture).row(y);
    uint8_t* out = &bytes[static_cast<size_t>(y) * width];
    // Each pixel overwrites all that follows it, and so needs to keep only what comes before.
    for (int x = 0, bit = 0; x < picture.size.width; ++x, bit += pixel_bits) {
      const auto kept = static_cast<uint8_t>((1 << bit % 8) - 1);
      const uint8_t byte = filled[row[x]];
      uint8_t* first = out + bit / 8;
      *first = (*first & kept) | (byte & ~kept);
      std::fill_n(first + 1, kMaxScale, byte);
    }
  }
  return bytes;
}

}  // namespace

std::string encode_lossless(const Picture& picture, int scale) {
  Indices indices{};
  for (const uint8_t colour : picture.pixels) indices[colour] = 1;
  std::vector<uint8_t> colours;
  for (size_t colour = 0; colour < indices.size(); ++colour) {
    if (indices[colour] == 0) continue;
    indices[colour] = static_cast<uint8_t>(colours.size());
    colours.push_back(static_cast<uint8_t>(colour));
  }
  const Size size = scaled(picture.size, scale);
  const int bits = colours.size() <= 2 ? 1 : colours.size() <= 4 ? 2 : colours.size() <= 16 ? 4 : 8;
  const int width = (size.width * bits + 7) / 8;
  const std::vector<uint8_t> bytes = packed_rows(picture, indices, scale, bits, width);

  BitStream out;
  out.put(0x2f, 8);
  out.put(size.width - 1, 14);
  out.put(size.height - 1, 14);
  out.put(colours.back() == kClear, 1);
  out.put(0, 3);  // The version.
  out.put(1, 1);
  out.put(kColourIndexingTransform, 2);
  out.put(colours.size() - 1, 8);
  put_palette(out, colours);
  out.put(0, 1);  // No more transforms.
  put_tokens(out,
             find_tokens({bytes, width, picture.size.height, scale, std::max(1, scale * bits / 8)}),
             width);
  return out.finish();
}

}  // namespace tcart::image::webp
