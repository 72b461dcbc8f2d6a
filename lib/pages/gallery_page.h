#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tcart::pages {

// All texts are UTF-8, and any but the name may be empty.
struct GalleryCard {
  std::string name;  // The cart's path in the archive.
  std::string title;
  std::string byline;
  std::string picture;  // Beside the page. A cart without one does not run.
  std::string caption;
  std::string code;    // As it would be posted.
  std::string source;  // If that is minified.
  std::string length;  // In words.
  bool fits = true;
  int tokens = 0;
  std::string run_address;
};

std::string gallery_page(std::string_view title, const std::vector<GalleryCard>& cards);

}  // namespace tcart::pages
