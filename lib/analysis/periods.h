#pragma once

#include <span>
#include <vector>

#include "analysis/facts.h"

// Follows time through a program, from t() and frame counters to where it wraps around or stops
// mattering. One walk (periods/time_tracer.h) answers two questions: whether a given period holds,
// which is proved, and what the periods are made of, which is a guess.
namespace tcart::analysis {

enum class Repeats : uint8_t {
  Unknown,
  BetweenOverflows,  // A multiple of t() overflows after an hour or more, and the loop jumps there.
  Always,
};

// Whether `frame` is sure to do what it did a period ago, given that the memory is as it was then,
// and that t() and the `carried` variables have moved on by these steps. If so, the same holds of
// the next frame, and so for ever. The frame must write to no table.
Repeats prove_period(std::span<const Ref> frame, std::span<const VariableId> carried,
                     Fix clock_step, std::span<const Fix> carried_steps, const Facts& facts);

// A Number that sets a pace.
struct Knob {
  enum class Role : uint8_t {
    Divisor,
    RightFactor,  // Of a product, so `t()*.9` could become `t()*9/10`.
    LeftFactor,   // Likewise, `.9*t()` could become `9*t()/10`.
    Multiplier,   // Anywhere else, such as a named constant or the step of a counter.
  };

  Ref number;
  Ref context;  // The expression or statement to quote.
  Role role = Role::Multiplier;
};

// A quantity that grows steadily, and then wraps around.
struct Cycle {
  double rounds_per_second = 0;  // If every knob were 1.
  std::vector<int> knobs;        // Indices, from nearest the clock outwards.
  bool certain = false;          // Otherwise it is a builtin's argument, which may be a colour.
  Ref place;
};

// What may keep a cart from ever repeating. The likeliest come first.
enum class Obstacle : uint8_t {
  Random,         // It draws a random number after the set-up.
  Outside,        // It reads the date, or something else from outside.
  UnknownPace,    // Time is scaled by a fraction that is not a constant.
  UnknownPeriod,  // Time wraps at a number that is not a constant.
  Uneven,         // What it makes of time does not grow steadily.
  Carried,        // It builds on its own value, by steps that vary.
  Endless,        // Time is used without being wrapped.
};

struct Finding {
  Obstacle obstacle;
  Ref place;

  friend bool operator==(const Finding&, const Finding&) = default;
};

struct Timing {
  std::vector<Knob> knobs;
  std::vector<Cycle> cycles;
  std::vector<Finding> obstacles;  // In the order of Obstacle.
};

// A counter is taken to step once a frame. The result is to be confirmed by running the cart.
Timing find_timing(const Facts& facts, int fps);

}  // namespace tcart::analysis
