// Effects of the language. Those of builtins are in effects_builtins.cpp.

#include "analysis/effects.h"

#include <algorithm>

namespace tcart::analysis {
namespace {

constexpr Effects kAnything = {.reads = ~0ULL,
                               .writes = ~0ULL,
                               .table_reads = ~0ULL,
                               .table_writes = ~0ULL,
                               .calls = ~0ULL,
                               .senses = State::Everything,
                               .changes = State::Everything,
                               .creates = true};

bool leaves_loop_body(Ref body) {
  return has_kind(body, Kind::Goto) || has_kind(body, Kind::Return);
}

}  // namespace

Effects& Effects::operator|=(const Effects& other) {
  reads |= other.reads;
  writes |= other.writes;
  table_reads |= other.table_reads;
  table_writes |= other.table_writes;
  calls |= other.calls;
  senses = senses | other.senses;
  changes = changes | other.changes;
  jumps |= other.jumps;
  barrier |= other.barrier;
  creates |= other.creates;
  return *this;
}

void EffectAnalysis::find_effects() {
  dense_ids_.assign(outline_.variable_count(), 0);
  int used = 0;
  for (VariableId id = 0; id < outline_.variable_count(); ++id) {
    if (!outline_.occurrences(id).empty()) dense_ids_[id] = used++;
  }
  // A caller sees nothing of locals that no other function uses.
  uint64_t shared = 0;
  for (VariableId id = 0; id < outline_.variable_count(); ++id) {
    if (!outline_.occurrences(id).empty() &&
        (!outline_.is_local(id) || outline_.usage(id).captured))
      shared |= bit_of(id);
  }
  captured_ = 0;
  for (VariableId id = 0; id < outline_.variable_count(); ++id) {
    const Ref owner = sharing_owner(id);
    if (!owner) continue;
    for (const Ref name : outline_.occurrences(id)) {
      if (!outline_.is_read(name) && outline_.function_of(name) != owner) captured_ |= bit_of(id);
    }
  }
  index_key_ = outline_.symbols.find_text("__index");
  find_loose_actions();
  effects_.resize(outline_.size());
  summaries_.assign(outline_.functions().size(), {});
  for (bool changed = true; changed;) {
    changed = false;
    for (int index = outline_.size() - 1; index >= 0; --index) {
      const Ref part = outline_.node(index);
      Effects& all = effects_[index] = own_effects(part);
      if (part.is(Kind::Function)) {
        Effects seen = effects(part.last());
        seen.reads &= shared;
        seen.writes &= shared;
        seen.jumps = false;
        changed |= std::exchange(summaries_[values_.function_index(part)], seen) != seen;
        continue;
      }
      for (const Ref child : part.children()) all |= effects(child);
      if (all.jumps && part.is_loop()) all.jumps = leaves_loop_body(part);
    }
  }
  hardware_ = {};
  for (const Ref call : outline_.root().nodes()) {
    if (!call.is_call()) {
      if (call.is(Op::Peek) || call.is(Op::Peek2) || call.is(Op::Peek4))
        note_hardware(Builtin::Peek4, call);
      continue;
    }
    hardware_.poked.add(pokes(call));
    if (hides_builtin(call)) {
      hardware_.peeked.add_all();
      hardware_.screen_readers.push_back(call);
      hardware_.cursor_readers.push_back(call);
    }
    values_.for_each_target(call, [&](Ref target) {
      if (target.is(Kind::Builtin)) note_hardware(target.builtin(), call);
    });
  }
}

Effects EffectAnalysis::effects(Ref::Siblings run) const {
  Effects all;
  for (const Ref part : run) all |= effects(part);
  return all;
}

// As a read.
Effects EffectAnalysis::access(Ref table, Ref key) const {
  const Sites sites = values_.value(table).tables | values_.inherited();
  if (key.is(Kind::Key)) return {.table_reads = uint64_t{1} << (key.id() % 32)};
  if (values_.value(key).may_be(type::kText)) return {.table_reads = ~0ULL};
  return {.table_reads = (sites | sites >> 32) << 32};
}

// The order in which keys go into a table decides that of pairs(), and an __index decides what
// every other key finds.
uint64_t EffectAnalysis::store(Ref table, Ref key) const {
  const bool links = key.is(Kind::Key) && key.id() == index_key_;
  const bool listed = (values_.value(table).tables & values_.reflected()) != 0;
  return links || listed ? ~0ULL : access(table, key).table_reads;
}

// A loop that watches the clock or the buttons may be waiting for them, and is shown as it waits.
bool EffectAnalysis::waits(Ref loop) const {
  Ref::Siblings turn = loop.children();
  if (loop.is(Kind::Label)) {
    const auto closes = [&](Ref jump) { return jump.id() == loop.id() && jump > loop; };
    const auto jump = std::find_if(outline_.jumps().rbegin(), outline_.jumps().rend(), closes);
    if (jump == outline_.jumps().rend()) return false;
    Ref last = *jump;
    while (outline_.parent(last) != outline_.parent(loop)) last = outline_.parent(last);
    turn = {loop.end(), last.end()};
  } else if (!loop.is_loop()) {
    return false;
  }
  const bool counted = loop.is(Kind::For) || loop.is(Kind::ForIn);
  // Without flips, frames end in every loop but those that count through the set-up.
  if (outline_.symbols.flipless) return !counted || !runs_once(loop);
  return !counted && overlap(effects(turn).senses, State::Clock | State::Input);
}

Effects EffectAnalysis::own_effects(Ref part) const {
  Effects own = plain_effects(part);
  if (part.is_statement() && waits(part))
    own |= {.senses = State::Drawing, .changes = State::Clock | State::Input};
  // Rules often ask about the head of an `if` or a loop alone, and that is what may fail.
  if (part->barrier || (part.is_expression() && outline_.parent(part)->barrier)) {
    own |= {.reads = ~0ULL,
            .table_reads = ~0ULL,
            .senses = State::Everything,
            .changes = State::World | (part.is_loop() ? State::Clock | State::Input : State::None),
            .barrier = true};
  }
  return own;
}

Effects EffectAnalysis::plain_effects(Ref part) const {
  Effects own;
  switch (part.kind()) {
    case Kind::Variable:
      if (outline_.is_read(part) || outline_.role(part) == Role::Update)
        own.reads = bit_of(part.id());
      break;
    case Kind::Index:
      if (outline_.role(part) != Role::Write) own = access(part[0], part[1]);
      break;
    case Kind::Unary:
      if (part.is(Op::Length)) own = access(part[0], part);
      if (part.op() >= Op::Peek) own = builtin_effects(Builtin::Peek4, part);
      break;
    case Kind::Table:
    case Kind::Function: own.creates = true; break;
    case Kind::Call:
    case Kind::Method: own = call_effects(part); break;
    case Kind::ForIn:
      if (!values_.walked_by(part)) return kAnything;
      own = call_effects(values_.walked_by(part));
      [[fallthrough]];
    case Kind::Assign:
    case Kind::Compound:
    case Kind::Local:
    case Kind::For:
      for (const Ref target : part.children()) {
        if (outline_.is_read(target)) break;
        if (target.is(Kind::Variable)) own.writes |= bit_of(target.id());
        if (target.is(Kind::Index)) own.table_writes |= store(target[0], target[1]);
      }
      // A loop that may never end stays, and so does the order of what is seen around it.
      if (part.is(Kind::For) && part.count() == 5 && values_.operand(part[3]).least <= 0 &&
          values_.operand(part[3]).most >= 0) {
        own.changes = State::World;
      }
      break;
    case Kind::While:
    case Kind::Repeat: own.changes = State::World; break;
    case Kind::Return:
    case Kind::Break:
    case Kind::Goto:
    case Kind::Label: own.jumps = true; break;
    default: break;
  }
  return own;
}

// Whether a builtin may run with arguments that are not followed.
bool EffectAnalysis::hides_builtin(Ref call) const {
  bool found = values_.callee(call).may_be(type::kForeign);
  for (const auto& [taker, place] : {std::pair(Builtin::Foreach, 1), {Builtin::Cocreate, 0}}) {
    if (!values_.calls(call, taker)) continue;
    values_.for_each_callable(values_.listed(call.children(1), place),
                              [&](Ref callable) { found |= callable.is(Kind::Builtin); });
  }
  return found;
}

bool EffectAnalysis::calls_unknown(Ref part) const {
  if (part.is(Kind::ForIn)) return !values_.walked_by(part);
  if (!part.is_call()) return false;
  bool unknown = !part[0].is(Kind::Builtin) && values_.callee(part).may_be(type::kForeign);
  values_.for_each_target(part, [&](Ref target) {
    if (!target.is(Kind::Builtin)) return;
    const Builtin which = target.builtin();
    unknown |=
        which == Builtin::Coresume || which == Builtin::Yield ||
        (which == Builtin::Foreach && !values_.only_function(values_.listed(part.children(1), 1)));
  });
  return unknown;
}

Effects EffectAnalysis::call_effects(Ref call) const {
  if (calls_unknown(call)) return kAnything;
  Effects all = call.is(Kind::Method) ? access(call[0], call[1]) : Effects{};
  const auto enter_function = [&](Ref function) {
    all |= summary(function);
    all.calls |= values_.site_of(function);
  };
  values_.for_each_target(call, [&](Ref target) {
    if (target.is(Kind::Function)) return enter_function(target);
    if (target.builtin() == Builtin::Foreach) {
      all.table_reads = ~0ULL;
      return enter_function(values_.only_function(values_.listed(call.children(1), 1)));
    }
    all |= builtin_effects(target.builtin(), call);
  });
  return all;
}

bool EffectAnalysis::is_reentrant(Ref function) const {
  return !values_.is_outermost(function) &&
         (summary(function).calls & values_.site_of(function)) != 0;
}

bool EffectAnalysis::is_recursive(Ref function) const {
  if (!is_reentrant(function)) return false;
  Sites called = 0;
  for (const Ref part : function.last().nodes()) {
    if (outline_.function_of(part) == function) called |= values_.functions_called(part);
  }
  return (with_callees(called) & values_.site_of(function)) != 0;
}

bool EffectAnalysis::is_setup_only(Ref part) const {
  const Ref function = outline_.function_of(part);
  if (function == outline_.root()) return is_setup(part.begin());
  const Ref name = outline_.parent(function)[0];
  if (!name.is(Kind::Variable) || outline_.assigned_value(name) != function ||
      is_reentrant(function))
    return false;
  const VariableInfo& info = outline_.symbols.variable(name.id());
  const std::span<const Ref> uses = outline_.occurrences(name.id());
  return (!info.callback || info.name == "_init") &&
         !overlap(summary(function).changes, State::Clock) &&
         std::all_of(uses.begin(), uses.end(), [&](Ref use) {
           const Ref call = outline_.parent(use);
           return use == name || (call.is(Kind::Call) && call[0] == use &&
                                  !function.contains(use) && is_setup_only(call));
         });
}

bool EffectAnalysis::runs_once(Ref statement) const {
  for (Ref outer = outline_.parent(statement); outer; outer = outline_.parent(outer)) {
    if (outer.is_loop() || outer.is(Kind::Function)) return false;
  }
  return std::none_of(outline_.jumps().begin(), outline_.jumps().end(), [&](Ref jump) {
    return outline_.label(jump.id()) <= statement && jump >= statement;
  });
}

bool EffectAnalysis::is_setup(const Node* place) const {
  for (const Ref statement : outline_.root().children()) {
    const Effects& all = effects(statement);
    const bool sets_rate =
        statement.is(Kind::Perform) && values_.calls(statement[0], Builtin::SetFps);
    const bool may_last = overlap(all.changes, State::World) &&
                          (has_kind(statement, Kind::While) || has_kind(statement, Kind::Repeat));
    if (all.jumps || may_last || (overlap(all.changes, State::Clock) && !sets_rate)) return false;
    if (place < statement.end()) return outline_.function_of(Ref(place)) == outline_.root();
  }
  return false;
}

bool EffectAnalysis::may_follow(const std::vector<Ref>& nodes, Ref place) const {
  return std::any_of(nodes.begin(), nodes.end(), [&](Ref later) {
    Ref top = later;
    while (outline_.parent(top) != outline_.root()) top = outline_.parent(top);
    return !is_setup(later.begin()) || outline_.function_of(place) != outline_.root() ||
           place.begin() < top.end();
  });
}

uint64_t EffectAnalysis::late_writes(Ref operand) const {
  if (captured_ == 0 || !operand.is_expression()) return 0;
  uint64_t writes = 0;
  for (const Ref part : outline_.statement_of(operand).children()) {
    if (!part.is(Kind::Block) && part.end() > operand.end()) writes |= effects(part).writes;
  }
  return writes & captured_;
}

// The function that declares a local which others can reach. Many builtins' names are such locals.
Ref EffectAnalysis::sharing_owner(VariableId id) const {
  if (outline_.usage(id).captured) return outline_.function_of(outline_.usage(id).declaration);
  const auto builtin = outline_.symbols.variable(id).builtin;
  return builtin && signature_of(*builtin).is_local ? outline_.root() : Ref();
}

bool EffectAnalysis::may_be_read_late(Ref name) const {
  return sharing_owner(name.id()) && outline_.role(name) != Role::Write &&
         outline_.role(name) != Role::Declare && (late_writes(name) & bit_of(name.id())) != 0;
}

Sites EffectAnalysis::with_callees(Sites functions) const {
  for (Sites known = 0; std::exchange(known, functions) != functions;) {
    for (const Ref part : outline_.root().nodes()) {
      const Ref caller = outline_.function_of(part);
      if (caller == outline_.root() || (values_.site_of(caller) & known) == 0) continue;
      functions |= values_.functions_called(part);
    }
  }
  return functions;
}

// A label on the way is safe if every jump to it starts beyond `from`. It then closes a loop.
void EffectAnalysis::cross_labels(Ref from, Ref reached, Stretch& stretch) const {
  const Ref holder = outline_.parent(reached);
  for (const Ref jump : outline_.jumps()) {
    const Ref target = outline_.label(jump.id());
    if (outline_.parent(target) != holder || target < from || target > reached) continue;
    stretch.valid &= jump > from;
    stretch.straight = false;
    stretch.effects |= effects(Ref::Siblings(target.begin(), holder.end()));
  }
}

Stretch EffectAnalysis::stretch(Ref from, bool inclusive, Ref target) const {
  Stretch result{.effects = {.writes = late_writes(target)}};
  Ref inner = target;
  for (; outline_.parent(inner) != outline_.parent(from); inner = outline_.parent(inner)) {
    const Ref outer = outline_.parent(inner);
    if (!outer || outer.is(Kind::Function)) return {.effects = {}, .valid = false};
    const bool counted = outer.is(Kind::For) || outer.is(Kind::ForIn);
    if (outer.is_loop() && (!counted || inner.is(Kind::Block))) {
      result.effects |= effects(outer);
      result.straight = false;
    } else if (inner != outer[0] && (outer.is(Kind::If) || outer.is(Op::And) || outer.is(Op::Or))) {
      result.effects |= effects(outer[0]);
      result.straight = false;
    } else {
      result.effects |= effects(Ref::Siblings(outer.begin() + 1, inner.begin()));
      if (outer.is(Kind::Block)) cross_labels(from, inner, result);
    }
  }
  if (inner < from || (inner == from && !inclusive)) return {.effects = {}, .valid = false};
  result.effects |= effects(Ref::Siblings(inclusive ? from.begin() : from.end(), inner.begin()));
  cross_labels(from, inner, result);
  result.straight &= !result.effects.jumps;
  result.effects.jumps = false;
  return result;
}

}  // namespace tcart::analysis
