#include "minify/frame_cycles.h"

#include <algorithm>
#include <set>
#include <span>

#include "lower/costs.h"
#include "lower/program.h"

namespace tcart::minify {

namespace {

using Code = std::span<const lower::Instruction>;

std::string steps_of(Code code) {
  std::string steps;
  for (const lower::Instruction& instruction : code) {
    steps += instruction.steps;
    if (instruction.opcode == lower::Opcode::Call || lower::ends_segment(instruction)) steps += ';';
  }
  return steps;
}

Code code_of(const lower::Function& function, const lower::Program& program) {
  return Code(program.code).subspan(function.begin, function.end - function.begin);
}

}  // namespace

bool same_cycle_costs(const runtime::Program& first, const runtime::Program& second) {
  return steps_of(first.lowered().code) == steps_of(second.lowered().code);
}

bool same_frame_costs(const runtime::Program& first, const Facts& source,
                      const runtime::Program& second) {
  const lower::Program& before = first.lowered();
  const lower::Program& after = second.lowered();
  std::set<std::string> functions;
  for (const lower::Function& each : after.functions)
    functions.insert(steps_of(code_of(each, after)));
  for (const lower::Function& each : std::span(before.functions).subspan(1)) {
    if (!functions.contains(steps_of(code_of(each, before)))) return false;
  }
  for (const Ref statement : source.root().children()) {
    if (source.is_setup(statement.begin())) continue;
    const Code top = code_of(before.functions[0], before);
    const auto rest = std::ranges::find_if(
        top, [&](const lower::Instruction& each) { return each.span.begin >= statement->origin; });
    return steps_of(code_of(after.functions[0], after)).ends_with(steps_of({rest, top.end()}));
  }
  return true;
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
