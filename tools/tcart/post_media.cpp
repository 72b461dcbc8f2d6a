#include "post_media.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "console.h"

namespace tcart::cli {
namespace {

using image::Format;

// A post's frames are held in memory.
constexpr int kMostFrames = 7200;

class Attempts {
 public:
  Attempts(const Subject& subject, const platforms::MediaLimits& limits, int scale)
      : subject_(subject), limits_(limits), scale_(scale) {}

  std::optional<PostMedia> make(const ClipOptions& options, const std::optional<loop::Loop>& found,
                                Format format) const {
    const loop::Clip clip = options.clip(subject_, found, format);
    if (clip.pictures() > kMostFrames) {
      throw InputError(fmt::format("a post can have at most {} frames", kMostFrames));
    }
    if (!post::takes_length(limits_, format, clip.pictures(), clip.fps)) return std::nullopt;
    Progress progress("Rendering");
    std::vector<Frame> frames;
    frames.reserve(clip.pictures());
    loop::play(subject_.program, subject_.settings, clip, [&](const Frame& frame) {
      frames.push_back(frame);
      progress.update(frames.size(), clip.pictures());
    });
    const double least_seconds = found ? kUsefulVideoSeconds : limits_.video_least_seconds;
    const int repeats = format == Format::Mp4 ? video_repeats(clip, least_seconds) : 1;
    std::optional<post::Media> media =
        post::encode_within(limits_, format, {frames, clip.fps, repeats}, scale_);
    if (!media) return std::nullopt;
    options.explain(subject_, found, clip);
    return PostMedia{std::move(*media), post::best_still(frames)};
  }

 private:
  const Subject& subject_;
  const platforms::MediaLimits& limits_;
  int scale_;
};

}  // namespace

void PostMediaOptions::add_to(std::vector<Option>& options) {
  options.push_back({"--format",
                     &format,
                     "Format of the loop (default: gif if the platform takes it)",
                     "FORMAT",
                     {"gif", "mp4"}});
  clip.add_to(options);
  options.push_back(scale_option(scale));
}

PostMedia PostMediaOptions::make(const Subject& subject,
                                 const platforms::PlatformFacts& facts) const {
  const platforms::MediaLimits& limits = facts.media;
  const bool gif = limits.takes_gif && format != "mp4";
  const bool video = format != "gif";
  if (!gif && !video) throw InputError(fmt::format("{} does not take GIFs", facts.title));
  const Attempts attempts(subject, limits, scale);
  const std::optional<loop::Loop> found = clip.find(subject);
  std::optional<PostMedia> made;
  if (gif) made = attempts.make(clip, found, Format::Gif);
  if (!made && video) {
    try {
      made = attempts.make(clip, found, Format::Mp4);
      if (made && gif) print_note(fmt::format("It is too long for a GIF on {}.", facts.title));
    } catch (const image::NoFfmpeg&) {
      if (!gif || !found) throw;
    }
  }
  if (!made && gif && found && limits.gif_frames > 0) {
    print_note(
        fmt::format("The best loop is too long for a GIF on {}, so this is a shorter one. "
                    "An MP4, which needs ffmpeg, could hold it.",
                    facts.title));
    const loop::Clip whole = clip.clip(subject, found, Format::Gif);
    ClipOptions shorter = clip;
    shorter.search.longest = std::max(1.0, std::floor(static_cast<double>(limits.gif_frames) *
                                                      whole.frames / whole.pictures() / whole.fps));
    made = attempts.make(shorter, shorter.find(subject), Format::Gif);
  }
  if (!made) {
    throw InputError(fmt::format("that is more than {} takes; give fewer --seconds", facts.title));
  }
  return std::move(*made);
}

}  // namespace tcart::cli
