#include "analysis/facts.h"

#include "machine/addresses.h"

namespace tcart::analysis {

Facts::Facts(Symbols& table)
    : Outline(table),
      ValueAnalysis(static_cast<const Outline&>(*this)),
      EffectAnalysis(*this, *this),
      ControlFlow(*this, *this, *this),
      demands_(*this, *this, *this) {}

// Values depend on which variables are read while unset, and the reverse. The last version's
// answer is nearly always right, so it serves as the first guess.
void Facts::analyse(Ref program) {
  survey(program);
  demands_found_ = false;
  unset_.resize(variable_count());
  for (VariableId id = 0; id < variable_count(); ++id) {
    unset_[id] = usage(id).writes == 0 || unset_[id];
  }
  for (bool first = true, wrong = true; std::exchange(wrong, false); first = false) {
    infer(unset_);
    find_effects();
    find_flow();
    // After the first round the set only grows, so that this ends.
    for (VariableId id = 0; id < variable_count(); ++id) {
      const bool unset = is_read_unset(id) || (unset_[id] && !first);
      wrong |= unset != unset_[id];
      unset_[id] = unset;
    }
  }
}

const DemandedBitsAnalysis& Facts::demands() const {
  if (!std::exchange(demands_found_, true)) demands_.find();
  return demands_;
}

DemandedBits Facts::demand_within_ranges(Ref expression) const {
  const DemandedBits usual = demand(expression);
  const bool is_strict = usual.bits == kAllBits && !usual.only(DemandedBits::kArgument);
  return is_strict || !may_feed_itself(expression) ? usual : DemandedBits::everything();
}

bool Facts::may_feed_itself(Ref expression) const {
  const auto effects_of = [&](int point) {
    Effects all = effects_at(point);
    // Values also travel as arguments and results, which one more variable stands for.
    const Ref part = points()[point].node;
    const bool passes = all.calls != 0 || part.is(Kind::Return) ||
                        (part.is(Kind::Block) && part != root() && parent(part).is(Kind::Function));
    return Effects{.reads = all.reads | (passes ? 1 : 0),
                   .writes = all.writes | (passes ? 1 : 0),
                   .table_reads = all.table_reads,
                   .table_writes = all.table_writes};
  };
  const Effects own = effects_of(point_of(expression));
  if (own.writes == 0 && own.table_writes == 0) return false;
  Effects inputs{.reads = effects(expression).reads,
                 .table_reads = effects(expression).table_reads};
  for (Effects known; std::exchange(known, inputs) != inputs && !own.disturbs(inputs);) {
    for (int point = 0; point < std::ssize(points()); ++point) {
      Effects step = effects_of(point);
      const Ref part = points()[point].node;
      if (part.is(Kind::Block) && part != root()) {
        for (const Ref name : work_of(point))
          step.writes |= name.is(Kind::Variable) ? bit_of(name.id()) : 0;
      }
      if (step.disturbs(inputs)) inputs |= {.reads = step.reads, .table_reads = step.table_reads};
    }
  }
  return own.disturbs(inputs);
}

bool Facts::can_name(Builtin builtin) const {
  for (VariableId id = 0; id < symbols.variable_count(); ++id) {
    const VariableInfo& info = symbols.variable(id);
    if (occurrences(id).empty()) continue;
    const bool keeps_name = info.pinned || (info.builtin && (symbols.opaque() || is_unset(id)));
    if (keeps_name && info.name == signature_of(builtin).name) return false;
  }
  return true;
}

bool Facts::can_name(GlyphConstant constant) const {
  for (VariableId id = 0; id < symbols.variable_count(); ++id) {
    if (symbols.variable(id).constant == constant.value && (is_pinned(id) || is_unset(id)) &&
        !occurrences(id).empty())
      return false;
  }
  return true;
}

bool Facts::may_clip() const {
  return names(Builtin::Clip) || hardware().poked.has(machine::address::kClip, 4);
}

bool Facts::clears_alike(Ref place) const {
  namespace address = machine::address;
  const Hardware& used = hardware();
  return !may_clip() && !names(Builtin::Cursor) && !names(Builtin::Stop) &&
         !may_follow(used.cursor_readers, place) && !used.poked.has(address::kClip, 8) &&
         !used.peeked.has(address::kClip, 8) && !used.poked.has(address::kTextAttributes);
}

bool Facts::gives_one_result(Ref call) const {
  if (!call.is_call() || (!call[0].is(Kind::Builtin) && callee(call).may_be(type::kForeign)))
    return false;
  bool one = true;
  bool any = false;
  for_each_target(call, [&](Ref target) {
    any = true;
    if (target.is(Kind::Function)) {
      one &= never_falls_through(target.last()) && !target.last().last().is(Kind::Goto);
      for (const Ref part : target.nodes()) {
        if (part.is(Kind::Return) && function_of(part) == target)
          one &= part.count() == 1 && !part[0].spreads();
      }
      return;
    }
    const bool exact = call.is(Kind::Call) && !call.last().spreads();
    const int count = call.count() - 1;
    switch (const Builtin builtin = target.builtin()) {
      case Builtin::Ord: one &= exact && count <= 2 && count > 0; break;
      case Builtin::Peek:
      case Builtin::Peek2:
      case Builtin::Peek4:
      case Builtin::Stat: one &= exact && count == 1; break;
      case Builtin::Count:
      case Builtin::Add:
        one &= exact && count > 0 && value(call[1]).only(type::kTable) &&
               (builtin == Builtin::Count || count == 2);
        break;
      case Builtin::Split:
      case Builtin::Sub: one &= count > 0 && value(call[1]).only(type::kText); break;
      default:
        one &= signature_of(builtin).returns != Returns::Nothing &&
               signature_of(builtin).returns != Returns::Many;
    }
  });
  return one && any;
}

}  // namespace tcart::analysis
