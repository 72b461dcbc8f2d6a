#include "loop/rounds.h"

#include <algorithm>
#include <array>

#include "machine/addresses.h"

namespace tcart::loop {
namespace {

namespace address = machine::address;

// A cart can wait for this long between two pictures.
constexpr Ticks kLongestPause = kTicksPerSecond;

// What a cart's next frame starts from, apart from its memory and variables.
struct Chance {
  std::array<uint8_t, 8> random_state;
  Ticks time;
};

}  // namespace

Rounds::Rounds(const runtime::Program& program, const runtime::Settings& settings, int fps,
               runtime::Work most_work)
    : program_(program),
      settings_(with_least_work(settings)),
      step_(kTicksPerSecond / fps),
      work_left_(most_work) {}

void Rounds::run(Ticks length, runtime::Observer observer) {
  observer.most_work = work_left_;
  if (has_work_left()) work_left_ -= runtime::run(program_, settings_, length, observer).work;
}

std::optional<Round> Rounds::over(Stretch stretch, const Memory* left) {
  Round round;
  const auto count = static_cast<size_t>(stretch.length / step_);
  round.frames.reserve(count);
  std::optional<Ticks> first;
  const auto on_pause = [&](const runtime::Pause& pause) {
    if (!first && pause.next > stretch.start) first = pause.next;
    if (pause.next == first && left != nullptr) {
      // The draw state goes with the variables, and holds the random numbers.
      std::copy_n(left->begin(), address::kDrawState, pause.memory.begin());
      std::copy(left->begin() + address::kScreen, left->end(),
                pause.memory.begin() + address::kScreen);
    }
    if (first && pause.next >= *first + stretch.length && round.memory.empty())
      round.memory.assign(pause.memory.begin(), pause.memory.end());
  };
  const auto on_tick = [&](const runtime::Tick& tick) {
    if (!round.memory.empty()) return runtime::Flow::Stop;
    if (first && (tick.index - *first) % step_ == 0 && round.frames.size() < count)
      round.frames.push_back(tick.frame);
    return runtime::Flow::Continue;
  };
  run(stretch.start + stretch.length + 2 * kLongestPause,
      {.on_tick = on_tick, .on_pause = on_pause});
  if (round.memory.empty()) return std::nullopt;
  return round;
}

// The random numbers are set back at every frame. Otherwise one particle more would shift all that
// follow, and no round would ever be like the last.
void Rounds::in_a_row(Stretch stretch, int most_rounds,
                      const std::function<bool(const std::vector<Frame>&)>& on_round) {
  std::vector<std::optional<Chance>> chances(stretch.length);
  std::vector<Frame> frames;
  std::optional<Ticks> first;
  const auto on_pause = [&](const runtime::Pause& pause) {
    if (!first && pause.next > stretch.start) first = pause.next;
    if (!first || pause.next < *first) return;
    std::optional<Chance>& chance = chances[(pause.next - *first) % stretch.length];
    const auto random_state = pause.memory.begin() + address::kRandomState;
    if (pause.next - *first < stretch.length) {
      chance = {{}, pause.time};
      std::copy_n(random_state, chance->random_state.size(), chance->random_state.begin());
    } else if (chance) {
      std::copy(chance->random_state.begin(), chance->random_state.end(), random_state);
      pause.time = chance->time;
    }
  };
  const auto on_tick = [&](const runtime::Tick& tick) {
    if (first && (tick.index - *first) % step_ == 0) frames.push_back(tick.frame);
    if (std::ssize(frames) < stretch.length / step_) return runtime::Flow::Continue;
    const bool goes_on = on_round(frames) && --most_rounds > 0;
    frames.clear();
    return goes_on ? runtime::Flow::Continue : runtime::Flow::Stop;
  };
  run(stretch.start + most_rounds * stretch.length + kLongestPause,
      {.on_tick = on_tick, .on_pause = on_pause});
}

}  // namespace tcart::loop
