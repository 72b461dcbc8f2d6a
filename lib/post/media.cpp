#include "post/media.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace tcart::post {
namespace {

using image::Format;

// A limit of zero is no limit.
bool within(double amount, double limit) { return limit == 0 || amount <= limit; }

bool takes_size(const platforms::MediaLimits& limits, const Media& media) {
  const auto bytes = static_cast<double>(media.bytes.size());
  if (media.format == Format::Mp4) {
    return within(media.side, limits.video_side) && within(bytes, limits.video_bytes);
  }
  const double pixels = media.side * media.side;
  return within(media.side, limits.gif_width) && within(media.side, limits.gif_height) &&
         within(pixels, limits.gif_frame_pixels) &&
         within(pixels * media.frames, limits.gif_total_pixels) && within(bytes, limits.gif_bytes);
}

// Past about six seconds of pure noise, a careful video would keep its user waiting.
bool is_slow_to_encode(const Footage& footage) {
  constexpr size_t kMostEdges = 3'000'000;
  size_t edges = 0;
  for (const Frame& frame : footage.frames) edges += image::count_edges(frame);
  return edges * footage.repeats > kMostEdges;
}

}  // namespace

bool takes_length(const platforms::MediaLimits& limits, Format format, int frames, int fps) {
  if (format == Format::Gif) return within(frames, limits.gif_frames);
  return within(fps, limits.video_fps) &&
         within(static_cast<double>(frames) / fps, limits.video_most_seconds);
}

std::optional<Media> encode_within(const platforms::MediaLimits& limits, Format format,
                                   const Footage& footage, int scale) {
  const int frames = static_cast<int>(footage.frames.size()) * footage.repeats;
  if (!takes_length(limits, format, frames, footage.fps)) return std::nullopt;
  const bool hurried = format == Format::Mp4 && is_slow_to_encode(footage);
  const int step = format == Format::Mp4 ? 2 : 1;
  for (scale = std::max(step, scale - scale % step); scale > 0; scale -= step) {
    Media media = {format, kScreenSize * scale, frames, footage.fps, {}};
    if (!takes_size(limits, media)) continue;
    const auto writer = image::stream_writer(
        format, [&](std::string_view bytes) { media.bytes += bytes; },
        {.scale = scale, .fps = footage.fps, .hurried = hurried, .sound = footage.sound}, frames);
    for (int at = 0; at < frames; ++at) writer->add(footage.frames[at % footage.frames.size()]);
    writer->finish();
    if (takes_size(limits, media)) return media;
  }
  return std::nullopt;
}

const Frame& best_still(std::span<const Frame> frames) {
  std::vector<size_t> edges(frames.size());
  std::transform(frames.begin(), frames.end(), edges.begin(), image::count_edges);
  return frames[std::max_element(edges.begin(), edges.end()) - edges.begin()];
}

std::string length_text(int frames, int fps) {
  return fmt::format("{} frame{} at {} fps ({:g} s)", frames, frames == 1 ? "" : "s", fps,
                     std::round(100.0 * frames / fps) / 100);
}

std::string size_text(uintmax_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  return bytes < 999'500 ? fmt::format("{:.0f} KB", bytes / 1e3)
                         : fmt::format("{:.1f} MB", bytes / 1e6);
}

}  // namespace tcart::post
