#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "platforms/platform.h"

namespace tcart::platforms {

// A part of some code that a platform takes for something else.
struct Hazard {
  enum class Kind : uint8_t {
    Link,
    Mention,
    Hashtag,
    Cashtag,
    CustomEmoji,
    BlankLines,  // In a long string.
  };

  Kind kind;
  std::string text;  // UTF-8.

  bool rewrites() const { return kind == Kind::Link || kind == Kind::BlankLines; }
  friend bool operator==(const Hazard&, const Hazard&) = default;
};

// Each different one once: links first, then the rest in order of appearance.
std::vector<Hazard> find_hazards(Platform platform, std::string_view utf8);

// Whether posting this P8SCII code would make a link of any of it. Quick.
bool has_link(Platform platform, std::string_view p8scii);

// "link", "mention" and so on.
std::string_view name_of(Hazard::Kind kind);

// A sentence that says what will happen, and how to avoid it.
std::string explain(Platform platform, const Hazard& hazard);

}  // namespace tcart::platforms
