#pragma once

#include <optional>

#include "builtins/host.h"
#include "lower/program.h"
#include "machine/machine.h"
#include "runtime/buttons.h"
#include "runtime/dispatcher.h"
#include "runtime/pacing.h"
#include "runtime/profiler.h"
#include "runtime/work_meter.h"
#include "sound/speaker.h"

namespace tcart::runtime {

// One run from power-on, on one engine. It gives the cart its cycles a slice at a time, and shows
// the screen in between.
class Session final : public builtins::Host {
 public:
  Session(const Program& program, const Settings& settings, Dispatcher& dispatcher,
          Profiler* profiler);

  // Returns when the observer has seen enough. Lets through what the engine throws.
  void play(Engine engine);

  void refuel(int pc, bool& interrupted) override;
  void spend(const builtins::Steps& steps) override;
  void poll_buttons() override;
  void flip() override;
  void yield() override;
  void hold_frame() override { state_.held = true; }
  void set_fps(int fps) override;
  void set_in_main_loop(bool inside) override { state_.in_main_loop = inside; }
  void advance_time(Ticks ticks) override;
  void mark_update() override;
  void adapt_frame_rate() override;
  void print_line(std::string_view p8scii) override { dispatcher_.print(p8scii); }
  void system_call(std::string_view name, std::string_view arguments) override {
    dispatcher_.system_call(name, arguments);
  }
  void request(builtins::Request request) override;

 private:
  // What run() starts afresh.
  struct State {
    Ticks time = 0;
    bool held = false;
    bool in_main_loop = false;
    bool missed_frame = false;
    int easy_frames = 2;
    Fix last_update_start = {};  // As stat(1) was then.
    Ticks last_update_tick = 0;
    int slices_until_reset = -1;
    std::optional<Ticks> restart_after = {};
  };

  void start_cart();
  void run_cart(Engine engine);
  void start_slice();
  void end_slice();
  void run_out();
  void take_step(int cycles, bool& interrupted);
  void show(Ticks ticks);
  Ticks ticks_per_update() const;
  Fix cpu_used() const {
    return status.share_of_frame(machine_.clock.spent() - status.frame_start);
  }
  machine::Cycles left() const { return machine_.clock.fuel + withheld_; }

  const lower::Program& program_;
  const Settings& settings_;
  Dispatcher& dispatcher_;
  Profiler* profiler_;
  machine::Machine machine_;
  WorkMeter meter_;
  // When profiling, the engine never seems to have fuel, and so reports each segment.
  machine::Cycles withheld_;
  std::chrono::sys_seconds start_;
  Frame frame_;
  Pacing pacing_;
  Buttons buttons_;
  sound::Speaker speaker_;
  State state_;
  Ticks tick_ = 0;
  double cpu_share_ = 0;
  int overruns_ = 0;
  bool finished_ = false;
};

}  // namespace tcart::runtime
