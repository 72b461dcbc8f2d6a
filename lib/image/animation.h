#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "base/diagnostic.h"
#include "image/picture.h"

namespace tcart::image {

// Takes a file's bytes in order, on the thread that calls the writer.
using ByteSink = std::function<void(std::string_view)>;

// Browsers slow down any GIF that asks for more.
inline constexpr int kMaxGifFps = 50;
inline constexpr size_t kMaxWebpBytes = 200'000'000;

struct AnimationSettings {
  Size size = kScreen;  // Of every picture, before scaling.
  int scale = 1;
  int fps = 30;
  int threads = 0;       // 0 is one for each core. The bytes are the same for any number.
  bool hurried = false;  // An MP4 then takes a third of the time, and up to twice the bytes.
  std::span<const int16_t> sound = {};  // For MP4 and WAV. It must outlive the writer.
};

// Writes an animation that repeats for ever. The file is whole only after finish(), which needs
// at least one picture.
class AnimationWriter {
 public:
  virtual ~AnimationWriter() = default;

  virtual void add(PictureView picture) = 0;
  virtual void finish() = 0;
};

// Streams, so memory does not grow with length. The rate is at most kMaxGifFps.
std::unique_ptr<AnimationWriter> gif_writer(ByteSink sink, const AnimationSettings& settings);

// Streams. The file begins with its number of pictures, so exactly `count` must be added.
std::unique_ptr<AnimationWriter> apng_writer(ByteSink sink, const AnimationSettings& settings,
                                             int count);

// Lossless. The file begins with its length, so it is held in memory until finish().
std::unique_ptr<AnimationWriter> webp_writer(ByteSink sink, const AnimationSettings& settings);

class NoFfmpeg : public InputError {
 public:
  NoFfmpeg() : InputError("MP4 needs ffmpeg, which is not on PATH; install it and try again") {}
};

// H.264, and AAC if there is sound, through the ffmpeg on PATH. Edges are sharp at an even scale.
std::unique_ptr<AnimationWriter> mp4_writer(ByteSink sink, const AnimationSettings& settings);

// The sound alone. It needs no pictures.
std::unique_ptr<AnimationWriter> wav_writer(ByteSink sink, const AnimationSettings& settings);

// Bare RGB24 pictures, one after another.
std::unique_ptr<AnimationWriter> rgb_writer(ByteSink sink, const AnimationSettings& settings);

inline constexpr int kMillisecondsPerSecond = 1000;

// How long picture `index` is shown, in 1/`units_per_second` s. It is the running time that is
// rounded, so that errors do not add up: 30 fps in centiseconds is 3, 4, 3.
constexpr int delay_of(int64_t index, int fps, int units_per_second) {
  const auto time = [&](int64_t at) { return (at * units_per_second + fps / 2) / fps; };
  return static_cast<int>(time(index + 1) - time(index));
}

}  // namespace tcart::image
