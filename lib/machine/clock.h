#pragma once

#include <algorithm>
#include <cstdint>

#include "base/fix.h"

namespace tcart::machine {

using Cycles = int64_t;
inline constexpr Cycles kCyclesPerSecond = 1 << 23;

// An estimate of the host's time, which is the same on every machine: see machine/work.h.
using Work = int64_t;
inline constexpr Work kWorkPerSecond = 4'000'000'000;

// Counts what the cart spends. The cart runs in slices: one ends when the cart flips or its cycles
// run out, and the next starts with the next frame.
struct Clock {
  // The cost of a builtin's work, beyond the Lua instructions that call it.
  void charge(Cycles cycles) {
    fuel -= cycles;
    system_cycles += cycles;
  }

  // Refunds are rationed, so that no loop can run for free.
  Cycles ration(Cycles wanted) {
    const Cycles cycles = std::clamp<Cycles>(wanted, 0, refundable);
    refundable -= cycles;
    return cycles;
  }
  void refund(Cycles cycles) { fuel += ration(cycles); }

  Cycles spent() const { return granted - fuel; }
  Cycles lua_cycles() const { return spent() - system_cycles; }

  Cycles fuel = 0;  // What the engine may spend before it reports back.
  Cycles granted = 0;
  Cycles refundable = 0;
  Cycles system_cycles = 0;
  Work work = 0;
  Work backlog = 0;
  int longest_chain = 0;  // Of the keys in any table that share a place. Finding one walks it.
  Fix time = {};          // As t() gives it.
};

}  // namespace tcart::machine
