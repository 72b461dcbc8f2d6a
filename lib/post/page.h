#pragma once

#include <string>
#include <vector>

#include "platforms/platform.h"

namespace tcart::post {

struct Link {
  std::string label;
  std::string file;  // Beside the page.
};

// All texts are UTF-8.
struct Preview {
  std::string title;
  platforms::Platform platform = platforms::Platform::X;
  std::string text;
  std::string media_file;
  bool media_is_video = false;
  std::string media_summary;
  std::string still_file;
  std::vector<Link> files;
  std::string play_address;  // May be empty.
  std::vector<std::string> warnings;
};

// The post as it will look, with a button that copies its text.
std::string preview_page(const Preview& preview);

}  // namespace tcart::post
