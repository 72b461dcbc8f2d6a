#pragma once

#include <optional>
#include <string>
#include <vector>

#include "loop_options.h"
#include "post/media.h"

namespace tcart::cli {

struct PostMedia {
  post::Media animation;
  Frame still;
};

struct PostMediaOptions {
  std::optional<std::string> format;
  ClipOptions clip;
  int scale = kUsualScale;

  void add_to(std::vector<Option>& options);
  // A GIF if the platform takes it, and otherwise an MP4. Throws InputError if neither will do.
  PostMedia make(const Subject& subject, const platforms::PlatformFacts& facts) const;
};

}  // namespace tcart::cli
