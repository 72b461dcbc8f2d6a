#include "post/animation.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace tcart::post {

loop::Clip clip_for(const loop::Loop& loop, std::optional<int> fps, image::Format format) {
  const int wanted = fps.value_or(loop.fps);
  if (format != image::Format::Gif || wanted <= image::kMaxGifFps) return clip_of(loop, wanted);
  return clip_of(loop, fps ? image::kMaxGifFps : wanted / 2);
}

int video_repeats(const loop::Clip& clip, double least_seconds) {
  return std::max(1, static_cast<int>(std::ceil(least_seconds * clip.fps / clip.pictures())));
}

void write_clip(const runtime::Program& program, const runtime::Settings& settings,
                const loop::Clip& clip, image::AnimationWriter& writer, int repeats,
                const std::function<void(size_t done, size_t total)>& on_picture) {
  size_t done = 0;
  const auto add = [&](const Frame& frame) {
    writer.add(frame);
    if (on_picture) on_picture(++done, static_cast<size_t>(clip.pictures()) * repeats);
  };
  std::vector<Frame> kept;
  loop::play(program, settings, clip, [&](const Frame& frame) {
    if (repeats > 1) kept.push_back(frame);
    add(frame);
  });
  for (int pass = 1; pass < repeats; ++pass) std::for_each(kept.begin(), kept.end(), add);
  writer.finish();
}

}  // namespace tcart::post
