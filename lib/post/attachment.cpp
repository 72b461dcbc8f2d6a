#include "post/attachment.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "loop/soundtrack.h"
#include "loop/tune.h"

namespace tcart::post {
namespace {

using image::Format;

class Attempts {
 public:
  Attempts(const runtime::Program& program, const runtime::Settings& settings,
           const platforms::MediaLimits& limits, const AttachmentRequest& request)
      : program_(program), settings_(settings), limits_(limits), request_(request) {}

  std::optional<Attachment> make(const loop::Loop& chosen, Format format, std::optional<int> fps,
                                 Compromise compromise) const {
    const loop::Clip clip = clip_for(chosen, fps, format);
    if (clip.pictures() > loop::kMostHeldFrames) {
      throw InputError(fmt::format("a post can have at most {} frames", loop::kMostHeldFrames));
    }
    if (!takes_length(limits_, format, clip.pictures(), clip.fps)) return std::nullopt;
    std::vector<Frame> frames;
    frames.reserve(clip.pictures());
    loop::play(program_, settings_, clip, [&](const Frame& frame) {
      frames.push_back(frame);
      if (request_.on_picture) request_.on_picture(frames.size(), clip.pictures());
    });
    const double least_seconds =
        request_.loop.length ? limits_.video_least_seconds : kUsefulVideoSeconds;
    const int repeats = format == Format::Mp4 ? video_repeats(clip, least_seconds) : 1;
    const loop::Samples sound = format == Format::Mp4 && request_.loop.with_sound
                                    ? soundtrack(program_, settings_, clip, repeats)
                                    : loop::Samples();
    std::optional<Media> media =
        encode_within(limits_, format, {frames, clip.fps, repeats, sound}, request_.scale);
    if (!media) return std::nullopt;
    return Attachment{std::move(*media), best_still(frames), chosen, compromise};
  }

  // Nothing if the cart is silent, or the platform does not take the video.
  std::optional<Attachment> with_sound(loop::Loop chosen) const {
    if (!request_.loop.length)
      chosen = fit_to_tune(program_, settings_, request_.loop.search, chosen);
    if (soundtrack(program_, settings_, clip_for(chosen, request_.fps, Format::Mp4)).empty())
      return std::nullopt;
    return make(chosen, Format::Mp4, request_.fps, Compromise::None);
  }

  // What has a start and an end of its own keeps them, and drops frames instead.
  std::optional<Attachment> with_fewer_frames(const loop::Loop& chosen) const {
    const loop::Clip whole = clip_for(chosen, request_.fps, Format::Gif);
    if (chosen.method == loop::Method::Once || chosen.method == loop::Method::Marked) {
      int fps = std::max(1, whole.fps * limits_.gif_frames / whole.frames);
      while (whole.fps % fps != 0) --fps;
      return make(chosen, Format::Gif, fps, Compromise::LowerRate);
    }
    loop::Request shorter = request_.loop;
    shorter.with_sound = false;
    const int seconds = limits_.gif_frames * whole.frames / whole.pictures() / whole.fps;
    shorter.search.longest = std::max(1, seconds) * loop::kTicksPerSecond;
    return make(choose_loop(program_, settings_, shorter), Format::Gif, request_.fps,
                Compromise::ShorterLoop);
  }

 private:
  const runtime::Program& program_;
  const runtime::Settings& settings_;
  const platforms::MediaLimits& limits_;
  const AttachmentRequest& request_;
};

}  // namespace

Attachment make_attachment(const runtime::Program& program, const runtime::Settings& settings,
                           const platforms::PlatformFacts& platform,
                           const AttachmentRequest& request) {
  const bool gif = request.format != Format::Mp4;
  const bool video = request.format != Format::Gif && platform.media.takes_video;
  if (!gif && !video) throw InputError(fmt::format("{} does not take videos", platform.title));
  const Attempts attempts(program, settings, platform.media, request);
  loop::Request pictures = request.loop;
  pictures.with_sound = false;
  const loop::Loop chosen = choose_loop(program, settings, pictures);
  const bool may_shorten = gif && !request.loop.length && platform.media.gif_frames > 0;
  std::optional<Attachment> made;
  Compromise loss = Compromise::None;
  try {
    if (video && request.loop.with_sound) made = attempts.with_sound(chosen);
  } catch (const image::NoFfmpeg&) {
    if (!gif) throw;
    loss = Compromise::Sound;
  }
  if (!made && gif) made = attempts.make(chosen, Format::Gif, request.fps, loss);
  if (!made && video) {
    try {
      made = attempts.make(chosen, Format::Mp4, request.fps,
                           gif ? Compromise::Video : Compromise::None);
    } catch (const image::NoFfmpeg&) {
      if (!may_shorten) throw;
    }
  }
  if (!made && may_shorten) made = attempts.with_fewer_frames(chosen);
  if (!made) {
    throw InputError(
        fmt::format("that is more than {} takes; give fewer --seconds", platform.title));
  }
  return std::move(*made);
}

}  // namespace tcart::post
