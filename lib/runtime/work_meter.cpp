#include "runtime/work_meter.h"

#include <algorithm>
#include <utility>

#include "machine/work.h"

namespace tcart::runtime {
namespace {

using machine::Operation;

static_assert(machine::kWorkPerSecond == Work::period::den);

// Counting each copy and each link of a chain would slow every cart. Instead, one that has more
// than the usual number pays for them in every cycle.
constexpr int kUsualCopies = 16;
constexpr int kUsualChain = 16;
// So does one whose code outgrows the processor's caches.
constexpr size_t kCachedInstructions = 2000;

}  // namespace

WorkMeter::WorkMeter(const lower::Program& program) : program_(program) {
  for (const lower::Function& function : program.functions) {
    most_copies_ = std::max(most_copies_, function.parameters + function.upvalues);
  }
}

void WorkMeter::start(Engine engine, machine::Clock& clock) {
  const size_t size = program_.code.size();
  if (per_cycle_ == 0) {
    add_work(clock, Operation::CompiledInstruction, size);
  } else if (!try_limited_work(clock, Operation::CompiledInstruction, size)) {
    throw CartError({{}, "too much work for one frame: a huge cart keeps restarting"});
  }
  per_cycle_ = work_of(engine == Engine::Lua ? Operation::LuaCycle : Operation::FastCycle) +
               std::max(0, most_copies_ - kUsualCopies) * (engine == Engine::Lua ? 4 : 1) +
               static_cast<machine::Work>(size / kCachedInstructions);
}

void WorkMeter::allow_refunds(machine::Cycles ration, machine::Clock& clock) {
  clock.work += (ration_ - clock.refundable) * per_cycle_;
  clock.refundable = ration_ = ration;
}

Work WorkMeter::take(machine::Clock& clock) {
  const machine::Cycles cycles = clock.spent() - std::exchange(counted_, clock.spent());
  clock.work += std::max<machine::Cycles>(cycles, 0) *
                (per_cycle_ + 2 * std::max(0, clock.longest_chain - kUsualChain));
  return Work(std::exchange(clock.work, 0));
}

}  // namespace tcart::runtime
