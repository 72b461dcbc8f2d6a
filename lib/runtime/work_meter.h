#pragma once

#include "lower/program.h"
#include "machine/clock.h"
#include "runtime/runtime.h"

namespace tcart::runtime {

// Adds the work that cycles stand for to what the engine and the builtins have counted.
class WorkMeter {
 public:
  explicit WorkMeter(const lower::Program& program);

  // The engine is about to compile the cart and run it. Throws CartError if it does so too often.
  void start(Engine engine, machine::Clock& clock);
  // Sets the clock's ration of refunds. Cycles that are refunded have still been run.
  void allow_refunds(machine::Cycles ration, machine::Clock& clock);
  // The work since it was last taken.
  Work take(machine::Clock& clock);

 private:
  const lower::Program& program_;
  int most_copies_ = 0;  // Parameters and upvalues of a function, which a call copies for free.
  machine::Work per_cycle_ = 0;
  machine::Cycles counted_ = 0;
  machine::Cycles ration_ = 0;
};

}  // namespace tcart::runtime
