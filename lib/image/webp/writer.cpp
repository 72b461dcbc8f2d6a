#include <fmt/core.h>
#include <webp/mux.h>

#include <memory>
#include <new>
#include <string>
#include <utility>

#include "base/diagnostic.h"
#include "image/animation.h"
#include "image/parallel_writer.h"
#include "image/patch.h"
#include "image/webp/lossless.h"

namespace tcart::image {
namespace {

struct EncodedPatch {
  int x = 0;
  int y = 0;
  bool has_clear = false;
  std::string file;
};

// With valid frames, libwebp fails only for want of memory.
void require(bool succeeded) {
  if (!succeeded) throw std::bad_alloc();
}

class WebpWriter final : public ParallelWriter<EncodedPatch> {
 public:
  WebpWriter(ByteSink sink, const AnimationSettings& settings)
      : ParallelWriter(settings), sink_(std::move(sink)) {
    require(mux_ != nullptr);
  }

 private:
  EncodedPatch encode(const Picture* before, const Picture& picture) const override {
    // WebP can place a patch only at even coordinates.
    const int scale = settings_.scale;
    const Patch patch = patch_between(before, picture, scale % 2 + 1);
    return {patch.x * scale, patch.y * scale, patch.has_clear,
            webp::encode_lossless(patch.picture, scale)};
  }

  void write(int index, const EncodedPatch& patch) override {
    held_bytes_ += patch.file.size();
    if (held_bytes_ > kMaxWebpBytes) {
      throw InputError(fmt::format("a WebP file is limited to {} MB; GIF, APNG and MP4 are not",
                                   kMaxWebpBytes / 1'000'000));
    }
    WebPMuxFrameInfo frame{};
    frame.bitstream = {reinterpret_cast<const uint8_t*>(patch.file.data()), patch.file.size()};
    frame.x_offset = patch.x;
    frame.y_offset = patch.y;
    frame.duration = delay_of(index, settings_.fps, kMillisecondsPerSecond);
    frame.id = WEBP_CHUNK_ANMF;
    frame.dispose_method = WEBP_MUX_DISPOSE_NONE;
    frame.blend_method = patch.has_clear ? WEBP_MUX_BLEND : WEBP_MUX_NO_BLEND;
    require(WebPMuxPushFrame(mux_.get(), &frame, 1) == WEBP_MUX_OK);
  }

  void close() override {
    const WebPMuxAnimParams for_ever_on_black = {0xff000000U, 0};
    WebPData file{};
    const std::unique_ptr<WebPData, void (*)(WebPData*)> cleanup(&file, WebPDataClear);
    require(WebPMuxSetAnimationParams(mux_.get(), &for_ever_on_black) == WEBP_MUX_OK &&
            WebPMuxAssemble(mux_.get(), &file) == WEBP_MUX_OK);
    sink_({reinterpret_cast<const char*>(file.bytes), file.size});
  }

  ByteSink sink_;
  std::unique_ptr<WebPMux, void (*)(WebPMux*)> mux_{WebPMuxNew(), WebPMuxDelete};
  size_t held_bytes_ = 0;
};

}  // namespace

std::unique_ptr<AnimationWriter> webp_writer(ByteSink sink, const AnimationSettings& settings) {
  return std::make_unique<WebpWriter>(std::move(sink), settings);
}

}  // namespace tcart::image
