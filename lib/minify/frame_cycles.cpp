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

// Without PICO-8's own code, such as all() and the main loop, which only some carts are given.
Code own_code(const lower::Function& function, const lower::Program& program) {
  Code code = Code(program.code).subspan(function.begin, function.end - function.begin);
  while (!code.empty() && code.back().span.end == 0) code = code.first(code.size() - 1);
  return code;
}

}  // namespace

bool same_cycle_costs(const runtime::Program& first, const runtime::Program& second) {
  return steps_of(first.lowered().code) == steps_of(second.lowered().code);
}

bool same_frame_costs(const runtime::Program& first, const Facts& source,
                      const runtime::Program& second) {
  const lower::Program& before = first.lowered();
  const lower::Program& after = second.lowered();
  std::set<std::string> functions = {""};
  for (const lower::Function& each : after.functions)
    functions.insert(steps_of(own_code(each, after)));
  for (const lower::Function& each : std::span(before.functions).subspan(1)) {
    if (!functions.contains(steps_of(own_code(each, before)))) return false;
  }
  for (const Ref statement : source.root().children()) {
    if (source.is_setup(statement.begin())) continue;
    const Code top = own_code(before.functions[0], before);
    const auto rest = std::ranges::find_if(
        top, [&](const lower::Instruction& each) { return each.span.begin >= statement->origin; });
    return steps_of(own_code(after.functions[0], after)).ends_with(steps_of({rest, top.end()}));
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
