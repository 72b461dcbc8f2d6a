#include "loop/survey.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <utility>
#include <vector>

#include "loop/period.h"
#include "machine/addresses.h"
#include "trace/trace.h"

namespace tcart::loop {
namespace {

// What one run showed, from the search's earliest tick.
class Watcher {
 public:
  explicit Watcher(const Search& search)
      : search_(search), window_(search.window()), longest_(window_ - kWarmUp) {}

  // Stops once a period has held for long enough, or none is left that could.
  runtime::Flow see(const runtime::Tick& tick, trace::Digest picture) {
    const Ticks seen = tick.index - search_.earliest + 1;
    if (seen <= window_ && tick.work > search_.most_work()) return runtime::Flow::Stop;
    if (seen <= 0) return runtime::Flow::Continue;
    note(tick, picture);
    if (seen % kTicksPerSecond != 0) return runtime::Flow::Continue;
    if (seen == kPatience && is_stalled(tick)) return end(Ending::Stalled);
    Ticks needed = window_ + 1;
    if (seen > window_) {
      period_ = lasting_period(hashes_, longest_, window_);
      if (!period_) return end(Ending::Complete);
      needed = period_->start + std::max(kHoldTime, kHoldPeriods * period_->length);
    }
    if (search_.on_progress) {
      search_.on_progress(std::min(1.0, static_cast<double>(seen) / std::max(needed, kHoldTime)));
    }
    return seen >= needed ? end(Ending::Complete) : runtime::Flow::Continue;
  }

  Survey result(const trace::Trace& trace) {
    Survey seen;
    seen.error = trace.error;
    if (trace.error) return seen;
    seen.reel.fps = fps_;
    for (size_t tick = 0; tick < shown_.size(); tick += kTicksPerSecond / fps_) {
      seen.reel.signatures.push_back(shown_[tick]);
      seen.reel.hashes.push_back(hashes_[tick]);
    }
    Loop& loop = seen.loop;
    loop = period_ && ending_ == Ending::Complete ? exact_loop(*period_) : inexact_loop(seen.reel);
    loop.method = loop.kind == Kind::Exact  ? Method::Exact
                  : loop.kind == Kind::Near ? Method::Near
                                            : Method::Cut;
    loop.ending = ending_;
    loop.watched = trace.length();
    loop.work = trace.work;
    seen.still_from = still_from(loop);
    seen.draws_random_numbers = draws_random_numbers_;
    seen.flips = 2 * (overruns_ - earlier_overruns_) < fresh_ticks_;
    seen.signatures = std::move(signatures_);
    return seen;
  }

 private:
  runtime::Flow end(Ending ending) {
    ending_ = ending;
    return runtime::Flow::Stop;
  }

  // One that has come round twice leaves no seam, though the cart might have moved on later.
  std::optional<Period> unconfirmed_period() const {
    if (ending_ != Ending::Costly) return std::nullopt;
    const Ticks half = static_cast<Ticks>(hashes_.size()) / 2;
    const std::optional<Period> period = lasting_period(hashes_, std::min(longest_, half), half);
    return period && period->length >= kTicksPerSecond ? period : std::nullopt;
  }

  // A costly cart is taken at its word once it has been still for half of the time.
  std::optional<Ticks> still_from(const Loop& loop) const {
    if (loop.kind == Kind::Exact) return loop.frames() == 1 ? loop.start : std::optional<Ticks>();
    if (ending_ != Ending::Costly || hashes_.empty()) return std::nullopt;
    const std::optional<Period> still =
        lasting_period(hashes_, 1, static_cast<Ticks>(hashes_.size()) / 2);
    return still ? exact_loop(*still).start : std::optional<Ticks>();
  }

  Loop inexact_loop(const Reel& reel) const {
    const int step = kTicksPerSecond / fps_;
    if (search_.exact_only) return {Kind::None, search_.earliest, longest_ / step * step, fps_};
    if (const std::optional<Period> period = unconfirmed_period()) {
      Loop loop = exact_loop(*period);
      loop.kind = Kind::Near;
      return loop;
    }
    const int longest =
        std::min(longest_ / step, static_cast<int>(shown_.size()) / step - kSeamReach);
    if (ending_ == Ending::Stalled || longest < 1)
      return {Kind::None, search_.earliest, step, fps_};
    const Cut cut = best_cut(reel, longest);
    return {cut.near ? Kind::Near : Kind::None, search_.earliest + cut.start * step,
            cut.length * step, fps_, cut.seam};
  }

  void note(const runtime::Tick& tick, trace::Digest hash) {
    const bool first = hashes_.empty();
    uint64_t random_state = 0;
    std::memcpy(&random_state, &tick.memory[machine::address::kRandomState], sizeof random_state);
    draws_random_numbers_ |=
        std::exchange(random_state_, random_state) != random_state && tick.index > kTicksPerSecond;
    overruns_ = tick.overruns;
    fresh_ticks_ += tick.fresh;
    if (first) earlier_overruns_ = tick.overruns;
    if (static_cast<Ticks>(hashes_.size()) < window_) {
      fps_ = tick.fps;
      if (!search_.exact_only) {
        if (first || hash != hashes_.back()) signatures_.emplace_back(tick.frame);
        shown_.push_back(&signatures_.back());
      }
    }
    hashes_.push_back(hash);
  }

  // An endless loop that draws nothing would cost minutes of full load to call it a still picture.
  bool is_stalled(const runtime::Tick& tick) const {
    const auto all_same = [](const auto& items) {
      return std::equal(items.begin() + 1, items.end(), items.begin());
    };
    const int frames = kPatience * tick.fps / kTicksPerSecond;
    return tick.overruns - earlier_overruns_ >= frames - 2 && all_same(hashes_) &&
           all_same(tick.frame.pixels);
  }

  // In whole frames of the cart. A still picture has a period of one tick, whatever its rate.
  Loop exact_loop(Period period) const {
    const int step = period.length > 1 && period.length % 2 != 0 ? 1 : kTicksPerSecond / fps_;
    const auto round_up = [&](Ticks ticks) { return (ticks + step - 1) / step * step; };
    return {Kind::Exact, round_up(search_.earliest + period.start), round_up(period.length),
            kTicksPerSecond / step};
  }

  const Search& search_;
  Ticks window_;
  Ticks longest_;
  int fps_ = 30;
  int earlier_overruns_ = 0;
  int overruns_ = 0;
  int fresh_ticks_ = 0;
  uint64_t random_state_ = 0;
  bool draws_random_numbers_ = false;
  Ending ending_ = Ending::Costly;  // Unless the search reaches another.
  std::vector<uint64_t> hashes_;    // One for each tick, as is shown_ within the window.
  std::vector<const Signature*> shown_;
  std::deque<Signature> signatures_;
  std::optional<Period> period_;
};

}  // namespace

Survey survey(const runtime::Program& program, const runtime::Settings& settings,
              const Search& search) {
  Watcher watcher(search);
  const trace::Trace trace = trace::record(
      program,
      {{}, with_least_work(settings), std::numeric_limits<Ticks>::max(), 2 * search.most_work()},
      {.carry_on = [&](const trace::Trace& so_far, const runtime::Tick& tick) {
        return watcher.see(tick, so_far.samples.back().picture) == runtime::Flow::Continue;
      }});
  Survey seen = watcher.result(trace);
  seen.starts_recording = std::ranges::any_of(trace.events, [](const trace::Event& event) {
    return event.kind == trace::Event::Kind::SystemCall && event.text.starts_with("extcmd(rec");
  });
  return seen;
}

}  // namespace tcart::loop
