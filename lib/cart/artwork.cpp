#include "cart/artwork.h"

#include <algorithm>

#include "image/drawing.h"

namespace tcart {
namespace {

constexpr uint8_t kClear = 0xff;
constexpr uint8_t kBlack = 0;
constexpr uint8_t kNavy = 1;
constexpr uint8_t kGrey = 6;
constexpr uint8_t kWhite = 7;
constexpr uint8_t kRed = 8;
constexpr uint8_t kLavender = 13;

constexpr int kBubbleHeight = 190;
constexpr int kLabelRight = kLabelX + kScreenSize;

void draw_bubble(image::Picture& picture, int inset, uint8_t colour) {
  constexpr int kCorner = 12;
  constexpr int kTailX = 22;
  const int radius = kCorner - inset;
  for (int y = 0; y < kCartridge.height; ++y) {
    for (int x = 0; x < kCartridge.width; ++x) {
      const int dx = x - std::clamp(x, kCorner, kCartridge.width - 1 - kCorner);
      const int dy = y - std::clamp(y, kCorner, kBubbleHeight - 1 - kCorner);
      const bool in_tail = y > kBubbleHeight - kCorner && x >= kTailX + inset &&
                           x + y < kTailX + kCartridge.height + 2 - 2 * inset;
      if (in_tail || dx * dx + dy * dy <= radius * (radius + 1)) picture.row(y)[x] = colour;
    }
  }
}

}  // namespace

image::RgbaImage draw_cartridge(const Cart& cart) {
  image::Picture picture(kCartridge, kClear);
  draw_bubble(picture, 0, kLavender);
  draw_bubble(picture, 2, kNavy);
  fill(picture, {kLabelX - 2, kLabelY - 2, {kScreenSize + 4, kScreenSize + 4}}, kLavender);
  fill(picture, {kLabelX - 1, kLabelY - 1, {kScreenSize + 2, kScreenSize + 2}}, kBlack);
  if (cart.label) image::paste(picture, *cart.label, kLabelX, kLabelY);

  draw_text(picture, "tweetcart", kLabelX, 11, kLabelRight, kWhite);
  for (uint8_t i = 0; i < 5; ++i) fill(picture, {kLabelRight - 33 + i * 7, 11, {5, 5}}, kRed + i);

  const Title title = title_of(cart);
  draw_text(picture, title.name, kLabelX, kLabelY + kScreenSize + 10, kLabelRight, kWhite);
  draw_text(picture, title.byline, kLabelX, kLabelY + kScreenSize + 19, kLabelRight, kGrey);

  image::RgbaImage result{kCartridge, {}};
  result.pixels.reserve(kCartridge.area());
  for (const uint8_t index : picture.pixels) {
    const Rgb colour = kPalette[index == kClear ? kNavy : index];
    const uint8_t alpha = index == kClear ? 0 : 255;
    result.pixels.push_back({colour.red, colour.green, colour.blue, alpha});
  }
  return result;
}

}  // namespace tcart
