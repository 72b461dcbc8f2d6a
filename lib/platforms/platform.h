#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/p8scii.h"

namespace tcart::platforms {

enum class Platform : uint8_t { X, Bluesky, Mastodon, Pico8 };

// Zero means that the platform states no limit.
struct MediaLimits {
  bool takes_gif = false;
  int64_t gif_bytes = 0;
  int gif_frames = 0;
  int gif_frame_pixels = 0;
  int64_t gif_total_pixels = 0;
  int64_t video_bytes = 0;
  int video_fps = 0;
  int video_side = 0;
  double video_least_seconds = 0;
  double video_most_seconds = 0;
};

struct PlatformFacts {
  Platform platform;
  std::string_view name;   // As typed after --target.
  std::string_view title;  // As shown.
  int text_limit;
  MediaLimits media;
};

// Limits change, and this is the one place that has them. docs/counting.md gives the sources.
inline constexpr std::array<PlatformFacts, 4> kPlatforms = {{
    {Platform::X,
     "x",
     "X",
     280,
     {.takes_gif = true,
      .gif_bytes = 15'000'000,
      .gif_frames = 350,
      .gif_frame_pixels = 1280 * 1080,
      .gif_total_pixels = 300'000'000,
      .video_bytes = 512'000'000,
      .video_fps = 60,
      .video_side = 1024,
      .video_least_seconds = 0.5,
      .video_most_seconds = 140}},
    {Platform::Bluesky,
     "bluesky",
     "Bluesky",
     300,
     {.video_bytes = 50'000'000, .video_most_seconds = 180}},
    {Platform::Mastodon,
     "mastodon",
     "Mastodon",
     500,
     {.takes_gif = true,
      .gif_bytes = 16'000'000,
      .gif_frame_pixels = 921'600,
      .video_bytes = 99'000'000,
      .video_fps = 120}},
    {Platform::Pico8, "pico8", "PICO-8", 65535, {}},
}};

constexpr const PlatformFacts& facts_of(Platform platform) {
  return kPlatforms[static_cast<size_t>(platform)];
}

// Throws InputError for a name that is not in the table.
Platform platform_named(std::string_view name);
std::vector<std::string> platform_names();

// What each P8SCII byte costs when posted, with small capitals as italics. Links cost extra.
const ByteWeights& byte_weights(Platform platform);

// The length of to_utf8(p8scii, Capitals::Italic) as the platform counts it. Quick.
int code_length(Platform platform, std::string_view p8scii);

// The length of any UTF-8 text as the platform counts it. Nothing is trimmed.
int text_length(Platform platform, std::string_view utf8);

}  // namespace tcart::platforms
