#pragma once

#include <array>

#include "builtins/host.h"
#include "machine/machine.h"
#include "runtime/runtime.h"

namespace tcart::runtime {

// Turns the controls into what btn(), btnp() and stat() report.
class Buttons {
 public:
  // Leaves btnp() as it is. Gives the buttons that are down.
  static uint16_t poll(const Controls& controls, machine::Machine& machine,
                       builtins::Status& status);
  // `elapsed` is the time that an update stands for.
  void update(const Controls& controls, Ticks elapsed, machine::Machine& machine,
              builtins::Status& status);

 private:
  static constexpr int kCount = 16;

  uint16_t down_ = 0;
  std::array<Ticks, kCount> until_repeat_ = {};  // New settings apply from the next wait.
};

}  // namespace tcart::runtime
