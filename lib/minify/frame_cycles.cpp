#include "minify/frame_cycles.h"

#include <algorithm>

#include "lower/costs.h"
#include "lower/program.h"

namespace tcart::minify {

bool same_cycle_costs(const runtime::Program& first, const runtime::Program& second) {
  const auto steps_of = [](const runtime::Program& program) {
    std::string steps;
    for (const lower::Instruction& instruction : program.lowered().code) {
      steps += instruction.steps;
      if (instruction.opcode == lower::Opcode::Call || lower::ends_segment(instruction))
        steps += ';';
    }
    return steps;
  };
  return steps_of(first) == steps_of(second);
}

bool keeps_frame_cycles(const Rule& rule, const Edit& edit, const Facts& facts) {
  if (rule.has(trait::kSameCycles)) return true;
  // One global costs what another does, and most builtins are globals.
  const auto is_global = [&](Ref name) {
    if (name.is(Kind::Builtin)) return !lower::is_local_builtin(signature_of(name.builtin()).name);
    return name.is(Kind::Variable) && (name.id() >= facts.variable_count() ||
                                       (!facts.is_local(name.id()) && !facts.is_pinned(name.id())));
  };
  return std::all_of(edit.changes().begin(), edit.changes().end(), [&](const Edit::Change& change) {
    if (change.head_only) return true;
    if (change.parent)
      return change.begin == facts.root().begin() + 1 ||
             (facts.is_setup(change.begin - 1) &&
              (change.parent == facts.root() || facts.is_setup(change.parent.begin())));
    const Ref old(change.begin);
    if (change.nodes.nodes().size() == 1 && is_global(old) && is_global(change.nodes.root()))
      return true;
    return facts.is_setup(change.begin) && !old.is(Kind::Local) && !has_kind(old, Kind::Function);
  });
}

}  // namespace tcart::minify
