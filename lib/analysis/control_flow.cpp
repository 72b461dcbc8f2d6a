#include "analysis/control_flow.h"

namespace tcart::analysis {

int ControlFlow::add_point(Ref part) {
  points_.push_back({.node = part});
  return static_cast<int>(points_.size()) - 1;
}

int ControlFlow::point_of(Ref part) const {
  while (point_at_[outline_.at(part)] < 0) part = outline_.parent(part);
  return point_at_[outline_.at(part)];
}

// Gives the point where the block starts.
int ControlFlow::link_block(Ref block, int after, int loop_exit, int function_exit) {
  for (const Ref statement : block.children()) {
    const Ref following = outline_.next(statement);
    link(statement, following ? point_of(following) : after, loop_exit, function_exit);
  }
  return block[0] ? point_of(block[0]) : after;
}

void ControlFlow::link(Ref statement, int after, int loop_exit, int function_exit) {
  const int self = point_of(statement);
  after_[self] = after;
  std::array<int, 2>& onward = points_[self].next;
  const auto enter = [&](Ref block) { return link_block(block, after, loop_exit, function_exit); };
  switch (statement.kind()) {
    case Kind::Do: onward[0] = enter(statement[0]); break;
    case Kind::If:
      onward = {enter(statement[1]), statement[2] ? enter(statement[2]) : after};
      break;
    case Kind::While:
      onward[0] = link_block(statement[1], self, after, function_exit);
      if (!statement[0].is(Kind::Number) && !statement[0].is(Kind::True)) onward[1] = after;
      break;
    case Kind::Repeat:
      onward[0] =
          link_block(statement[0], point_at_[outline_.at(statement[0])], after, function_exit);
      points_[point_at_[outline_.at(statement[0])]].next = {self, after};
      break;
    case Kind::For:
    case Kind::ForIn: {
      const int turn = point_at_[outline_.at(statement.last())];
      const int body = link_block(statement.last(), turn, after, function_exit);
      points_[turn].next = {body, after};
      onward[0] = turn;
      if (statement.is(Kind::ForIn)) break;
      const Value step =
          statement.count() == 5 ? values_.operand(statement[3]) : Value::exactly(1_fx);
      const Value first = values_.operand(statement[1]);
      const Value last = values_.operand(statement[2]);
      const bool known = step.types != 0 && first.types != 0 && last.types != 0;
      if (known &&
          (step.least > 0 ? first.most <= last.least : step.most < 0 && first.least >= last.most)) {
        onward[0] = body;
      }
      break;
    }
    case Kind::Return: onward[0] = function_exit; break;
    case Kind::Break: onward[0] = loop_exit; break;
    case Kind::Goto: onward[0] = point_of(outline_.label(statement.id())); break;
    default: onward[0] = after;
  }
}

void ControlFlow::link_function(Ref function) {
  const int exit = add_point(function);
  points_[exit].is_exit = true;
  exits_.push_back(exit);
  const Ref body = function == outline_.root() ? function : function.last();
  points_[point_at_[outline_.at(body)]].next[0] = link_block(body, exit, -1, exit);
}

Ref::Siblings ControlFlow::work_of(int point) const {
  const Ref part = points_[point].node;
  if (points_[point].is_exit || part == outline_.root()) return {nullptr, nullptr};
  switch (part.kind()) {
    case Kind::Block: {
      const Ref outer = outline_.parent(part);
      if (outer.is(Kind::Repeat)) return outer.children(1);
      if (outer.is(Kind::Function)) return outer.children(0, outer.count() - 1);
      return outer.children(0, outer.is(Kind::For) ? 1 : outer.targets());
    }
    case Kind::If:
    case Kind::While: return part.children(0, 1);
    case Kind::For:
    case Kind::ForIn: return part.children(0, part.count() - 1);
    case Kind::Do:
    case Kind::Repeat: return {nullptr, nullptr};
    default: return part.children();
  }
}

Effects ControlFlow::effects_at(int point) const {
  const Ref part = points_[point].node;
  Effects all = effects_.effects(work_of(point));
  if (points_[point].is_exit || part == outline_.root()) return all;
  if (part.is_statement()) return all |= effects_.own_effects(part);
  return outline_.parent(part).is_loop() ? all |= effects_.own_effects(outline_.parent(part)) : all;
}

bool ControlFlow::callees_touch(int point, VariableId id) const {
  bool touched = false;
  values_.for_each_callable(effects_at(point).calls, [&](Ref function) {
    if (!function.is(Kind::Function)) return;
    const Effects& summary = effects_.summary(function);
    touched |= ((summary.reads | summary.writes) & effects_.bit_of(id)) != 0 &&
               (mentions(function, id) || (summary.barrier && !outline_.is_local(id)));
  });
  // Unknown code includes whatever resumed a coroutine.
  return touched || (effects_at(point).calls == ~Sites{0} && !outline_.is_local(id));
}

void ControlFlow::note_calls(int point, const Value& callees) {
  values_.for_each_callable(callees, [&](Ref function) {
    if (function.is(Kind::Function)) calls_.push_back({point, values_.function_index(function)});
  });
}

void ControlFlow::note_work(int point) {
  const auto note_unknown = [&] {
    note_calls(point, values_.escaped());
    if (values_.escaped().functions != 0) uses_.add_all(point, globals_, 0);
  };
  const Ref own = points_[point].node;
  if (own.is(Kind::Block) && own != outline_.root() && outline_.parent(own).is(Kind::ForIn) &&
      effects_.calls_unknown(outline_.parent(own)))
    note_unknown();
  if (own != outline_.root() && own->barrier) uses_.add_all(point, globals_, 0);
  const std::span<const Node> work = work_of(point).span();
  for (size_t i = 0; i < work.size(); i += work[i].kind == Kind::Function ? work[i].size : 1) {
    const Ref part(&work[i]);
    if (part.is(Kind::Variable)) {
      if (outline_.role(part) == Role::Read || outline_.role(part) == Role::Update)
        uses_.add(point, slots_[part.id()]);
      if (outline_.role(part) != Role::Read) defs_.add(point, slots_[part.id()]);
    } else if (part.is_call()) {
      if (!part[0].is(Kind::Builtin)) note_calls(point, values_.callee(part));
      if (values_.calls(part, Builtin::Foreach))
        note_calls(point, values_.listed(part.children(1), 1));
      if (effects_.calls_unknown(part)) note_unknown();
    }
  }
}

bool ControlFlow::propagate() {
  bool changed = false;
  for (int point = static_cast<int>(points_.size()) - 1; point >= 0; --point) {
    for (const int following : points_[point].next) {
      if (following >= 0) out_.add_all(point, in_, following);
    }
    changed |= in_.add_all(point, uses_, point);
    changed |= in_.add_all(point, out_, point, &defs_, point);
  }
  return changed;
}

// First a call needs what its callee reads. Only then does a callee's exit need what its callers
// read later, so that one caller's needs do not leak to another.
void ControlFlow::solve() {
  for (bool changed = true; changed;) {
    changed = propagate();
    for (const CallEdge edge : calls_) {
      const int entry = point_at_[outline_.at(outline_.functions()[edge.function].last())];
      changed |= uses_.add_all(edge.point, in_, entry);
    }
  }
  for (bool changed = !calls_.empty(); changed;) {
    changed = false;
    for (const CallEdge edge : calls_) {
      changed |= out_.add_all(exits_[edge.function], out_, edge.point, &locals_, 0);
      changed |= out_.add_all(exits_[edge.function], uses_, edge.point, &locals_, 0);
    }
    changed |= propagate();
  }
}

void ControlFlow::find_flow() {
  points_.clear();
  exits_.clear();
  calls_.clear();
  point_at_.assign(outline_.size(), -1);
  for (const Ref part : outline_.root().nodes()) {
    const Ref outer = outline_.parent(part);
    const bool turn = part.is(Kind::Block) && !outer.is(Kind::If) && !outer.is(Kind::Do) &&
                      !outer.is(Kind::While);
    if (part.is_statement() || turn) point_at_[outline_.at(part)] = add_point(part);
    if (outer.is(Kind::Repeat) && !part.is(Kind::Block))
      point_at_[outline_.at(part)] = point_at_[outline_.at(outer[0])];
  }
  after_.assign(points_.size(), -1);
  for (const Ref function : outline_.functions()) link_function(function);
  link_function(outline_.root());

  slots_.assign(outline_.variable_count(), 0);
  used_.clear();
  for (VariableId id = 0; id < outline_.variable_count(); ++id) {
    if (outline_.occurrences(id).empty()) continue;
    used_.push_back(id);
    slots_[id] = static_cast<VariableId>(used_.size());
  }
  for (VariableSets* sets : {&uses_, &defs_, &in_, &out_})
    sets->reset(points_.size(), used_.size());
  globals_.reset(1, used_.size());
  locals_.reset(1, used_.size());
  for (VariableId id = 0; id < outline_.variable_count(); ++id) {
    if (slots_[id] != 0) (outline_.is_local(id) ? locals_ : globals_).add(0, slots_[id]);
    // PICO-8 calls these, over and over, once the top level has run.
    if (outline_.symbols.variable(id).callback) note_calls(exits_.back(), values_.held_by(id));
  }
  for (int point = 0; point < std::ssize(points_); ++point) note_work(point);
  solve();
}

bool ControlFlow::is_read_unset(VariableId id) const {
  const Usage& usage = outline_.usage(id);
  if (!usage.declaration) return live_into(0, id) || usage.writes == 0;
  const Ref statement = outline_.parent(usage.declaration);
  return statement.is(Kind::Local) && statement.count() < 2 * statement.targets() &&
         live_after(statement, id);
}

bool ControlFlow::live_after(Ref statement, VariableId id) const {
  return is_untracked(id) || live_into(after_[point_of(statement)], id);
}

bool ControlFlow::live_before(Ref statement, VariableId id) const {
  return is_untracked(id) || live_into(point_of(statement), id);
}

bool ControlFlow::holds_before(Ref statement, bool initially,
                               const std::function<Verdict(int)>& judge) const {
  const Ref function = outline_.function_of(statement);
  const Ref body = function == outline_.root() ? function : function.last();
  const int entry = point_at_[outline_.at(body)];
  const int target = point_of(statement);
  std::vector<Verdict> verdicts(points_.size(), Verdict::Neither);
  std::vector<int> pending;
  for (int point = entry;
       point < std::ssize(points_) && body.contains(points_[point].node) && !points_[point].is_exit;
       ++point) {
    if (point == entry) {
      verdicts[point] =
          initially && function == outline_.root() ? Verdict::Establishes : Verdict::Destroys;
    } else if (outline_.function_of(points_[point].node) == function) {
      verdicts[point] = judge(point);
    }
    if (verdicts[point] == Verdict::Destroys) pending.push_back(point);
  }
  while (!pending.empty()) {
    const Point& doubtful = points_[pending.back()];
    pending.pop_back();
    for (const int following : doubtful.next) {
      if (following == target) return false;
      if (following < 0 || verdicts[following] != Verdict::Neither) continue;
      verdicts[following] = Verdict::Destroys;
      pending.push_back(following);
    }
  }
  return true;
}

bool ControlFlow::holds_after(Ref statement, const std::function<Verdict(int)>& judge) const {
  std::vector<bool> seen(points_.size(), false);
  std::vector<int> pending = {points_[point_of(statement)].next[0]};
  while (!pending.empty()) {
    const int point = pending.back();
    pending.pop_back();
    if (point < 0 || seen[point]) continue;
    seen[point] = true;
    const Verdict verdict = points_[point].is_exit ? Verdict::Destroys : judge(point);
    if (verdict == Verdict::Destroys) return false;
    if (verdict == Verdict::Neither)
      pending.insert(pending.end(), points_[point].next.begin(), points_[point].next.end());
  }
  return true;
}

}  // namespace tcart::analysis
