#include "loop/marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "loop/clip.h"

namespace tcart::loop {
namespace {

// A cart that records frame by frame may take seconds over each, and its author expects the wait.
constexpr int kWorkForRecording = 10;
constexpr Ticks kLongestRecording = 20 * 60 * kTicksPerSecond;

class Recorder {
 public:
  explicit Recorder(const Search& search) : search_(search) {}

  void hear(std::string_view name, std::string_view arguments) {
    if (name != "extcmd" || saved_ || next_ + 1 < search_.earliest) return;
    const std::string_view command = arguments.substr(0, arguments.find(','));
    if (command == "rec" || command == "rec_frames") {
      start_ = next_;
      by_frame_ = command == "rec_frames";
      frames_.clear();
    } else if (command == "video" && start_) {
      saved_ = by_frame_ ? !frames_.empty() : next_ > *start_;
    }
  }

  runtime::Flow see(const runtime::Tick& tick) {
    if (saved_ || tick.finished) return runtime::Flow::Stop;
    next_ = tick.index + 1;
    fps_ = tick.fps;
    const bool in_time = tick.overruns == std::exchange(overruns_, tick.overruns);
    if (by_frame_ && tick.fresh && in_time) {
      if (frames_.size() == kMostHeldFrames) {
        throw InputError(fmt::format("the cart records more than {} frames, which is the limit",
                                     kMostHeldFrames));
      }
      frames_.push_back(tick.frame);
    }
    return runtime::Flow::Continue;
  }

  std::optional<Loop> result() {
    if (!saved_ || !start_) return std::nullopt;
    const int step = kTicksPerSecond / fps_;
    // A frame at 30 fps shows from an odd tick, apart from the first.
    const auto round_up = [&](Ticks ticks) { return (ticks + step - 1) / step * step; };
    Loop loop = {.start = round_up(*start_), .fps = fps_, .method = Method::Marked};
    loop.length = std::max(step, round_up(next_) - loop.start);
    if (by_frame_) {
      loop.length = static_cast<Ticks>(frames_.size()) * step;
      loop.footage = std::make_shared<const std::vector<Frame>>(std::move(frames_));
    }
    return loop;
  }

 private:
  const Search& search_;
  Ticks next_ = 0;
  std::optional<Ticks> start_;
  bool by_frame_ = false;  // One picture for each flip(), however long that takes.
  bool saved_ = false;
  int fps_ = 30;
  int overruns_ = 0;
  std::vector<Frame> frames_;
};

}  // namespace

std::optional<Loop> marked_loop(const runtime::Program& program, const runtime::Settings& settings,
                                const Search& search) {
  Recorder recorder(search);
  run(program, with_least_work(settings), search.earliest + kLongestRecording,
      {.on_tick = [&](const runtime::Tick& tick) { return recorder.see(tick); },
       .on_system_call = [&](std::string_view name,
                             std::string_view arguments) { recorder.hear(name, arguments); },
       .most_work = search.most_work() * (search.exhaustive ? 1 : kWorkForRecording)});
  return recorder.result();
}

std::optional<Loop> played_loop(const runtime::Program& program, const runtime::Settings& settings,
                                const Search& search) {
  if (settings.input.empty() || !settings.input.back().ends) return std::nullopt;
  const Ticks length = settings.input.back().tick - search.earliest;
  if (length <= 0) return std::nullopt;
  return Loop{.start = search.earliest,
              .length = std::clamp(length, 2, kLatestTick),
              .fps = native_fps(program, settings),
              .method = Method::Marked};
}

}  // namespace tcart::loop
