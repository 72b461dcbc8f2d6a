#include "recording.h"

#include <functional>
#include <sstream>

#include "base/p8scii.h"
#include "support/catch.h"

namespace tcart::runtime {

Recording record(std::string_view code, Ticks length, const Settings& settings, bool sees_screen) {
  Recording recording;
  const Observer observer{.on_tick =
                              [&](const Tick& tick) {
                                const auto* pixels =
                                    reinterpret_cast<const char*>(tick.frame.pixels.data());
                                recording.pictures.push_back(
                                    tick.fresh || tick.index == 0
                                        ? std::hash<std::string_view>{}({pixels, kScreenPixels})
                                        : recording.pictures.back());
                                recording.cycles.push_back(tick.cycles);
                                return Flow::Continue;
                              },
                          .on_print =
                              [&](std::string_view text) {
                                std::istringstream lines(to_utf8(text) + '\n');
                                for (std::string line; std::getline(lines, line);)
                                  recording.printed.push_back(line);
                              },
                          .sees_pictures = sees_screen,
                          .sees_screen_memory = sees_screen};
  try {
    const Outcome outcome = run(Program(from_utf8(code), {}), settings, length, observer);
    recording.error = outcome.error;
    recording.engine = outcome.engine;
    recording.work = outcome.work;
  } catch (const CartError& error) {
    recording.error = error.diagnostic();
  }
  return recording;
}

Recording record_both(std::string_view code, Ticks length, Settings settings) {
  settings.engine = Engine::Lua;
  const Recording lua = record(code, length, settings);
  Recording fast;
  for (const Engine engine : {Engine::Bytecode, Engine::Native, Engine::Auto}) {
    settings.engine = engine;
    const Work before = fast.work;
    fast = record(code, length, settings);
    if (engine != Engine::Bytecode) CHECK(fast.work.count() == before.count());
    CHECK(fast.printed == lua.printed);
    CHECK(fast.pictures == lua.pictures);
    CHECK(fast.cycles == lua.cycles);
    CHECK(fast.error == lua.error);
  }
  const Recording unseen = record(code, length, settings, false);
  CHECK(unseen.printed == lua.printed);
  CHECK(unseen.cycles == lua.cycles);
  return fast;
}

}  // namespace tcart::runtime
