#include "pack/drawing.h"

#include "pack/decoder.h"
#include "pack/pack.h"
#include "pack/raster.h"
#include "pack/unpack.h"
#include "tools.h"

namespace tcart::studio {
namespace {

Json json_of(const pack::Packed& packed, platforms::Platform platform) {
  return {{"string", to_utf8(packed.string)},
          {"code", to_utf8(packed.text)},
          {"length", platforms::code_length(platform, packed.string)},
          {"cartLength", platforms::code_length(platform, packed.text)},
          {"warnings", packed.warnings},
          {"picture", attach(image::encode_png(packed.picture))}};
}

}  // namespace

Json pack_file(const Request& request) {
  const platforms::Platform platform = target_of(request).platform;
  const pack::Goal goal = {.cart = true, .weights = platforms::byte_weights(platform)};
  pack::Packed packed;
  if (!image::is_png(request.file)) {
    packed = pack::pack_svg(request.file, {}, goal);
  } else {
    const image::RgbaImage picture = image::decode_png(request.file, request.text("name"));
    packed = request.json.at("trace").get<bool>() ? pack::pack_traced(picture, {}, goal)
                                                  : pack::pack_bitmap(picture, {}, goal);
  }
  if (packed.string.empty()) throw InputError("it has nothing that can be drawn on the screen");
  Json json = json_of(packed, platform);
  if (packed.form != pack::Form::Plain) return json;
  for (const pack::Island& island : pack::decode_drawing(packed.string)) {
    Json& line = json["lines"].emplace_back();
    for (const pack::Point point : island.points) line.push_back({{"x", point.x}, {"y", point.y}});
  }
  return json;
}

Json pack_points(const Request& request) {
  pack::Drawing drawing;
  for (const Json& line : request.json.at("lines")) {
    std::vector<pack::Point>& points = drawing.emplace_back().points;
    for (const Json& point : line) points.push_back({point.at("x"), point.at("y")});
    if (points.size() == 1) points.push_back(points.front());
  }
  const platforms::Platform platform = target_of(request).platform;
  pack::Packed packed;
  if (!drawing.empty()) {
    packed.string = pack::encode_drawing(drawing);
    packed.text = pack::cart_for(drawing, platforms::byte_weights(platform));
    packed.picture = pack::render(drawing);
  }
  return json_of(packed, platform);
}

}  // namespace tcart::studio
