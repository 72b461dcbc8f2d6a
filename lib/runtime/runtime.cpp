#include "runtime/runtime.h"

#include <fmt/format.h>

#include <algorithm>

#include "fastvm/fastvm.h"
#include "lower/lower.h"
#include "runtime/profile.h"
#include "runtime/session.h"

namespace tcart::runtime {
namespace {

void play(const Program& program, const Settings& settings, Dispatcher& dispatcher, Engine engine,
          Profiler* profiler) {
  dispatcher.rewind();
  if (profiler) *profiler = Profiler(program.lowered());
  std::make_unique<Session>(program, settings, dispatcher, profiler)->play(engine);
}

// A run is determined by its settings, so the Lua engine can take over by starting again.
Outcome run_on_either(const Program& program, const Settings& settings, Ticks length,
                      const Observer& observer, Profiler* profiler) {
  Dispatcher dispatcher(observer, settings.input, length);
  Outcome outcome;
  try {
    try {
      if (settings.engine != Engine::Lua && !dispatcher.is_done()) {
        play(program, settings, dispatcher, Engine::Fast, profiler);
      }
    } catch (const fastvm::Unsupported& reason) {
      if (settings.engine == Engine::Fast) {
        throw CartError({{},
                         fmt::format("the fast engine cannot run this cart: {}", reason.what()),
                         "use --engine auto"});
      }
    } catch (const builtins::Fault&) {
      outcome.engine = Engine::Lua;
    }
    if (!dispatcher.is_done()) {
      outcome.engine = Engine::Lua;
      play(program, settings, dispatcher, Engine::Lua, profiler);
    }
  } catch (const CartError& error) {
    outcome.error = error.diagnostic();
  }
  dispatcher.rethrow_failure();
  outcome.ticks = dispatcher.shown();
  outcome.work = dispatcher.work();
  return outcome;
}

}  // namespace

Program::Program(std::string_view code, const Rom& rom)
    : lowered_(std::make_shared<const lower::Program>(lower::compile(code))), rom_(rom) {}

Settings with_least_work(Settings settings) {
  if (settings.engine == Engine::Lua) settings.engine = Engine::Auto;
  return settings;
}

Outcome run(const Program& program, const Settings& settings, Ticks length,
            const Observer& observer) {
  return run_on_either(program, settings, length, observer, nullptr);
}

Ticks affordable_ticks(const Program& program, const Settings& settings, Ticks length, Work work) {
  const Outcome outcome = run(program, with_least_work(settings), length, {.most_work = work});
  return outcome.error ? length : std::max(1, outcome.ticks);
}

Profile profile(const Program& program, const Settings& settings, Ticks length,
                const Observer& observer) {
  Profiler profiler(program.lowered());
  Profile result;
  result.outcome = run_on_either(program, settings, length, observer, &profiler);
  profiler.report(result);
  return result;
}

}  // namespace tcart::runtime
