#include "pack/svg/shapes.h"

#include "pack/svg/scanner.h"

namespace tcart::pack::svg {
namespace {

// Either radius stands for both.
Vec radii_of(const Lengths& lengths) {
  const Vec given = lengths.pair("rx", "ry", {-1, -1});
  return {given.x < 0 ? given.y : given.x, given.y < 0 ? given.x : given.y};
}

void draw_ellipse(PathBuilder& builder, Vec centre, Vec radii) {
  if (radii.x <= 0 || radii.y <= 0) return;
  const Vec reach = {radii.x, 0};
  builder.move_to(centre + reach);
  builder.arc_to({radii}, centre - reach);
  builder.arc_to({radii}, centre + reach);
  builder.close();
}

bool draw_points(PathBuilder& builder, std::string_view points, bool closed) {
  Scanner scanner(points);
  int count = 0;
  bool sound = true;
  while (sound && !scanner.at_end()) {
    const std::optional<Vec> point = scanner.pair();
    sound = point.has_value();
    if (sound) count++ == 0 ? builder.move_to(*point) : builder.line_to(*point);
  }
  if (closed && count > 1) builder.close();
  return sound;
}

}  // namespace

Vec Lengths::pair(std::string_view x_name, std::string_view y_name, Vec otherwise) const {
  return {parse_length(properties[x_name], viewport.x, font_size).value_or(otherwise.x),
          parse_length(properties[y_name], viewport.y, font_size).value_or(otherwise.y)};
}

bool is_shape(std::string_view tag) {
  return tag == "path" || tag == "rect" || tag == "circle" || tag == "ellipse" || tag == "line" ||
         tag == "polyline" || tag == "polygon";
}

bool draw_shape(PathBuilder& builder, std::string_view tag, const Lengths& lengths) {
  const Properties& own = lengths.properties;
  if (tag == "path") return builder.follow(own["d"]);
  if (tag.starts_with("poly")) return draw_points(builder, own["points"], tag == "polygon");
  if (tag == "line") {
    builder.move_to(lengths.pair("x1", "y1"));
    builder.line_to(lengths.pair("x2", "y2"));
  } else if (tag == "rect") {
    const Vec size = lengths.pair("width", "height");
    if (size.x > 0 && size.y > 0)
      builder.rectangle(lengths.pair("x", "y"), size, radii_of(lengths));
  } else if (tag == "circle") {
    const double radius = parse_length(own["r"], lengths.diagonal(), lengths.font_size).value_or(0);
    draw_ellipse(builder, lengths.pair("cx", "cy"), {radius, radius});
  } else {
    draw_ellipse(builder, lengths.pair("cx", "cy"), radii_of(lengths));
  }
  return true;
}

}  // namespace tcart::pack::svg
