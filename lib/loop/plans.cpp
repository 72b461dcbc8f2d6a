#include "loop/plans.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/number_text.h"

namespace tcart::loop {
namespace {

using analysis::Cycle;
using analysis::Knob;
using analysis::Timing;

// Past this ratio it would be another animation.
constexpr double kMostPaceRatio = 4;
// What an edit costs beside its change of pace, so that fewer edits win.
constexpr double kCostOfEdit = 0.03;

bool is_whole(double number) { return std::abs(number - std::round(number)) < 1e-7; }

struct Fraction {
  long above, below;
};

// A larger numerator would soon overflow when it multiplies time.
std::optional<Fraction> small_fraction(double value) {
  constexpr int kMostAbove = 32;
  constexpr int kMostBelow = 3600;
  for (int above = 1; above <= kMostAbove && above / value <= kMostBelow; ++above) {
    if (is_whole(above / value)) return Fraction{above, std::lround(above / value)};
  }
  return std::nullopt;
}

// A numeral or fraction that PICO-8 holds without rounding, or the cart would drift.
std::optional<std::string> exact_spelling(double value, bool may_be_fraction) {
  if (value >= 32768 || !is_whole(value * 65536)) return std::nullopt;
  const Fix number = {static_cast<int32_t>(std::lround(value * 65536))};
  if (may_be_fraction && value < 1.0 / 16 && is_whole(1 / value)) {
    return fmt::format("1/{}", std::lround(1 / value));
  }
  for (int digits = 0; digits <= 6; ++digits) {
    // Rounded up, as PICO-8 cuts off the bits that it cannot hold.
    const double unit = std::pow(10.0, digits);
    std::string text = fmt::format("{:.{}f}", std::ceil(number.to_double() * unit) / unit, digits);
    if (text.starts_with("0.")) text.erase(0, 1);
    if (parse_literal(text) == number) return text;
  }
  return std::nullopt;
}

double cost_of(double ratio) { return std::max(ratio, 1 / ratio) - 1; }

double pace_of(const Knob& knob) {
  const double value = std::abs(knob.number.number().to_double());
  return knob.role == Knob::Role::Divisor ? 1 / value : value;
}

// Where a knob is in the code.
struct KnobPlace {
  Span span;
  Span context;
  Knob::Role role;
  bool can_turn;
};

// Turns the knobs until every cycle makes a whole number of rounds in a given time.
class Planner {
 public:
  Planner(std::string_view code, const Timing& timing, const std::vector<KnobPlace>& places,
          Ticks length)
      : code_(code), timing_(timing), places_(places), length_(length), settled_(places.size()) {
    for (const Knob& knob : timing.knobs) paces_.push_back(pace_of(knob));
  }

  std::optional<Retiming> plan(bool colours_too) {
    for (const Cycle& cycle : timing_.cycles) {
      if ((cycle.certain || colours_too) && !close(cycle)) return std::nullopt;
    }
    if (changes_.empty()) return std::nullopt;
    std::sort(changes_.begin(), changes_.end(), [](const PaceChange& a, const PaceChange& b) {
      return a.edit.span.begin < b.edit.span.begin;
    });
    return Retiming{changes_, {.length = length_}};
  }

 private:
  bool close(const Cycle& cycle) {
    double rounds = cycle.rounds_per_second * length_ / kTicksPerSecond;
    for (const int knob : cycle.knobs) rounds *= paces_[knob];
    const bool closed =
        is_whole(rounds) || std::any_of(cycle.knobs.rbegin(), cycle.knobs.rend(), [&](int knob) {
          return !settled_[knob] && places_[knob].can_turn && turn(knob, rounds);
        });
    for (const int knob : cycle.knobs) settled_[knob] = true;
    return closed;
  }

  // Tries the nearest whole numbers of rounds until the knob's value can be written exactly.
  bool turn(int index, double rounds) {
    std::vector<double> ratios;
    for (int step = -3; step <= 4; ++step) {
      const double ratio = (std::floor(rounds) + step) / rounds;
      if (ratio >= 1 / kMostPaceRatio && ratio <= kMostPaceRatio) ratios.push_back(ratio);
    }
    std::stable_sort(ratios.begin(), ratios.end(),
                     [](double a, double b) { return cost_of(a) < cost_of(b); });
    for (const double ratio : ratios) {
      const KnobPlace& knob = places_[index];
      const std::optional<Edit> edit = edit_for(knob, paces_[index] * ratio);
      if (!edit) continue;
      paces_[index] *= ratio;
      changes_.push_back({*edit, knob.context, ratio});
      return true;
    }
    return false;
  }

