#include "minify/name_supply.h"

#include <algorithm>

namespace tcart::minify {
namespace {

constexpr int kFirstGlyph = 128;
constexpr int kFirstKana = 154;

}  // namespace

NameSupply::NameSupply(const ByteWeights& weights) {
  for (const char letter : kLetters) names_.emplace_back(1, letter);
  const auto add_glyphs = [&](int weight) {
    for (int i = 0; i < kFirstGlyph; ++i) {
      const int glyph = kFirstGlyph + (kFirstKana + i) % kFirstGlyph;
      if (std::min<int>(weights[glyph], 2) == weight)
        names_.emplace_back(1, static_cast<char>(glyph));
    }
  };
  add_glyphs(1);
  for (const char letter : kLetters) {
    for (char digit = '0'; digit <= '9'; ++digit) names_.push_back({letter, digit});
  }
  add_glyphs(2);
  for (const char letter : kLetters) {
    for (int glyph = kFirstKana; glyph < 256 && weights[glyph] == 1; ++glyph)
      names_.push_back({letter, static_cast<char>(glyph)});
  }
}

std::string NameSupply::operator[](size_t index) const {
  if (index < names_.size()) return names_[index];
  index -= names_.size();
  return kLetters[index % kLetters.size()] + std::to_string(10 + index / kLetters.size());
}

}  // namespace tcart::minify
