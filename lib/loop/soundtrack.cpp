#include "loop/soundtrack.h"

#include <algorithm>

#include "sound/speaker.h"

namespace tcart::loop {
namespace {

constexpr int64_t kSeamSamples = sound::kSampleRate / 200;

// The samples from `first`, which may be before the cart starts, or nothing if all are silent.
Samples listen(const runtime::Program& program, const runtime::Settings& settings, int64_t first,
               int64_t count, Ticks must_reach) {
  Samples heard;
  const auto on_tick = [&](const runtime::Tick& tick) {
    int64_t at = sound::samples_before(tick.index) - first;
    for (const int16_t sample : tick.samples) {
      if (sample != 0 && at >= 0 && at < count) {
        heard.resize(count);
        heard[at] = sample;
      }
      ++at;
    }
    return at >= count || tick.finished ? runtime::Flow::Stop : runtime::Flow::Continue;
  };
  const runtime::Outcome outcome = run(program, settings, kLatestTick,
                                       {.on_tick = on_tick, .sees_pictures = false, .hears = true});
  if (outcome.error && outcome.ticks <= must_reach) throw CartError(*outcome.error);
  return heard;
}

}  // namespace

size_t sample_count(const Clip& clip) {
  return static_cast<size_t>(int64_t{clip.pictures()} * sound::kSampleRate / clip.fps);
}

Samples soundtrack(const runtime::Program& program, const runtime::Settings& settings,
                   const Clip& clip, int repeats, Seam seam) {
  clip.check_limits();
  const auto length = static_cast<int64_t>(sample_count(clip));
  const int64_t overlap = int64_t{clip.overlap()} * sound::kSampleRate / clip.fps;
  const int64_t fade = std::max(overlap, seam == Seam::Raw ? 0 : std::min(kSeamSamples, length));
  const int64_t start = sound::samples_before(clip.start) + overlap;
  Samples samples =
      listen(program, settings, start - fade, fade + length, clip.tick_of(clip.frames - 1));
  if (samples.empty()) return samples;

  for (int64_t at = 0; at < fade; ++at) {
    int16_t& last = samples[length + at];
    last = static_cast<int16_t>(last + (samples[at] - last) * (at + 1) / fade);
  }
  samples.erase(samples.begin(), samples.begin() + fade);
  samples.resize(length * repeats);
  for (int pass = 1; pass < repeats; ++pass) {
    std::copy_n(samples.begin(), length, samples.begin() + pass * length);
  }
  return samples;
}

}  // namespace tcart::loop
