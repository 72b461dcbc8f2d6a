#pragma once

#include <string>
#include <vector>

namespace tcart::pages {

// All texts are UTF-8, and all files lie beside the page.
struct PostPreview {
  struct Post {
    std::string text;
    std::string file;
    int length = 0;
  };
  struct Link {
    std::string label;
    std::string file;
  };

  std::string name;  // The cart's.
  std::string platform;
  int limit = 0;  // 0 is none.
  std::vector<Post> posts;
  bool needs_tight_joins = false;
  std::string media_file;
  bool media_is_video = false;
  std::string media_summary;
  std::string still_file;
  std::string alt_text;  // For the author to add to.
  std::vector<Link> files;
  std::string run_address;  // May be empty.
  std::vector<std::string> warnings;
};

// The post as it will look, with all that its author has to copy or attach.
std::string post_page(const PostPreview& preview);

}  // namespace tcart::pages
