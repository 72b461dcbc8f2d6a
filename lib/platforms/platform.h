#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/p8scii.h"

namespace tcart::platforms {

enum class Platform : uint8_t { X, Bluesky, Mastodon, Postcart, Pico8, Bytes };

// Zero means that the platform states no limit.
struct MediaLimits {
  int64_t gif_bytes = 0;
  int gif_frames = 0;
  int gif_width = 0;
  int gif_height = 0;
  int gif_frame_pixels = 0;
  int64_t gif_total_pixels = 0;
  bool takes_video = true;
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
inline constexpr std::array<PlatformFacts, 6> kPlatforms = {{
    {Platform::X,
     "x",
     "X",
     280,
     {.gif_bytes = 15'000'000,
      .gif_frames = 350,
      .gif_width = 1280,
      .gif_height = 1080,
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
     // The app turns a GIF into a video.
     {.gif_bytes = 100'000'000, .video_bytes = 100'000'000, .video_most_seconds = 180}},
    {Platform::Mastodon,
     "mastodon",
     "Mastodon",
     500,
     {.gif_bytes = 16'000'000,
      .gif_frame_pixels = 921'600,
      .video_bytes = 99'000'000,
      .video_fps = 120}},
    {Platform::Postcart, "postcart", "Postcart", 300, {.takes_video = false}},
    {Platform::Pico8, "pico8", "PICO-8", 65535, {}},
    // The size of the compressed code, with the limit of the PICO-1K jam.
    {Platform::Bytes, "bytes", "Tiny ROM", 1024, {}},
}};

constexpr const PlatformFacts& facts_of(Platform platform) {
  return kPlatforms[static_cast<size_t>(platform)];
}

// These count P8SCII bytes, and make nothing of what code looks like.
constexpr bool is_native(Platform platform) {
  return platform == Platform::Postcart || platform == Platform::Pico8 ||
         platform == Platform::Bytes;
}

// The others take a cartridge.
constexpr bool takes_posts(Platform platform) {
  return platform != Platform::Pico8 && platform != Platform::Bytes;
}

constexpr std::string_view unit_of(Platform platform) {
  return platform == Platform::Bytes ? "bytes" : "characters";
}

// Throws InputError for a name that is not in the table. X is also "twitter".
Platform platform_named(std::string_view name);
std::vector<std::string> platform_names();  // All that platform_named() takes.

// What each P8SCII byte costs when posted, with small capitals as italics. Links cost extra.
// For compressed bytes it is only a guide.
const ByteWeights& byte_weights(Platform platform);

// The length of to_utf8(p8scii, Capitals::Italic) as the platform counts it. Quick.
int code_length(Platform platform, std::string_view p8scii);

// The length of any UTF-8 text as the platform counts it. Nothing is trimmed.
int text_length(Platform platform, std::string_view utf8);

}  // namespace tcart::platforms
