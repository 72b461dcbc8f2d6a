#include "trace/trace.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <utility>

#include "machine/addresses.h"

namespace tcart::trace {
namespace {

Digest digest_of_saved_data(std::span<const uint8_t> memory) {
  constexpr size_t kSavedBytes = 256;
  return XXH3_64bits(&memory[machine::address::kCartData], kSavedBytes);
}

}  // namespace

Digest digest_of(const Frame& frame) { return XXH3_64bits(frame.pixels.data(), kScreenPixels); }

Trace record(const runtime::Program& program, const Trial& trial, const Watch& watch) {
  Trace trace;
  int overruns = 0;
  bool paced = false;
  bool saves = false;
  Digest output = 0;
  const auto on_tick = [&](const runtime::Tick& tick) {
    const bool changed = tick.fresh || trace.samples.empty();
    trace.samples.push_back(
        {.picture = changed ? digest_of(tick.frame) : trace.samples.back().picture,
         .sound = tick.sound,
         .output = std::exchange(output, 0),
         .saved = saves ? digest_of_saved_data(tick.memory) : 0,
         .load = static_cast<float>(tick.cpu_share)});
    if (watch.pictures.contains(tick.index)) trace.pictures.emplace(tick.index, tick.frame);
    trace.fps = std::max(trace.fps, tick.fps);
    trace.finished = tick.finished;
    trace.cycles = tick.cycles;
    if (tick.fresh) {
      const bool late = tick.overruns > std::exchange(overruns, tick.overruns);
      // Once PICO-8 has halved the rate, a heavy frame is no longer late.
      trace.overruns |=
          paced && (late || (tick.cpu_share > 1 && trial.settings.cpu == runtime::Cpu::Pico8));
      if (!paced && late) trace.slow_start = trace.length();
      paced |= !late;
    }
    return !watch.carry_on || watch.carry_on(trace, tick) ? runtime::Flow::Continue
                                                          : runtime::Flow::Stop;
  };
  const auto on_event = [&](Event::Kind kind, std::string_view text) {
    output = XXH3_64bits_withSeed(text.data(), text.size(), output + static_cast<Digest>(kind));
    if (watch.keeps_events && !watch.keeps_events(trace.length())) return;
    trace.events.push_back({kind, trace.length(), std::string(text)});
  };
  const auto on_print = [&](std::string_view line) { on_event(Event::Kind::Printed, line); };
  const auto on_system_call = [&](std::string_view name, std::string_view arguments) {
    saves |= name == "cartdata";
    on_event(Event::Kind::SystemCall, fmt::format("{}({})", name, arguments));
  };
  runtime::Outcome outcome = runtime::run(program, trial.settings, trial.length,
                                          {.on_tick = on_tick,
                                           .on_print = on_print,
                                           .on_system_call = on_system_call,
                                           .most_work = trial.most_work});
  trace.error = std::move(outcome.error);
  trace.work = outcome.work;
  trace.overruns |= !paced && overruns > 0;
  return trace;
}

std::map<Ticks, Frame> pictures_at(const runtime::Program& program,
                                   const runtime::Settings& settings,
                                   const std::set<Ticks>& wanted) {
  if (wanted.empty()) return {};
  const Watch watch = {.pictures = wanted, .keeps_events = [](Ticks) { return false; }};
  return record(program, {{}, settings, *wanted.rbegin() + 1}, watch).pictures;
}

std::string Moment::text() const {
  return fmt::format("frame {} ({:.2f} s)", frame(), double(tick) / runtime::kTicksPerSecond);
}

}  // namespace tcart::trace
