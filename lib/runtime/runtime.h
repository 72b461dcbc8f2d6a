#pragma once

#include <chrono>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/fix.h"
#include "base/frame.h"
#include "base/rom.h"

namespace tcart::lower {
struct Program;
}

namespace tcart::runtime {

// Time passes in ticks, the display's sixtieths of a second. Tick 0 shows the first frame.
using Ticks = int;
inline constexpr int kTicksPerSecond = 60;

inline Ticks ticks_in(double seconds) {
  return static_cast<Ticks>(std::lround(seconds * kTicksPerSecond));
}

// An estimate of how long a run keeps the host busy. It depends on the engine, but not on the
// machine or on whether the fast engine has native code.
using Work = std::chrono::duration<int64_t, std::ratio<1, 4'000'000'000>>;

// Bytecode is Auto without native code, as on any processor but x86-64. Native is Auto with native
// code from the first instruction, where Auto waits until that pays.
enum class Engine { Auto, Lua, Fast, Bytecode, Native };
enum class Cpu { Pico8, Unlimited };

// What the player's hands are doing.
struct Controls {
  uint16_t buttons = 0;  // As btn() returns them: player 0 in the low byte, player 1 above.
  int mouse_x = 0;
  int mouse_y = 0;
  uint8_t mouse_buttons = 0;

  friend bool operator==(const Controls&, const Controls&) = default;
};

// The controls hold from one change until the next. Changes are in order of time.
struct ControlChange {
  Ticks tick = 0;
  Controls controls;
  bool ends = false;  // The game was played up to here.
};
using InputScript = std::vector<ControlChange>;

// Throws InputError, naming `name` and the line.
InputScript parse_input_script(std::string_view text, std::string_view name);
std::string input_script_text(const InputScript& script);

struct Date {
  int year = 2000, month = 1, day = 1, hour = 0, minute = 0, second = 0;
};

// Reads "2024-12-31" or "2024-12-31T23:59:59". Throws InputError.
Date parse_date(std::string_view text);

// Reads a PICO-8 number, such as "7", "-1.5" or "0x1f.8". Throws InputError.
Fix parse_seed(std::string_view text);

struct Settings {
  Engine engine = Engine::Auto;
  Cpu cpu = Cpu::Pico8;
  Fix seed = {};
  InputScript input = {};
  Date date = {};
  uint8_t screen_fill = 0;  // The byte that fills the screen at the start.
  Ticks clock_offset = 0;   // Added to t(), to reach a late time without waiting for it.
};

// For runs that a limit on work may end. The Lua engine shows the same pictures for more work, so
// these leave the choice of it to the runtime.
Settings with_least_work(Settings settings);

struct Tick {
  Ticks index;
  const Frame& frame;  // Valid until the observer returns.
  bool fresh;          // The screen was shown anew. If not, `frame` is as at the last tick.
  int fps;             // The rate that the cart aims for: 30 or 60.
  int64_t cycles;      // Spent since the cart started.
  Work work;           // Likewise.
  double cpu_share;    // Of its budget, what the last whole frame cost: above 1 is an overrun.
  int overruns;        // How often, so far, the cycles ran out before the cart flipped.
  bool finished;       // The cart has ended, and its last picture stays.
  uint64_t sound = 0;  // A digest of what is heard during the tick. 0 is silence.
  std::span<const uint64_t> sound_steps = {};  // Likewise, for each of the sequencer's steps.
  std::span<const int16_t> samples = {};       // Mono at 22,050 Hz, for an observer that hears.
  std::span<const uint8_t> memory;             // All of the machine's, valid as long as `frame`.
};

// The cart waits between two pictures, and what it will find on going on may be changed.
struct Pause {
  Ticks next;  // The tick that will show what it draws next.
  std::span<uint8_t> memory;
  Ticks& time;  // What t() counts.
};

enum class Flow { Continue, Stop };

// Each member is optional. If the engine changes in mid-run, nothing is observed twice.
// Exceptions that they throw pass through run().
struct Observer {
  std::function<Flow(const Tick&)> on_tick = {};
  std::function<void(std::string_view p8scii_line)> on_print = {};
  // A call that reaches outside the cart, such as extcmd() or cartdata(), with its arguments as
  // tostr() shows them, between commas.
  std::function<void(std::string_view name, std::string_view arguments)> on_system_call = {};
  std::function<Controls(Ticks)> live_controls = {};  // Takes the place of Settings::input.
  // Unlike the others, this starts again with the engine, and must then do the same again.
  std::function<void(const Pause&)> on_pause = {};
  bool sees_pictures = true;  // If not, Tick::frame is left blank.
  // If neither this nor `sees_pictures`, and the cart never reads the screen, nothing is drawn.
  bool sees_screen_memory = true;
  bool hears = false;            // If not, no samples are made.
  Work most_work = Work::max();  // The run ends with the first tick that is past it.
};

struct Outcome {
  Ticks ticks = 0;                  // How many were observed.
  std::optional<Diagnostic> error;  // The run stops at an error.
  Engine engine = Engine::Fast;     // The one that finished the run.
  Work work = {};
};

// A compiled cart. It is immutable, so that threads can share it.
class Program {
 public:
  // `code` is P8SCII. Throws CartError if PICO-8 would reject it.
  Program(std::string_view code, const Rom& rom);

  const lower::Program& lowered() const { return *lowered_; }
  const Rom& rom() const { return rom_; }

 private:
  std::shared_ptr<const lower::Program> lowered_;
  Rom rom_;
};

// Runs from power-on for `length` ticks, or until an error or Flow::Stop. The same arguments
// always give the same run.
Outcome run(const Program& program, const Settings& settings, Ticks length,
            const Observer& observer);

// How many of `length` ticks the cart can run for `work`. A cart that fails can afford them all.
Ticks affordable_ticks(const Program& program, const Settings& settings, Ticks length, Work work);

}  // namespace tcart::runtime
