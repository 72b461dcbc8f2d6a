#pragma once

#include <functional>
#include <optional>

#include "image/output.h"
#include "loop/clip.h"

// A loop in one of the formats of lib/image.
namespace tcart::post {

inline constexpr int kUsualScale = 4;

// At the rate that was asked for, or else the cart's own, as nearly as the format can play it.
loop::Clip clip_for(const loop::Loop& loop, std::optional<int> fps, image::Format format);

// Players show a video's controls or pause when it ends, so a short loop is repeated.
inline constexpr double kUsefulVideoSeconds = 6;
int video_repeats(const loop::Clip& clip, double least_seconds);

// Plays the clip into the writer, `repeats` times over, and finishes it.
void write_clip(const runtime::Program& program, const runtime::Settings& settings,
                const loop::Clip& clip, image::AnimationWriter& writer, int repeats = 1,
                const std::function<void(size_t done, size_t total)>& on_picture = {});

}  // namespace tcart::post
