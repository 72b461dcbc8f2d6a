#include "pack/svg/style.h"

#include <algorithm>
#include <array>

#include "pack/svg/colour.h"
#include "pack/svg/scanner.h"

namespace tcart::pack::svg {
namespace {

// Fainter paint is a shadow or a highlight, which would hide the picture if drawn solid.
constexpr double kFaintest = 0.3;
constexpr Rgb kUnknownColour = {0xc0, 0xc0, 0xc0};
constexpr int kMaxGradientLinks = 8;
constexpr int kMaxStops = 64;

double opacity_or(std::string_view text, double otherwise) {
  return std::clamp(parse_length(text, 1).value_or(otherwise), 0.0, 1.0);
}

void read_rule(FillRule& rule, std::string_view text) {
  if (!text.empty()) rule = text == "evenodd" ? FillRule::EvenOdd : FillRule::NonZero;
}

double font_size_of(const Properties& own, double inherited) {
  std::optional<double> size = parse_length(own["font-size"], inherited, inherited);
  // In the shorthand, the size is the first word with a unit. A bare number is a weight.
  for (std::string_view rest = own["font"]; !size && !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" /"));
    if (!word.empty() && (word.back() < '0' || word.back() > '9')) {
      size = parse_length(word, inherited, inherited);
    }
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return size.value_or(inherited);
}

struct Blend {
  CssColour mean;
  int stops = 0;
};

// Inkscape keeps the stops in a second gradient, and links to it.
Blend blend_stops(const Document& document, pugi::xml_node gradient) {
  std::array<double, 3> sum{};
  double weight = 0;
  int stops = 0;
  for (int links = 0; !gradient.empty() && stops == 0 && links < kMaxGradientLinks; ++links) {
    for (const pugi::xml_node stop : gradient.children()) {
      if (tag_of(stop) != "stop") continue;
      const Properties own = document.properties_of(stop);
      const CssColour colour = parse_colour(own["stop-color"]).value_or(CssColour{});
      const double opacity = colour.opacity * opacity_or(own["stop-opacity"], 1);
      sum[0] += colour.rgb.red * opacity;
      sum[1] += colour.rgb.green * opacity;
      sum[2] += colour.rgb.blue * opacity;
      weight += opacity;
      if (++stops == kMaxStops) break;
    }
    gradient = document.linked_from(gradient);
  }
  if (weight == 0) return {{{}, 0}, stops};
  const auto mean = [&](int channel) { return uint8_t(std::lround(sum[channel] / weight)); };
  return {{{mean(0), mean(1), mean(2)}, weight / stops}, stops};
}

Paint with_opacity(const CssColour& colour, double opacity, std::string_view shortfall = {}) {
  opacity *= colour.opacity;
  if (opacity == 0) return {};
  if (opacity < kFaintest) return {std::nullopt, "paint under 30% opacity is left out"};
  if (opacity < 0.95 && shortfall.empty()) shortfall = "translucent paint is drawn solid";
  return {colour.rgb, shortfall};
}

}  // namespace

Style inherit(Style parent, const Properties& own, double diagonal) {
  Style style = parent;
  const auto read = [&](std::string_view name, auto&& use) {
    if (const std::string_view value = own[name]; !value.empty()) use(value);
  };
  read("fill", [&](std::string_view value) { style.fill = value; });
  read("stroke", [&](std::string_view value) { style.stroke = value; });
  read("color", [&](std::string_view value) {
    if (parse_colour(value)) style.current_colour = value;
  });
  read("visibility", [&](std::string_view value) { style.visible = value == "visible"; });
  read("stroke-dasharray",
       [&](std::string_view value) { style.dashed = is_set(value) && value != "0"; });
  read("stroke-linecap", [&](std::string_view value) {
    style.nib.cap = value == "round" ? Cap::Round : value == "square" ? Cap::Square : Cap::Butt;
  });
  read("stroke-linejoin", [&](std::string_view value) {
    style.nib.join = value == "round" ? Join::Round : value == "bevel" ? Join::Bevel : Join::Miter;
  });
  read("paint-order", [&](std::string_view value) {
    style.stroke_first = value.find("stroke") < value.find("fill");
  });
  for (const char* name : {"marker", "marker-start", "marker-mid", "marker-end"}) {
    style.has_markers |= is_set(own[name]);
  }
  style.font_size = font_size_of(own, parent.font_size);
  style.nib.width =
      parse_length(own["stroke-width"], diagonal, style.font_size).value_or(parent.nib.width);
  if (const double limit = parse_length(own["stroke-miterlimit"], 0).value_or(0); limit >= 1) {
    style.nib.miter_limit = limit;
  }
  style.fill_opacity = opacity_or(own["fill-opacity"], parent.fill_opacity);
  style.stroke_opacity = opacity_or(own["stroke-opacity"], parent.stroke_opacity);
  style.opacity *= opacity_or(own["opacity"], 1);
  read_rule(style.fill_rule, own["fill-rule"]);
  read_rule(style.clip_rule, own["clip-rule"]);
  return style;
}

Paint resolve_paint(const Document& document, const Style& style, std::string_view value,
                    double opacity) {
  opacity *= style.opacity;
  if (value.starts_with("url(")) {
    const pugi::xml_node server = document.find(value);
    if (tag_of(server).ends_with("Gradient")) {
      const Blend blend = blend_stops(document, server);
      return with_opacity(blend.mean, opacity,
                          blend.stops > 1 ? "a gradient is drawn in its average colour" : "");
    }
    if (!server.empty()) {
      return with_opacity({kUnknownColour}, opacity, "a pattern is drawn in plain grey");
    }
    value = trimmed(value.substr(value.find(')') + 1));  // The fallback colour.
    if (value.empty()) return {std::nullopt, "its paint is not defined in this file"};
  }
  const std::string lower = lower_case(value);
  if (lower == "none") return {};
  const std::optional<CssColour> colour =
      parse_colour(lower == "currentcolor" ? style.current_colour : value);
  if (!colour) return with_opacity({kUnknownColour}, opacity);
  return with_opacity(*colour, opacity);
}

}  // namespace tcart::pack::svg
