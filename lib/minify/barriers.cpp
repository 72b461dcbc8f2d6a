#include "minify/barriers.h"

#include <algorithm>

#include "minify/load.h"

namespace tcart::minify {
namespace {

// The functions that a coroutine may run.
Sites coroutine_functions(const Facts& facts) {
  Sites found = 0;
  for (const Ref call : facts.root().nodes()) {
    if (!call.is(Kind::Builtin) || call.builtin() != Builtin::Cocreate) continue;
    const Ref user = facts.parent(call);
    const bool direct = user.is(Kind::Call) && user[0] == call;
    found |= direct ? facts.listed(user.children(1), 0).functions : facts.escaped().functions;
  }
  return facts.with_callees(found);
}

bool may_fail_at_head(Ref statement, const Facts& facts) {
  const auto fails = [&](const auto& self, Ref part) -> bool {
    if (part.is(Kind::Block) || part.is(Kind::Function)) return false;
    for (const Ref child : part.children()) {
      if (self(self, child)) return true;
    }
    return facts.may_fail(part);
  };
  return fails(fails, statement);
}

bool is_delay(Ref loop, const Facts& facts) {
  // A hundredth of a frame.
  constexpr double kUnnoticedCycles = 1400;
  if (!loop.is(Kind::For) && !loop.is(Kind::ForIn)) return false;
  const Effects& effects = facts.effects(loop);
  if (effects.changes != State::None || effects.table_writes != 0 || effects.jumps) return false;
  for (VariableId id = 0; id < facts.variable_count(); ++id) {
    const bool written = !facts.occurrences(id).empty() && (effects.writes & facts.bit_of(id)) != 0;
    if (written && facts.live_after(loop, id)) return false;
  }
  return loop.is(Kind::For) && most_cycles(loop, facts) > kUnnoticedCycles;
}

bool reads_local_late(Ref statement, const Facts& facts) {
  const Ref::Siblings work = facts.work_of(facts.point_of(statement));
  return std::any_of(work.span().begin(), work.span().end(), [&](const Node& node) {
    const Ref name(&node);
    return name.is(Kind::Variable) && facts.function_of(name) == facts.function_of(statement) &&
           facts.may_be_read_late(name);
  });
}

// Under another name, it would be a global, which is read at once.
void pin_builtin_names_read_late(const Facts& facts) {
  for (const Ref name : facts.root().nodes()) {
    if (name.is(Kind::Variable) && !facts.is_local(name.id()) &&
        facts.function_of(name) == facts.root() && facts.may_be_read_late(name))
      facts.symbols.source_variable(name.id()).pinned = true;
  }
}

}  // namespace

Tree with_barriers(const Facts& facts) {
  Tree program = facts.root();
  const auto keep = [&](const auto& self, Ref part, bool with_blocks) -> void {
    program.nodes()[facts.at(part)].kept = true;
    for (const Ref child : part.children()) {
      if (with_blocks || !child.is(Kind::Block)) self(self, child, with_blocks);
    }
  };
  pin_builtin_names_read_late(facts);
  if (facts.symbols.opaque()) return program;
  const Sites in_coroutine = coroutine_functions(facts);
  for (const Ref statement : facts.root().nodes()) {
    if (!statement.is_statement()) continue;
    const Ref function = facts.function_of(statement);
    const bool caught = function != facts.root() && (facts.site_of(function) & in_coroutine) != 0;
    const bool delays = is_delay(statement, facts);
    const bool barrier = delays || (caught && may_fail_at_head(statement, facts));
    program.nodes()[facts.at(statement)].barrier = barrier;
    if (barrier || reads_local_late(statement, facts)) keep(keep, statement, delays);
  }
  return program;
}

}  // namespace tcart::minify
