// Native code and bytecode against Lua. It also takes every builtin through strange arguments.
#include <fmt/format.h>

#include <optional>
#include <vector>

#include "fuzzer.h"
#include "runtime/runtime.h"

namespace tcart::fuzz {
namespace {

constexpr runtime::Ticks kLength = 3;

struct Record {
  std::vector<Frame> frames;
  std::string timing;
  std::string printed;
  runtime::Outcome outcome;
};

Record record(const runtime::Program& program, runtime::Engine engine) {
  Record record;
  const runtime::Observer observer = {
      .on_tick =
          [&](const runtime::Tick& tick) {
            record.frames.push_back(tick.frame);
            record.timing += fmt::format("{} {} {} {} {}\n", tick.cycles, tick.fresh, tick.fps,
                                         tick.overruns, tick.finished);
            return runtime::Flow::Continue;
          },
      .on_print = [&](std::string_view line) { record.printed.append(line).push_back('\n'); }};
  record.outcome = runtime::run(program, {.engine = engine}, kLength, observer);
  return record;
}

void require_same(const Record& fast, const Record& lua) {
  require(fast.outcome.error == lua.outcome.error, "the engines give the same error");
  require(fast.printed == lua.printed, "the engines print the same");
  require(fast.frames == lua.frames, "the engines draw the same");
  require(fast.timing == lua.timing, "the engines spend the same cycles");
}

}  // namespace

void test(std::string_view input) {
  std::optional<runtime::Program> program;
  try {
    program.emplace(input, Rom{});
  } catch (const CartError&) {
    return;
  }
  const Record lua = record(*program, runtime::Engine::Lua);
  // Each of these goes as far as it can, and then replays on Lua.
  require_same(record(*program, runtime::Engine::Native), lua);
  require_same(record(*program, runtime::Engine::Bytecode), lua);
}

}  // namespace tcart::fuzz
