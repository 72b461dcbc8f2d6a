#include "analysis/tree/symbols.h"

#include <algorithm>

#include "syntax/literals.h"

namespace tcart::analysis {

VariableId Symbols::add_variable(VariableInfo info) {
  variables_.push_back(std::move(info));
  return variable_count() - 1;
}

VariableId Symbols::callback(std::string_view name) {
  for (VariableId id = 0; id < variable_count(); ++id) {
    if (variables_[id].callback && variables_[id].name == name) return id;
  }
  return add_variable({.name = std::string(name), .pinned = true, .callback = true});
}

void Symbols::add_starting_glyphs() {
  for (const GlyphConstant constant : kGlyphConstants) {
    const auto is_its_variable = [&](const VariableInfo& info) {
      return info.constant == constant.value;
    };
    if (is_starting_glyph(constant) &&
        std::none_of(variables_.begin(), variables_.end(), is_its_variable))
      add_variable(
          {.name = std::string(1, static_cast<char>(constant.glyph)), .constant = constant.value});
  }
}

TextId Symbols::intern(std::string_view bytes) {
  if (const auto known = find_text(bytes)) return *known;
  constexpr uint8_t kFirstPrintable = 16;
  const auto is_code = [](uint8_t byte) { return byte < kFirstPrintable && byte != '\n'; };
  texts_.push_back({.bytes = std::string(bytes),
                    .literal_length = weigh(syntax::shortest_string(bytes, weights_), weights_),
                    .name_length = weigh(bytes, weights_),
                    .plain = std::none_of(bytes.begin(), bytes.end(), is_code)});
  text_ids_.emplace(bytes, text_count() - 1);
  return text_count() - 1;
}

std::optional<TextId> Symbols::find_text(std::string_view bytes) const {
  const auto found = text_ids_.find(bytes);
  return found == text_ids_.end() ? std::nullopt : std::optional(found->second);
}

bool is_starting_glyph(GlyphConstant constant) {
  return constant.value >= 0_fx && constant.value <= 5_fx;
}

bool is_callback_name(std::string_view name) {
  return name == "_init" || name == "_update" || name == "_update60" || name == "_draw";
}

std::optional<Fix> glyph_value(std::string_view name) {
  for (const GlyphConstant& constant : kGlyphConstants) {
    if (name.size() == 1 && static_cast<uint8_t>(name[0]) == constant.glyph) return constant.value;
  }
  return std::nullopt;
}

}  // namespace tcart::analysis
