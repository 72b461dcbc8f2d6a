#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "loop/retime.h"
#include "loop/timing.h"

namespace tcart::loop {

// Untried retimings, cheapest first. Each one's loop has only the length that it aims for.
std::vector<Retiming> plans_for(std::string_view code, const SourceTiming& source, Ticks longest);

struct SlowCycle {
  analysis::Ref place;
  double seconds;
};

// One that no plan would speed up enough to come round within `longest`.
std::optional<SlowCycle> cycle_too_slow(const analysis::Timing& timing, Ticks longest);

// How much a retiming alters the cart: about the sum of its changes of pace.
double cost_of(const Retiming& retiming);
void sort_by_cost(std::vector<Retiming>& retimings);
void add_if_new(std::vector<Retiming>& retimings, const Retiming& retiming);

}  // namespace tcart::loop
