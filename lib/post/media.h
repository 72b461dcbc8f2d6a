#pragma once

#include <optional>
#include <span>
#include <string>

#include "image/output.h"
#include "platforms/platform.h"

namespace tcart::post {

struct Footage {
  std::span<const Frame> frames;  // One round of the loop.
  int fps = 30;
  int repeats = 1;
  std::span<const int16_t> sound = {};  // Of all the repeats.
};

struct Media {
  image::Format format = image::Format::Gif;
  int side = 0;  // In pixels.
  int frames = 0;
  int fps = 0;
  std::string bytes;
};

// Whether the platform takes a GIF or MP4 of this length at all.
bool takes_length(const platforms::MediaLimits& limits, image::Format format, int frames, int fps);

// At the largest scale, up to `scale`, at which the platform takes it. An MP4's scale is even.
std::optional<Media> encode_within(const platforms::MediaLimits& limits, image::Format format,
                                   const Footage& footage, int scale);

// The frame with the most going on.
const Frame& best_still(std::span<const Frame> frames);

// "120 frames at 30 fps (4 s)"
std::string length_text(int frames, int fps);
// "473 KB"
std::string size_text(uintmax_t bytes);

}  // namespace tcart::post
