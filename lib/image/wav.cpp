#include "sound/wav.h"

#include <utility>

#include "image/animation.h"

namespace tcart::image {
namespace {

class WavWriter final : public AnimationWriter {
 public:
  WavWriter(ByteSink sink, std::span<const int16_t> samples)
      : sink_(std::move(sink)), samples_(samples) {}

  void add(PictureView) override {}
  void finish() override {
    sink_(sound::wav_header(samples_.size()));
    sink_(sound::bytes_of(samples_));
  }

 private:
  ByteSink sink_;
  std::span<const int16_t> samples_;
};

}  // namespace

std::unique_ptr<AnimationWriter> wav_writer(ByteSink sink, const AnimationSettings& settings) {
  return std::make_unique<WavWriter>(std::move(sink), settings.sound);
}

}  // namespace tcart::image
