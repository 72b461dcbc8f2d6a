#include <gif_lib.h>

#include <cstring>
#include <memory>

#include "image/scenes.h"
#include "support/catch.h"

namespace tcart::image {
namespace {

struct Decoded {
  std::vector<std::string> pictures;  // RGB, as a viewer would show them.
  std::vector<int> delays;
  std::vector<Rect> areas;
  int colours = 0;
  int interlaced = 0;
  int transparent = 0;
};

Decoded decode(std::string_view bytes) {
  const auto read = [](GifFileType* from, GifByteType* to, int wanted) {
    auto& rest = *static_cast<std::string_view*>(from->UserData);
    const size_t count = rest.copy(reinterpret_cast<char*>(to), wanted);
    rest.remove_prefix(count);
    return static_cast<int>(count);
  };
  const std::unique_ptr<GifFileType, void (*)(GifFileType*)> file(
      DGifOpen(&bytes, read, nullptr), [](GifFileType* open) { DGifCloseFile(open, nullptr); });
  REQUIRE(file != nullptr);
  REQUIRE(DGifSlurp(file.get()) == GIF_OK);
  REQUIRE(bytes.empty());

  Decoded decoded;
  decoded.colours = file->SColorMap->ColorCount;
  std::string canvas(size_t{3} * file->SWidth * file->SHeight, '?');
  for (int index = 0; index < file->ImageCount; ++index) {
    GraphicsControlBlock control;
    REQUIRE(DGifSavedExtensionToGCB(file.get(), index, &control) == GIF_OK);
    REQUIRE(control.DisposalMode == DISPOSE_DO_NOT);
    const GifImageDesc& place = file->SavedImages[index].ImageDesc;
    const GifByteType* pixel = file->SavedImages[index].RasterBits;
    for (int y = place.Top; y < place.Top + place.Height; ++y) {
      char* to = &canvas[3 * (y * file->SWidth + place.Left)];
      for (int x = 0; x < place.Width; ++x, ++pixel, to += 3) {
        if (*pixel >= decoded.colours) FAIL("an index is outside the colour table");
        if (*pixel != control.TransparentColor)
          std::memcpy(to, file->SColorMap->Colors + *pixel, 3);
      }
    }
    decoded.pictures.push_back(canvas);
    decoded.delays.push_back(control.DelayTime);
    decoded.areas.push_back({place.Left, place.Top, {place.Width, place.Height}});
    decoded.interlaced += place.Interlace;
    decoded.transparent += control.TransparentColor != NO_TRANSPARENT_COLOR;
  }
  return decoded;
}

Decoded check_round_trip(std::vector<Picture> pictures, int scale) {
  Decoded decoded = decode(encoded(Format::Gif, pictures, {.scale = scale}));
  pictures.erase(std::unique(pictures.begin(), pictures.end()), pictures.end());
  REQUIRE(decoded.pictures.size() == pictures.size());
  for (size_t index = 0; index < pictures.size(); ++index) {
    CAPTURE(index);
    REQUIRE((decoded.pictures[index] == rgb_of(pictures[index], scale)));
  }
  return decoded;
}

std::vector<Picture> blinking(int count) {
  std::vector<Picture> pictures;
  pictures.reserve(count);
  for (int index = 0; index < count; ++index) pictures.emplace_back(Size{2, 2}, index % 2);
  return pictures;
}

TEST_CASE("a GIF decodes to its pictures at any size and scale") {
  for (unsigned seed = 0; seed < 120; ++seed) {
    CAPTURE(seed);
    const Size size = {1 + static_cast<int>(seed * 7 % 23), 1 + static_cast<int>(seed * 5 % 19)};
    check_round_trip(random_scenes(seed, size, 20), 1 + static_cast<int>(seed % 5));
  }
}

TEST_CASE("a GIF decodes when dictionaries fill, are kept and are cleared") {
  int interlaced = 0;
  int transparent = 0;
  for (unsigned seed = 0; seed < 4; ++seed) {
    const Decoded decoded = check_round_trip(random_scenes(seed, kScreen, 12), 3);
    interlaced += decoded.interlaced;
    transparent += decoded.transparent;
  }
  CHECK(interlaced > 0);
  CHECK(transparent > 0);
  check_round_trip({Picture(kScreen, 9)}, kMaxScale);
}

TEST_CASE("a GIF can change all 32 colours in one picture") {
  Picture before({40, 9}, 3);
  Picture after = before;
  for (uint8_t colour = 0; colour < 32; ++colour) after.row(colour % 9)[colour] = colour;
  before.row(3)[3] = 4;
  check_round_trip({before, after}, 2);
}

TEST_CASE("a GIF shows colours that first appear after its table is written") {
  std::vector<Picture> pictures;
  for (int index = 0; index < 300; ++index) {
    Picture& picture = pictures.emplace_back(kScreen);
    picture.pixels[index] = index < 290 ? 1 : index % 32;
  }
  check_round_trip(pictures, 1);
}

TEST_CASE("a GIF is the same for any number of threads") {
  const std::vector<Picture> pictures = random_scenes(7, {32, 32}, 150);
  const std::string alone = encoded(Format::Gif, pictures, {.scale = 2, .threads = 1});
  for (const int threads : {2, 3, 16}) {
    CHECK((encoded(Format::Gif, pictures, {.scale = 2, .threads = threads}) == alone));
  }
}

TEST_CASE("a long GIF is written as it goes") {
  size_t written = 0;
  const auto writer =
      gif_writer([&](std::string_view bytes) { written += bytes.size(); }, {.threads = 1});
  for (int index = 0; index < 400; ++index) writer->add(Picture(kScreen, index % 2));
  const size_t before_the_end = written;
  writer->finish();
  CHECK(before_the_end > written * 9 / 10);
}

TEST_CASE("GIF delays keep time") {
  const auto delays = [](const std::vector<Picture>& pictures, int fps) {
    return decode(encoded(Format::Gif, pictures, {.fps = fps})).delays;
  };
  CHECK(delays(blinking(6), 30) == std::vector{3, 4, 3, 3, 4, 3});
  CHECK(delays(blinking(3), 50) == std::vector{2, 2, 2});
  CHECK(delays(std::vector(30, Picture({2, 2})), 30) == std::vector{100});
  CHECK(delays(std::vector(700, Picture({2, 2})), 1) == std::vector{65500, 4500});
  CHECK_THROWS(delays(blinking(2), 60));
}

TEST_CASE("a GIF learns a regular pattern") {
  Picture lattice(kScreen);
  for (int y = 0; y < kScreenSize; y += 4) {
    for (int x = y / 4 % 2 * 2; x < kScreenSize; x += 4) lattice.row(y)[x] = 7;
  }
  check_round_trip({lattice}, 4);
  CHECK(encoded(Format::Gif, {lattice}, {.scale = 4}).size() < 2700);
}

TEST_CASE("a GIF stores only the colours shown and the area that changed") {
  const Picture before(kScreen, 20);
  Picture after = before;
  fill(after, {5, 7, {3, 2}}, 8);
  const Decoded decoded = check_round_trip({before, after}, 4);
  CHECK(decoded.colours == 4);
  CHECK(decoded.areas[1] == Rect{20, 28, {12, 8}});
}

}  // namespace
}  // namespace tcart::image
