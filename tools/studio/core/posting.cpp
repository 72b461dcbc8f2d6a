#include <algorithm>
#include <deque>

#include "image/png.h"
#include "loop/choice.h"
#include "loop/retime.h"
#include "post/attachment.h"
#include "post/wording.h"
#include "tools.h"

namespace tcart::studio {
namespace {

// Keeps the pictures on each side of the seam, on their way to another writer.
class SeamWatcher : public image::AnimationWriter {
 public:
  explicit SeamWatcher(image::AnimationWriter& next) : next_(next) {}

  void add(image::PictureView picture) override {
    if (first_.size() < kEachSide) first_.push_back(image::copy_of(picture));
    if (last_.size() == kEachSide) last_.pop_front();
    last_.push_back(image::copy_of(picture));
    next_.add(picture);
  }
  void finish() override { next_.finish(); }

  // The last pictures, then the first.
  image::Picture strip() const {
    image::Picture strip({2 * kEachSide * kScreenSize, kScreenSize});
    for (size_t i = 0; i < kEachSide; ++i) {
      const int x = static_cast<int>(i) * kScreenSize;
      image::paste(strip, last_[i % last_.size()], x, 0);
      image::paste(strip, first_[i % first_.size()], x + kEachSide * kScreenSize, 0);
    }
    return strip;
  }

 private:
  static constexpr size_t kEachSide = 2;

  image::AnimationWriter& next_;
  std::deque<image::Picture> first_, last_;
};

}  // namespace

Json find_loop(const Request& request) {
  const runtime::Program program(request.cart.code, request.cart.rom);
  const loop::Loop chosen = loop::choose_loop(program, {});
  const loop::Clip clip = post::clip_for(chosen, {}, image::Format::Gif);
  std::string gif;
  const auto writer =
      image::gif_writer([&](std::string_view bytes) { gif += bytes; },
                        {.scale = post::kUsualScale, .fps = clip.fps, .threads = 1});
  SeamWatcher seam(*writer);
  post::write_clip(program, {}, clip, seam);

  std::vector<std::string_view> refused_by;
  for (const platforms::PlatformFacts& platform : platforms::kPlatforms) {
    const platforms::MediaLimits& limits = platform.media;
    if (!post::takes_length(limits, image::Format::Gif, clip.pictures(), clip.fps) ||
        (limits.gif_bytes > 0 && std::ssize(gif) > limits.gif_bytes)) {
      refused_by.push_back(platform.name);
    }
  }
  return {{"method", loop::name_of(chosen.method)},
          {"account", post::method_text(chosen)},
          {"exact", chosen.kind == loop::Kind::Exact},
          {"refusedBy", refused_by},
          {"gif", attach(gif)},
          {"seam", attach(image::encode_png(seam.strip()))}};
}

Json propose_fixes(const Request& request) {
  const Cart& cart = request.cart;
  Json fixes = Json::array();
  const loop::Proposals proposals = loop::propose_retimings(cart.code, cart.rom, {}, {});
  for (const loop::Retiming& fix : proposals.retimings) {
    Json changes = Json::array();
    for (const loop::PaceChange& change : fix.changes) {
      const post::Quotation quoted = post::quote(cart.code, change);
      changes.push_back({{"line", locate(cart, change.context.begin).line},
                         {"before", quoted.before},
                         {"after", quoted.after},
                         {"speed", post::speed_text(change.ratio)}});
    }
    fixes.push_back(
        {{"account", post::stretch_text(fix.loop)},
         {"changes", changes},
         {"code", restore_text(cart, loop::edited(cart.code, fix.edits()), Capitals::Ascii)}});
  }
  return {{"fixes", fixes}, {"obstacle", proposals.obstacle.message}};
}

Json fit_gif(const Request& request) {
  const post::Attachment made =
      post::make_attachment({request.cart.code, request.cart.rom}, {}, target_of(request),
                            {.format = image::Format::Gif});
  return {{"file", attach(made.animation.bytes)}};
}

}  // namespace tcart::studio
