#pragma once

#include <optional>
#include <string_view>

#include "pack/svg/path_builder.h"
#include "pack/svg/scanner.h"
#include "pack/svg/style_sheet.h"

namespace tcart::pack::svg {

// Reads an element's lengths, of which percentages are shares of the viewport.
struct Lengths {
  const Properties& properties;
  Vec viewport;
  double font_size = kUsualFontSize;

  double diagonal() const { return length(viewport) / std::numbers::sqrt2; }
  Vec pair(std::string_view x_name, std::string_view y_name, Vec otherwise = {}) const;
};

bool is_shape(std::string_view tag);

// False if the element's data has a fault, in which case the part before it is drawn.
[[nodiscard]] bool draw_shape(PathBuilder& builder, std::string_view tag, const Lengths& lengths);

}  // namespace tcart::pack::svg
