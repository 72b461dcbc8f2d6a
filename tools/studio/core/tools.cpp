#include "tools.h"

#include <map>

#include "base/p8scii.h"
#include "semantics/signatures.h"

namespace tcart::studio {

const platforms::PlatformFacts& target_of(const Request& request) {
  return facts_of(platforms::platform_named(request.text("target")));
}

Json facts(const Request&) {
  constexpr int kLastGlyph = 153;  // Kana follow.
  Json known;
  for (const platforms::PlatformFacts& platform : platforms::kPlatforms) {
    if (platform.platform == platforms::Platform::Bytes) continue;
    known["targets"].push_back(
        {{"name", platform.name}, {"title", platform.title}, {"limit", platform.text_limit}});
  }
  for (const Signature& signature : kSignatures) known["builtins"].push_back(signature.name);
  for (const auto& [first, last] : {std::pair(127, kLastGlyph), std::pair(1, 31)}) {
    for (int byte = first; byte <= last; ++byte) {
      const std::string_view text = glyph_text(static_cast<uint8_t>(byte));
      if (text.size() > 1) known["glyphs"].push_back({{"text", text}, {"byte", byte}});
    }
  }
  return known;
}

Json answer(const Request& request) {
  static const std::map<std::string, Json (*)(const Request&)> kTools = {
      {"facts", facts},         {"open", open_file},     {"save", save_file},
      {"thumbnail", thumbnail}, {"minify", minify_cart}, {"unminify", unminify_cart},
      {"loop", find_loop},      {"fix", propose_fixes},  {"fitGif", fit_gif},
      {"pack", pack_file},      {"draw", pack_points}};
  return kTools.at(request.text("tool"))(request);
}

}  // namespace tcart::studio
