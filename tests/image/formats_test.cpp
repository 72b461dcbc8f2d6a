#include <webp/demux.h>
#include <zlib.h>

#include <map>
#include <random>

#include "base/diagnostic.h"
#include "image/bytes.h"
#include "image/png.h"
#include "image/scenes.h"
#include "support/catch.h"

namespace tcart::image {
namespace {

uint32_t number_at(std::string_view bytes, size_t at, size_t width = 4) {
  uint32_t number = 0;
  for (const char byte : bytes.substr(at, width)) number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

// Paints an APNG's frames by the specification, with zlib alone.
std::vector<std::string> decode_apng(std::string_view file, int fps) {
  std::map<std::string_view, std::string_view> last;
  std::vector<std::string> pictures;
  std::string canvas;
  uint32_t sequence = 0;
  size_t milliseconds = 0;
  for (file.remove_prefix(8); !file.empty(); file.remove_prefix(number_at(file, 0) + 12)) {
    const std::string_view type = file.substr(4, 4);
    std::string_view data = last[type] = file.substr(8, number_at(file, 0));
    REQUIRE(crc32(0, reinterpret_cast<const Bytef*>(type.data()), data.size() + 4) ==
            number_at(file, 8 + data.size()));
    if (type == "fcTL" || type == "fdAT") REQUIRE(number_at(data, 0) == sequence++);
    if (type != "IDAT" && type != "fdAT") continue;
    if (type == "fdAT") data.remove_prefix(4);

    const std::string_view control = last["fcTL"];
    milliseconds += 1000 * number_at(control, 20, 2) / number_at(control, 22, 2);
    const size_t canvas_width = number_at(last["IHDR"], 0);
    canvas.resize(3 * canvas_width * number_at(last["IHDR"], 4));
    const size_t stride = number_at(control, 4) + 1;
    std::vector<Bytef> rows(stride * number_at(control, 8));
    uLongf size = rows.size();
    REQUIRE(uncompress(rows.data(), &size, reinterpret_cast<const Bytef*>(data.data()),
                       data.size()) == Z_OK);
    for (size_t at = 0; at < rows.size(); ++at) {
      if (at % stride == 0 || (rows[at] < last["tRNS"].size() && control[25] == 1)) continue;
      const size_t x = number_at(control, 12) + at % stride - 1;
      const size_t y = number_at(control, 16) + at / stride;
      last["PLTE"].copy(&canvas[3 * (y * canvas_width + x)], 3, 3 * rows[at]);
    }
    pictures.push_back(canvas);
  }
  CHECK(number_at(last["acTL"], 0) == pictures.size());
  CHECK(milliseconds == pictures.size() * 1000 / fps);
  CHECK(last.contains("IEND"));
  return pictures;
}

std::string without_alpha(const uint8_t* rgba, size_t pixels) {
  std::string rgb;
  for (size_t at = 0; at < pixels; ++at) {
    if (rgba[4 * at + 3] != 255) FAIL("a pixel is not opaque");
    rgb.append(reinterpret_cast<const char*>(rgba) + 4 * at, 3);
  }
  return rgb;
}

std::vector<std::string> decode_webp(std::string_view file, int fps) {
  const WebPData data = {reinterpret_cast<const uint8_t*>(file.data()), file.size()};
  const std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo info;
  REQUIRE(WebPAnimDecoderGetInfo(decoder.get(), &info));
  CHECK(info.loop_count == 0);
  std::vector<std::string> pictures;
  uint8_t* rgba = nullptr;
  int milliseconds = 0;
  while (WebPAnimDecoderGetNext(decoder.get(), &rgba, &milliseconds) != 0) {
    pictures.push_back(without_alpha(rgba, size_t{info.canvas_width} * info.canvas_height));
  }
  CHECK(milliseconds == static_cast<int>(pictures.size()) * 1000 / fps);
  return pictures;
}

TEST_CASE("APNG and WebP decode to their pictures, for the right time") {
  for (unsigned seed = 0; seed < 6; ++seed) {
    CAPTURE(seed);
    const int scale = 1 + static_cast<int>(seed % 3);
    const std::vector<Picture> pictures = random_scenes(seed, {21, 13}, 36);
    std::vector<std::string> expected;
    expected.reserve(pictures.size());
    for (const Picture& picture : pictures) expected.push_back(rgb_of(picture, scale));
    const AnimationSettings settings = {.scale = scale, .fps = 60};
    CHECK((decode_apng(encoded(Format::Apng, pictures, settings), 60) == expected));
    CHECK((decode_webp(encoded(Format::Webp, pictures, settings), 60) == expected));
  }
}

TEST_CASE("WebP decodes to its pictures with any number of colours, at any scale") {
  std::mt19937 random(1);
  for (const unsigned colours : {1, 2, 3, 4, 5, 16, 17, 32}) {
    for (const int scale : {1, 2, 3, 4, 7, 16}) {
      CAPTURE(colours, scale);
      const int width = 1 + static_cast<int>(random() % 70);
      std::vector<Picture> pictures(3, Picture({width, 24}));
      std::vector<std::string> expected;
      for (Picture& picture : pictures) {
        // Noise, in part copied from further back.
        for (size_t at = 0; at < picture.pixels.size(); ++at)
          picture.pixels[at] =
              at > 99 && at % 40 > 15 ? picture.pixels[at - 99] : random() % colours;
        expected.push_back(rgb_of(picture, scale));
      }
      REQUIRE((decode_webp(encoded(Format::Webp, pictures, {.scale = scale, .fps = 60}), 60) ==
               expected));
    }
  }
}

TEST_CASE("raw RGB repeats each pixel by the scale") {
  Picture picture({2, 1});
  picture.pixels = {7, 17};
  const std::string row = "\xff\xf1\xe8\xff\xf1\xe8\x11\x1d\x35\x11\x1d\x35";
  CHECK(encoded(Format::Rgb, {picture}, {.scale = 2}) == row + row);
}

TEST_CASE("a PNG decodes to its picture at every depth") {
  for (const int colours : {1, 2, 3, 5, 16, 17, 32}) {
    Picture picture({11, 3});
    for (size_t at = 0; at < picture.pixels.size(); ++at) picture.pixels[at] = 31 - at % colours;
    const RgbaImage image = decode_png(encode_png(picture, 3), "a.png");
    CHECK(image.size == Size{33, 9});
    CHECK(without_alpha(&image.pixels[0].red, image.size.area()) == rgb_of(picture, 3));
  }
  const RgbaImage image = {{2, 1}, {{1, 2, 3, 0}, {250, 251, 252, 253}}};
  CHECK(decode_png(encode_png(image), "a.png") == image);
}

TEST_CASE("a bad PNG is refused with its name and the cause") {
  const std::string whole = encode_png(Picture({9, 9}));
  CHECK_THROWS_WITH(decode_png("GIF89a", "a.png"), "a.png is not a PNG file");
  CHECK_THROWS_WITH(decode_png(whole.substr(0, 55), "a.png"),
                    "a.png is a damaged PNG file: the file ends too early");
  std::string huge = whole.substr(0, 16);
  append_big_endian(huge, 100'000, 4);
  huge += whole.substr(20, 9);
  append_big_endian(huge, crc32(0, reinterpret_cast<const Bytef*>(&huge[12]), 17), 4);
  CHECK_THROWS_WITH(decode_png(huge + whole.substr(33), "a.png"),
                    "a.png is 100000x9 pixels, and the limit is 8192 a side");
}

TEST_CASE("sizes past the limits are refused") {
  CHECK(scaled(kScreen, kMaxScale) == Size{2048, 2048});
  CHECK_THROWS_AS(scaled(kScreen, 0), InputError);
  CHECK_THROWS_AS(scaled(kScreen, kMaxScale + 1), InputError);
  CHECK_THROWS_AS(scaled({600, 8}, kMaxScale), InputError);
}

TEST_CASE("the name gives the format, and the names of numbered files") {
  CHECK(format_of("a.GIF") == Format::Gif);
  CHECK(format_of("new/") == Format::Png);
  CHECK(format_of("-") == Format::Gif);
  CHECK(format_of("a.jpg") == std::nullopt);
  CHECK(numbered_path("d/a.png", 7, 9) == "d/a-0007.png");
  CHECK(numbered_path("d/a.png", 0, 1) == "d/a.png");
  CHECK(numbered_path("a.png", 7, 10001) == "a-00007.png");
  CHECK(numbered_path("a%d.png", 7, 9) == "a7.png");
  CHECK(numbered_path("a%03d.png", 7, 9) == "a007.png");
  CHECK(numbered_path("50%red%s.png", 7, 9) == "50%red%s-0007.png");
  CHECK(numbered_path("new/", 7, 9) == "new/0007.png");
}

}  // namespace
}  // namespace tcart::image
