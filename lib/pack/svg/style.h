#pragma once

#include <string_view>

#include "pack/artwork.h"
#include "pack/svg/document.h"
#include "pack/svg/scanner.h"

namespace tcart::pack::svg {

// The properties that pass from an element to its children. Texts belong to the Document.
struct Style {
  std::string_view fill = "black";
  std::string_view stroke = "none";
  std::string_view current_colour = "black";
  double fill_opacity = 1;
  double stroke_opacity = 1;
  double opacity = 1;  // Of the element and all its ancestors together.
  FillRule fill_rule = FillRule::NonZero;
  FillRule clip_rule = FillRule::NonZero;
  Nib nib;  // In user units.
  double font_size = kUsualFontSize;
  bool visible = true;
  bool dashed = false;
  bool has_markers = false;
  bool stroke_first = false;
};

// Whether a property is given, as something other than "none".
inline bool is_set(std::string_view value) { return !value.empty() && value != "none"; }

// `diagonal` is the length that a stroke width of 100% stands for.
Style inherit(Style parent, const Properties& own, double diagonal);

struct Paint {
  std::optional<Rgb> colour;        // None if nothing shows.
  std::string_view shortfall = {};  // How that differs from what the file asks for.
};

// Reduces a `fill` or `stroke` value to one opaque colour.
Paint resolve_paint(const Document& document, const Style& style, std::string_view value,
                    double opacity);

}  // namespace tcart::pack::svg
