#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runtime/runtime.h"

// All that can be observed of a run: pictures, sound, output, saved data, errors and load.
namespace tcart::trace {

using runtime::Ticks;
using Digest = uint64_t;

// One set of circumstances to run a cart in.
struct Trial {
  std::string name;  // Completes "the carts differ ...", such as "from seed 7 on a dirty screen".
  runtime::Settings settings;
  Ticks length = 0;
  runtime::Work most_work = runtime::Work::max();  // A run that takes more is cut short.
};

// What a cart gave out during one tick.
struct Sample {
  Digest picture = 0;
  Digest sound = 0;   // 0 is silence.
  Digest output = 0;  // Of the tick's events, in order. 0 is none.
  Digest saved = 0;   // Of the cartdata() slots, or 0 until they are opened.
  float load = 0;     // The share of its budget that the last frame cost.
};

struct Event {
  enum class Kind : uint8_t { Printed, SystemCall };

  Kind kind = Kind::Printed;
  Ticks tick = 0;
  std::string text;  // P8SCII: a line of printh(), or a call such as "extcmd(rec)".
};

struct Trace {
  std::vector<Sample> samples;  // One for each tick, up to any error.
  std::vector<Event> events;
  std::map<Ticks, Frame> pictures;  // Those that were asked for.
  std::optional<Diagnostic> error;
  int fps = 30;  // The highest that the cart aimed for.
  bool finished = false;
  // Whether the cycles ran out in some frame, once the cart had first kept its pace.
  bool overruns = false;
  // How long it took to keep its pace. Until then, what it shows depends on its cycle costs.
  Ticks slow_start = 0;
  int64_t cycles = 0;
  runtime::Work work = {};

  Ticks length() const { return static_cast<Ticks>(samples.size()); }
};

struct Watch {
  std::set<Ticks> pictures = {};  // The ticks whose pictures to keep.
  // Called once each tick is in the trace. The run ends when it gives false.
  std::function<bool(const Trace&, const runtime::Tick&)> carry_on = {};
  // Whether to keep the text of a tick's events, as is usual. Their digest is always kept.
  std::function<bool(Ticks)> keeps_events = {};
};

Digest digest_of(const Frame& frame);

Trace record(const runtime::Program& program, const Trial& trial, const Watch& watch = {});

// Runs only as far as the last wanted tick. Ticks after an error are missing.
std::map<Ticks, Frame> pictures_at(const runtime::Program& program,
                                   const runtime::Settings& settings,
                                   const std::set<Ticks>& wanted);

// A time in a cart's run. Frames count from 0, at the cart's own rate.
struct Moment {
  Ticks tick = 0;
  int fps = 30;

  int frame() const { return tick * fps / runtime::kTicksPerSecond; }
  std::string text() const;  // "frame 45 (1.50 s)"
};

}  // namespace tcart::trace
