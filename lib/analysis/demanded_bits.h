#pragma once

#include <vector>

#include "analysis/effects.h"

namespace tcart::analysis {

// What the rest of the program can tell about a value.
struct DemandedBits {
  static constexpr uint8_t kTruth = 1;     // It is tested.
  static constexpr uint8_t kArgument = 2;  // A builtin makes a number of it, and 0 of nil.
  static constexpr uint8_t kOperand = 4;   // It must be a number, or the cart stops.
  static constexpr uint8_t kPresence = 8;  // Whether it is nil matters.
  static constexpr uint8_t kExact = 16;

  uint32_t bits = 0;  // Those that matter, if it is a number.
  uint8_t uses = 0;

  static constexpr DemandedBits everything() { return {kAllBits, kExact}; }
  bool only(uint8_t allowed) const { return (uses & ~allowed) == 0; }
  bool ignores_fraction() const { return (bits & kFraction) == 0; }
  bool same_to_it(Fix a, Fix b) const { return ((a.raw() ^ b.raw()) & bits) == 0; }

  bool join(DemandedBits other) {
    const bool grows = (other.bits & ~bits) != 0 || (other.uses & ~uses) != 0;
    bits |= other.bits;
    uses |= other.uses;
    return grows;
  }
};

// Works back from what the cart draws and prints to every expression. Any one expression may be
// changed in ways that its demand ignores.
class DemandedBitsAnalysis {
 public:
  DemandedBitsAnalysis(const Outline& outline, const ValueAnalysis& values,
                       const EffectAnalysis& effects)
      : outline_(outline), values_(values), effects_(effects) {}

  void find();
  DemandedBits of(Ref expression) const { return nodes_[outline_.at(expression)]; }
  DemandedBits of_variable(VariableId id) const { return variables_[id]; }
  // The bits of a colour argument that can make a difference.
  uint32_t colour_bits() const { return colour_bits_; }

 private:
  void visit_statement(Ref statement);
  void visit(Ref expression, DemandedBits demand);
  void visit_list(Ref::Siblings list, DemandedBits demand);
  void visit_operator(Ref expression, DemandedBits demand);
  void visit_call(Ref call, DemandedBits demand);
  void visit_builtin(Builtin builtin, Ref call, DemandedBits demand);
  void visit_target(Ref target);
  std::array<uint32_t, 2> operand_bits(Op op, Ref left, Ref right, uint32_t bits) const;
  DemandedBits of_argument(Builtin builtin, Ref call, int place, DemandedBits result) const;
  uint32_t palette_bits(Ref which) const;
  DemandedBits of_target(Ref target) const;
  DemandedBits of_stored(Sites tables, Ref key) const;
  void want_items(Sites tables, DemandedBits demand);
  void want(DemandedBits& cell, DemandedBits demand) { changed_ |= cell.join(demand); }

  const Outline& outline_;
  const ValueAnalysis& values_;
  const EffectAnalysis& effects_;
  std::vector<DemandedBits> nodes_, variables_, results_, fields_;
  std::array<DemandedBits, 64> items_;
  uint32_t colour_bits_ = kAllBits;
  bool changed_ = false;
};

}  // namespace tcart::analysis
