#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "machine/clock.h"

namespace tcart::builtins {

// The cart did something that PICO-8 stops it for. The engine adds where.
class Fault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Thrown by the host, through the engine, to leave the cart's code for good.
struct Halt {};

inline constexpr int kButtons = 8;
inline constexpr int kPlayers = 8;

// What btn(), btnp() and stat() report.
struct Status {
  machine::Cycles frame_start = 0;  // Clock::spent() at the last flip.
  machine::Cycles frame_system_start = 0;
  int fps = 30;
  int target_fps = 30;
  std::array<uint8_t, kPlayers> presses = {};  // Buttons that went down, or repeat, this frame.
  int mouse_x = 0;
  int mouse_y = 0;
  int mouse_buttons = 0;
  std::chrono::sys_seconds now = {};
  std::string parameter;  // What run() was last given.

  Fix share_of_frame(machine::Cycles cycles) const {
    return Fix::from_bits(
        static_cast<uint32_t>((cycles << 16) / (machine::kCyclesPerSecond / target_fps)));
  }
};

// Time in the Lua code that PICO-8 wraps around some builtins. A frame can end inside it.
struct Steps {
  // Instructions of two cycles each.
  constexpr Steps(int total) : cycles(total) {}
  // A digit for the cycles of each instruction.
  consteval Steps(const char* digits) : pattern(digits) {
    for (const char digit : pattern) cycles += digit - '0';
  }

  int cycles = 0;
  std::string_view pattern;
};

enum class Request { Stop, Run, Reset };

// The world outside the cart. Any call may end a frame, and so throw Halt.
class Host {
 public:
  virtual ~Host() = default;

  // The engine has paid for the segment of code that starts at `pc`, and is out of fuel. It
  // keeps an `interrupted` for each running call, which starts as false.
  virtual void refuel(int pc, bool& interrupted) = 0;
  virtual void spend(const Steps& steps) = 0;

  // Shows the screen and waits for the next frame, as flip() does.
  virtual void flip() = 0;
  // The same, but the cycles go on counting towards the same frame.
  virtual void yield() = 0;
  // Keeps the screen from being shown until the next flip.
  virtual void hold_frame() = 0;
  virtual void set_fps(int fps) = 0;

  // In the main loop t() advances with each update, not with each frame.
  virtual void set_in_main_loop(bool inside) = 0;
  // Before a callback waits, so that btn() follows the buttons a frame late. btnp() stands still.
  virtual void poll_buttons() = 0;
  // By sixtieths of a second. The buttons are read again.
  virtual void advance_time(int ticks) = 0;
  // What the frame has spent so far does not count against its rate.
  virtual void mark_update() = 0;
  // Halves the frame rate after an overrun, and restores it when there is time again.
  virtual void adapt_frame_rate() = 0;

  virtual void print_line(std::string_view p8scii) = 0;
  virtual void system_call(std::string_view name, std::string_view arguments) = 0;
  virtual void request(Request request) = 0;

  Status status;
};

}  // namespace tcart::builtins
