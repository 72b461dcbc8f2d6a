#pragma once

#include <cstddef>
#include <cstdint>

#include "machine/clock.h"

// Cycles say little about how long a cart keeps the host busy, and a wall clock would give each
// machine different results. So costly things are counted, by two meters:
//
// - Work estimates the host's time, for searches that must end. Each engine counts its own.
// - The backlog is a leaky bucket, for work that grows with the data and costs no cycles, and so
//   could make one frame take hours. Too much of it stops the cart, so the engines count it alike.
namespace tcart::machine {

// The Work that one of each takes.
enum class Operation : Work {
  None = 0,
  CopiedByte = 1,
  PaintedRow = 2,
  CollectedByte = 2,
  FastCycle = 4,
  NumeralByte = 16,
  LuaCycle = 32,
  PassedValue = 32,
  LightCall = 32,
  PrintingCycle = 32,
  WalkedEntry = 64,
  MovedEntry = 128,
  PrintedByte = 128,
  HeavyCall = 160,
  NewObject = 160,
  Inheritance = 200,
  LuaTableAccess = 240,
  NewLuaTable = 600,
  LuaRefuelling = 600,
  WholeMap = 1200,
  LuaUnwinding = 8000,
  CompiledInstruction = 12'000,
  FullCollection = 16'000'000,
};

constexpr Work work_of(Operation operation, size_t count = 1) {
  return static_cast<Work>(operation) * static_cast<Work>(count);
}

// Half of the most drains away in each second's worth of cycles.
inline constexpr Work kMostBacklog = kWorkPerSecond;
inline constexpr Work kDrainPerCycle = kMostBacklog / 2 / kCyclesPerSecond;

// Counts work alone.
inline void add_work(Clock& clock, Operation operation, size_t count = 1) {
  clock.work += work_of(operation, count);
}

inline bool is_exhausted(const Clock& clock) { return clock.backlog > kMostBacklog; }

// Counts work and backlog. Small amounts are no backlog, so that an engine's quick cases need not
// count them.
[[nodiscard]] inline bool try_limited_work(Clock& clock, Operation operation, size_t count) {
  constexpr Work kFree = 512;
  add_work(clock, operation, count);
  if (work_of(operation, count) <= kFree) return true;
  clock.backlog += work_of(operation, count);
  return !is_exhausted(clock);
}

}  // namespace tcart::machine