  std::optional<Edit> edit_for(const KnobPlace& knob, double pace) const {
    const bool divides = knob.role == Knob::Role::Divisor;
    const size_t sign = code_.substr(0, knob.span.begin).find_last_not_of(' ');
    const char before = sign != std::string_view::npos ? code_[sign] : ' ';
    if (const auto text = exact_spelling(divides ? 1 / pace : pace, before == '=' && !divides)) {
      return Edit{knob.span, *text};
    }
    // Dividing last keeps time exact where no single factor can.
    const std::optional<Fraction> fraction = small_fraction(pace);
    if (!fraction) return std::nullopt;
    if (knob.role == Knob::Role::RightFactor && before == '*' && fraction->above == 1) {
      const auto begin = static_cast<uint32_t>(sign);
      const std::string_view spaces = text_at(code_, {begin + 1, knob.span.begin});
      return Edit{{begin, knob.span.end}, fmt::format("/{}{}", spaces, fraction->below)};
    }
    if (knob.role == Knob::Role::RightFactor) {
      return Edit{knob.span, fmt::format("{}/{}", fraction->above, fraction->below)};
    }
    if (knob.role != Knob::Role::LeftFactor || holds_other_knobs(knob)) return std::nullopt;
    const std::string_view rest = text_at(code_, {knob.span.end, knob.context.end});
    return Edit{knob.context, fmt::format("{}{}/{}", fraction->above, rest, fraction->below)};
  }

  bool holds_other_knobs(const KnobPlace& knob) const {
    return std::any_of(places_.begin(), places_.end(), [&](const KnobPlace& other) {
      return other.span.begin >= knob.span.end && other.span.begin < knob.context.end;
    });
  }

  std::string_view code_;
  const Timing& timing_;
  const std::vector<KnobPlace>& places_;
  Ticks length_;
  std::vector<double> paces_;  // What each knob multiplies by.
  std::vector<bool> settled_;  // Some cycle already depends on its value.
  std::vector<PaceChange> changes_;
};

// t() repeats its fractions every second, and a counter's step is exact if it is a power of two.
std::vector<Ticks> lengths_to_try(Ticks longest) {
  std::vector<Ticks> lengths;
  for (Ticks length = kTicksPerSecond; length <= longest; length += kTicksPerSecond) {
    lengths.push_back(length);
  }
  for (Ticks length = 32; length <= longest; length *= 2) lengths.push_back(length);
  return lengths;
}

}  // namespace

double cost_of(const Retiming& retiming) {
  double cost = 0;
  for (const PaceChange& change : retiming.changes) cost += cost_of(change.ratio) + kCostOfEdit;
  return cost;
}

void sort_by_cost(std::vector<Retiming>& retimings) {
  std::stable_sort(retimings.begin(), retimings.end(),
                   [](const Retiming& a, const Retiming& b) { return cost_of(a) < cost_of(b); });
}

void add_if_new(std::vector<Retiming>& retimings, const Retiming& retiming) {
  const auto same = [&](const Retiming& other) { return other.edits() == retiming.edits(); };
  if (std::none_of(retimings.begin(), retimings.end(), same)) retimings.push_back(retiming);
}

std::vector<Retiming> plans_for(std::string_view code, const SourceTiming& source, Ticks longest) {
  std::vector<KnobPlace> places;
  for (const Knob& knob : source.timing().knobs) {
    // A sign stays where it is, so a number that is negative without one has to stay too.
    Span digits = source.span_of(knob.number);
    const bool has_sign = code[digits.begin] == '-';
    digits.begin += has_sign;
    places.push_back({digits, source.span_of(knob.context), knob.role,
                      has_sign == (knob.number.number() < 0_fx)});
  }
  std::vector<Retiming> plans;
  for (const Ticks length : lengths_to_try(longest)) {
    for (const bool colours_too : {false, true}) {
      if (const auto plan = Planner(code, source.timing(), places, length).plan(colours_too))
        add_if_new(plans, *plan);
    }
  }
  sort_by_cost(plans);
  return plans;
}

std::optional<SlowCycle> cycle_too_slow(const Timing& timing, Ticks longest) {
  for (const Cycle& cycle : timing.cycles) {
    double seconds = 1 / cycle.rounds_per_second;
    for (const int knob : cycle.knobs) seconds /= pace_of(timing.knobs[knob]);
    const double least = seconds / (cycle.knobs.empty() ? 1 : kMostPaceRatio);
    if (cycle.certain && least * kTicksPerSecond > longest) return SlowCycle{cycle.place, seconds};
  }
  return std::nullopt;
}

}  // namespace tcart::loop
