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
      // A loop that watches the clock may be waiting for it to move.
      const bool waits =
          (part.is(Kind::While) || part.is(Kind::Repeat)) && overlap(all.senses, State::Clock);
      if (waits) all.changes = all.changes | State::Clock;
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
    if (values_.callee(call).may_be(type::kForeign)) {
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

Effects EffectAnalysis::own_effects(Ref part) const {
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
        if (target.is(Kind::Index)) own.table_writes |= access(target[0], target[1]).table_reads;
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
  return function != outline_.root() && (summary(function).calls & values_.site_of(function)) != 0;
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

bool EffectAnalysis::cannot_fail(Ref expression) const {
  for (const Ref part : expression.children()) {
    if (!part.is(Kind::Key) && !cannot_fail(part)) return false;
  }
  const auto operands_are = [&](type::Set types) {
    return values_.value(expression[0]).only(types) && values_.value(expression.last()).only(types);
  };
  switch (expression.kind()) {
    case Kind::Unary:
    case Kind::Binary:
      switch (expression.op()) {
        case Op::Not:
        case Op::And:
        case Op::Or:
        case Op::Equal:
        case Op::NotEqual: return true;
        case Op::Length: return operands_are(type::kTable | type::kText);
        case Op::Concat: return operands_are(type::kNumber | type::kText);
        default: return operands_are(type::kNumber);
      }
    case Kind::Index: return values_.value(expression[0]).only(type::kTable);
    case Kind::Call: {
      const auto called = values_.builtin_called(expression);
      return called && values_.value(expression[0]).only(type::kFunction) &&
             signature_of(*called).returns == Returns::Number;
    }
    case Kind::Table: return true;
    default: return expression.is_leaf();
  }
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
  Stretch result;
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
