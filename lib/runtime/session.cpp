#include "runtime/session.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "fastvm/fastvm.h"
#include "lower/costs.h"
#include "luavm/luavm.h"
#include "machine/random.h"
#include "machine/work.h"

namespace tcart::runtime {
namespace {

using machine::Cycles;

constexpr int kUsualFps = 30;
constexpr int kFastestFps = 60;
// A cart that never flips must still come to the end of a frame.
constexpr int kUnlimitedSpeed = 64;
// Budgets' worth of refunds: enough for an empty loop over all(), which gets back 34 cycles of 36.
constexpr int kRefundRation = 18;
constexpr Cycles kAllFuel = Cycles{1} << 48;
constexpr int kFramesToRecover = 2;
constexpr Ticks kClockPeriod = 0x10000 * kTicksPerSecond;
constexpr Ticks kRunDelay = 8;
constexpr Ticks kResetDelay = 10;
// A slowed cart speeds up again only if its frames would fit with a little to spare.
constexpr Fix kEasyLoad = Fix::from_bits(0xfc00);

}  // namespace

Session::Session(const Program& program, const Settings& settings, Dispatcher& dispatcher,
                 Profiler* profiler)
    : program_(program.lowered()),
      settings_(settings),
      dispatcher_(dispatcher),
      profiler_(profiler),
      machine_(program.rom()),
      meter_(program_),
      withheld_(profiler ? kAllFuel : 0),
      speaker_(dispatcher.hears()) {
  machine_.paints = dispatcher.sees_screen() || program_.may_read_screen;
  std::fill_n(machine_.screen(), machine::kImageBytes, settings.screen_fill);
  machine::srand(machine_, settings.seed);
  const Date& date = settings.date;
  start_ = std::chrono::sys_days(std::chrono::year(date.year) / date.month / date.day) +
           std::chrono::seconds((date.hour * 60 + date.minute) * 60 + date.second);
}

void Session::play(Engine engine) {
  try {
    do {
      run_cart(engine);
      if (state_.restart_after) show(*state_.restart_after);
    } while (state_.restart_after);
    finished_ = true;
    machine_.sequencer = {};
    state_.held = false;
    show(std::numeric_limits<Ticks>::max());
  } catch (const builtins::Halt&) {
    return;
  }
}

void Session::run_cart(Engine engine) {
  try {
    meter_.start(engine, machine_.clock);
    start_cart();
    if (engine == Engine::Lua) {
      luavm::run(program_, machine_, *this);
    } else {
      fastvm::run(program_, machine_, *this,
                  settings_.engine == Engine::Bytecode ? fastvm::Execution::Bytecode
                  : settings_.engine == Engine::Native ? fastvm::Execution::Native
                                                       : fastvm::Execution::Fastest);
    }
  } catch (const builtins::Halt&) {
    if (dispatcher_.is_done()) throw;
  } catch (...) {
    // An engine that throws has not reported its cycles. A long print is counted only as backlog.
    dispatcher_.add_work(Work(std::max(machine_.clock.work, machine_.clock.backlog)));
    throw;
  }
}

void Session::start_cart() {
  if (state_.restart_after) {
    std::copy(machine_.rom.begin(), machine_.rom.end(), machine_.ram.begin());
    machine_.reset_draw_state();
    machine_.sequencer = {};
  }
  state_ = {};
  status.fps = status.target_fps = kUsualFps;
  status.frame_start = machine_.clock.spent();
  status.frame_system_start = machine_.clock.system_cycles;
  start_slice();
}

// What the last slice overspent is forgiven.
void Session::start_slice() {
  const Cycles budget = machine::kCyclesPerSecond / status.fps *
                        (settings_.cpu == Cpu::Unlimited ? kUnlimitedSpeed : 1);
  machine::Clock& clock = machine_.clock;
  clock.granted = clock.spent() + budget - withheld_;
  clock.fuel = budget - withheld_;
  meter_.allow_refunds(kRefundRation * budget, clock);
  clock.backlog = std::max<int64_t>(0, clock.backlog - machine::kDrainPerCycle * budget);
  status.now =
      start_ + std::chrono::seconds((int64_t{tick_} + settings_.clock_offset) / kTicksPerSecond);
  if (!state_.in_main_loop) advance_time(ticks_per_update());
}

Ticks Session::ticks_per_update() const { return status.target_fps == kUsualFps ? 2 : 1; }

void Session::advance_time(Ticks ticks) {
  state_.time = (state_.time + ticks) % kClockPeriod;
  const int64_t time = int64_t{state_.time} + settings_.clock_offset;
  machine_.clock.time = Fix::from_bits(static_cast<uint32_t>(time * 0x10000 / kTicksPerSecond));
  buttons_.update(dispatcher_.controls(tick_), ticks_per_update(), machine_, status);
}

void Session::show(Ticks ticks) {
  dispatcher_.add_work(meter_.take(machine_.clock));
  bool fresh = !state_.held;
  if (fresh && dispatcher_.sees_pictures()) machine::display(machine_, frame_);
  for (; ticks > 0; --ticks) {
    const sound::Heard heard = speaker_.play_tick(machine_.sequencer, machine_.ram);
    dispatcher_.show({.index = tick_++,
                      .frame = frame_,
                      .fresh = std::exchange(fresh, false),
                      .fps = status.target_fps > kUsualFps ? kFastestFps : kUsualFps,
                      .cycles = machine_.clock.spent(),
                      .work = dispatcher_.work(),
                      .cpu_share = cpu_share_,
                      .overruns = overruns_,
                      .finished = finished_,
                      .sound = heard.digest,
                      .sound_steps = heard.step_digests,
                      .samples = heard.samples,
                      .memory = machine_.ram});
  }
}

void Session::end_slice() {
  if (state_.slices_until_reset >= 0 && state_.slices_until_reset-- == 0) {
    state_.restart_after = kResetDelay;
    throw builtins::Halt{};
  }
  show(pacing_.wait(status.fps));
  dispatcher_.pause({tick_, machine_.ram, state_.time});
  start_slice();
}

void Session::run_out() {
  ++overruns_;
  state_.missed_frame |= state_.held && status.fps == status.target_fps;
  end_slice();
}

// PICO-8 looks at the clock before each instruction. A call that it has interrupted is let off the
// next time, for one instruction.
void Session::take_step(int cycles, bool& interrupted) {
  if (left() < 0) {
    interrupted = !interrupted;
    if (interrupted) run_out();
  }
  machine_.clock.fuel -= cycles;
}

void Session::refuel(int pc, bool& interrupted) {
  const Cycles cycles = program_.code[pc].segment_cycles;
  machine_.clock.fuel += cycles;
  if (profiler_) profiler_->enter(pc, machine_.clock.spent());
  if (left() >= cycles) {
    machine_.clock.fuel -= cycles;
    return;
  }
  const int overruns = overruns_;
  const bool iterates = program_.is_in_all_iterator(pc);
  do {
    for (const char step : program_.code[pc].steps) take_step(step, interrupted);
  } while (!lower::ends_segment(program_.code[pc++]));
  // A loop tests its iterator's result for nothing, unless a frame has ended in between.
  if (iterates && overruns_ > overruns) machine_.clock.fuel -= lower::kUsualCycles;
}

void Session::spend(const builtins::Steps& steps) {
  int cycles = steps.cycles;
  bool interrupted = false;
  for (size_t i = 0; cycles > std::max<Cycles>(left(), 0); ++i) {
    const int step =
        steps.pattern.empty() ? std::min(cycles, lower::kUsualCycles) : steps.pattern[i] - '0';
    take_step(step, interrupted);
    cycles -= step;
  }
  machine_.clock.fuel -= cycles;
}

void Session::poll_buttons() {
  if (state_.in_main_loop) Buttons::poll(dispatcher_.controls(tick_), machine_, status);
}

void Session::flip() {
  const machine::Clock& clock = machine_.clock;
  cpu_share_ = static_cast<double>(clock.spent() - status.frame_start) * status.target_fps /
               machine::kCyclesPerSecond;
  if (profiler_) profiler_->end_frame(cpu_share_);
  status.frame_start = clock.spent();
  status.frame_system_start = clock.system_cycles;
  yield();
}

void Session::yield() {
  state_.held = false;
  end_slice();
}

void Session::set_fps(int fps) {
  if (fps > 0) status.fps = status.target_fps = std::min(fps, 1000);
}

void Session::mark_update() {
  state_.last_update_start = cpu_used();
  state_.last_update_tick = tick_;
}

// A frame is judged by its last update and its picture. A flip in between restarts the count, and
// a frame that then seems to have cost nothing is not judged.
void Session::adapt_frame_rate() {
  if (const Fix load = cpu_used() - state_.last_update_start; load > Fix{}) {
    state_.easy_frames = load <= kEasyLoad ? std::min(state_.easy_frames + 1, kFramesToRecover) : 0;
    // At 60 fps, a flip or an overrun since that update also puts off recovery.
    const bool waited = status.target_fps > kUsualFps && tick_ > state_.last_update_tick;
    if (state_.easy_frames == kFramesToRecover && !waited) status.fps = status.target_fps;
  }
  if (std::exchange(state_.missed_frame, false)) status.fps = std::max(1, status.target_fps / 2);
}

void Session::request(builtins::Request request) {
  if (request == builtins::Request::Reset) {
    if (state_.slices_until_reset < 0) state_.slices_until_reset = 1;
    return;
  }
  if (request == builtins::Request::Run) state_.restart_after = kRunDelay;
  throw builtins::Halt{};
}

}  // namespace tcart::runtime
