#pragma once

#include <functional>
#include <optional>

#include "loop/choice.h"
#include "post/animation.h"
#include "post/media.h"

// From a cart to the bytes of its GIF or video, with no files in between.
namespace tcart::post {

struct AttachmentRequest {
  loop::Request loop = {};  // Unless it is with sound, a video is silent.
  std::optional<int> fps = {};
  std::optional<image::Format> format = {};  // GIF or MP4. By default, whichever suits.
  int scale = kUsualScale;                   // It is lowered until the platform takes the file.
  std::function<void(size_t done, size_t total)> on_picture = {};
};

// What was given up because the loop has too many frames for a GIF, or for want of ffmpeg.
enum class Compromise { None, Video, ShorterLoop, LowerRate, Sound };

struct Attachment {
  Media animation;
  Frame still;
  loop::Loop loop;
  Compromise compromise = Compromise::None;
};

// A GIF if the cart is silent and the platform takes it, and otherwise an MP4. PICO-8 as the
// platform sets no limits. Throws InputError if neither will do, and what loop::choose_loop()
// throws.
Attachment make_attachment(const runtime::Program& program, const runtime::Settings& settings,
                           const platforms::PlatformFacts& platform,
                           const AttachmentRequest& request);

}  // namespace tcart::post
