// Rules that remove functions and parameters.

#include <algorithm>

#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

// A function in a variable of its own, which is only ever called.
struct Routine {
  Ref definition, function;
  std::vector<Ref> calls;

  int parameters() const { return function.count() - 1; }
};

std::optional<Routine> as_routine(Ref definition, const Facts& facts) {
  if (!sets_variable(definition) || !definition[1].is(Kind::Function)) return {};
  const VariableId id = definition[0].id();
  if (facts.usage(id).writes != 1 || facts.is_pinned(id) ||
      (facts.is_unset(id) && facts.symbols.variable(id).predefined()))
    return {};
  // A closure that outlives the run of its definition keeps the locals of that run.
  for (const Ref name : definition[1].nodes()) {
    const Ref declaration = name.is(Kind::Variable) ? facts.usage(name.id()).declaration : Ref();
    if (declaration && !definition.contains(declaration) && !definition.is(Kind::Local) &&
        !(facts.parent(declaration).is(Kind::Local) && facts.runs_once(facts.parent(declaration))))
      return {};
  }
  Routine routine{definition, definition[1], {}};
  if (routine.parameters() > 0 && routine.function[routine.parameters() - 1].is(Kind::Vararg))
    return {};
  for (const Ref name : facts.occurrences(id)) {
    if (name == definition[0]) continue;
    const Ref call = facts.parent(name);
    if (!call.is(Kind::Call) || call[0] != name ||
        (call.last().spreads() && call.count() - 1 < routine.parameters()))
      return {};
    routine.calls.push_back(call);
  }
  return routine;
}

bool returns_from(Ref part, Ref function, const Facts& facts) {
  for (const Ref inner : part.nodes()) {
    if (inner.is(Kind::Return) && facts.function_of(inner) == function) return true;
  }
  return false;
}

// Writes out one call of a routine in its place.
class Expansion {
 public:
  Expansion(const Routine& routine, Ref call, const Facts& facts, Proposals& out)
      : function_(routine.function),
        call_(call),
        statement_(facts.statement_of(call)),
        facts_(facts),
        out_(out) {}

  bool add_to(Edit& edit) {
    if (!is_in_scope_at(function_, call_, facts_)) return false;
    return as_expression(edit) || as_statements(edit);
  }

 private:
  Ref::Siblings parameters() const { return function_.children(0, function_.count() - 1); }

  // The body is `return e`, and each argument can be worked out where its parameter is read.
  bool as_expression(Edit& edit) const {
    const Ref body = function_.last();
    if (body.count() != 1 || !body[0].is(Kind::Return) || body[0].count() != 1 ||
        facts_.parent(call_).is(Kind::Perform))
      return false;
    const Ref result = body[0][0];
    if (has_kind(result, Kind::Function) || call_.count() != function_.count()) return false;
    std::vector<std::pair<VariableId, Tree>> arguments;
    Ref argument = call_[1];
    for (const Ref parameter : parameters()) {
      const int reads = facts_.usage(parameter.id()).reads;
      const Effects& effects = facts_.effects(argument);
      const bool cheap = reads <= 1 || argument.is_leaf();
      if (!cheap || !effects.repeatable() || facts_.effects(result).disturbs(effects)) return false;
      arguments.emplace_back(parameter.id(), argument);
      argument = Ref(argument.end());
    }
    edit.replace(call_, fresh_copy(only(result), result, facts_, out_, std::move(arguments)));
    return true;
  }

  // The statements, with each `return` made an assignment. Fails unless each ends its branch.
  std::optional<Tree> without_returns(Ref::Siblings statements,
                                      Ref::Siblings following = {nullptr, nullptr}) const {
    Tree out;
    for (const Ref statement : statements) {
      if (!returns_from(statement, function_, facts_)) {
        out += statement;
        continue;
      }
      const Ref::Siblings rest(statement.end(), statements.end().at);
      if (statement.is(Kind::Return)) {
        // A goto may still reach what follows it.
        const auto handed = rest.empty() ? hand_over(statement.children()) : std::nullopt;
        return handed ? std::optional(out + *handed) : std::nullopt;
      }
      if (!statement.is(Kind::If) || (!rest.empty() && !following.empty())) return {};
      const Ref::Siblings after = rest.empty() ? following : rest;
      if (!after.empty() &&
          (!statement[1].last().is(Kind::Return) || has_kind(function_, Kind::Label)))
        return {};
      const auto then = without_returns(statement[1].children());
      const auto otherwise = without_returns(
          statement[2] ? statement[2].children() : Ref::Siblings(nullptr, nullptr), after);
      if (!then || !otherwise) return {};
      return out + branch_if(statement[0], *then, *otherwise);
    }
    const auto rest =
        following.empty() ? hand_over({nullptr, nullptr}) : without_returns(following);
    return rest ? std::optional(out + *rest) : std::nullopt;
  }

  std::optional<Tree> hand_over(Ref::Siblings values) const {
    if (result_count_ > 0) {
      return branch({.kind = Kind::Assign, .value = result_count_},
                    results_ + (values.empty() ? leaf(Kind::Nil) : Tree(values)));
    }
    Tree calls;
    for (const Ref value : values) {
      if (facts_.can_drop(value)) continue;
      if (!value.is_call()) return {};
      calls += perform(value);
    }
    return calls;
  }

  // How many results the caller takes, if that can be told.
  std::optional<int> results_taken() const {
    const Ref user = facts_.parent(call_);
    if (user.is(Kind::Perform)) return 0;
    if (!call_.spreads()) return 1;
    if (user.is(Kind::Assign) || user.is(Kind::Local)) return 2 * user.targets() - user.count() + 1;
    const Ref last = function_.last().last();
    if (!last.is(Kind::Return) || last.is_leaf() || last.last().spreads() || user.is(Kind::ForIn))
      return {};
    for (const Ref statement : function_.last().children()) {
      if (statement != last && returns_from(statement, function_, facts_)) return {};
    }
    return last.count();
  }

  // The body runs ahead of the statement that has the call.
  bool as_statements(Edit& edit) {
    const auto taken = results_taken();
    const Stretch before = facts_.stretch(statement_, true, call_);
    if (!taken || !before.valid || !before.straight ||
        !before.effects.commutes_with(facts_.effects(call_)))
      return false;
    if (!facts_.allows_temporary(call_) ||
        !can_splice(function_.last().children(), statement_, facts_))
      return false;
    result_count_ = *taken;
    for (int i = 0; i < result_count_; ++i) results_ += variable(out_.fresh_variable());
    const auto body = without_returns(function_.last().children());
    if (!body) return false;

    std::vector<std::pair<VariableId, Tree>> renamed;
    for (const Ref parameter : parameters()) {
      if (facts_.usage(parameter.id()).captured) return false;
      renamed.emplace_back(parameter.id(), variable(out_.fresh_variable()));
    }
    const int count = function_.count() - 1;
    if (call_.count() - 1 > count) return false;
    Tree code;
    for (int i = 0; i < count; ++i)
      code += assign(renamed[i].second, call_[i + 1] ? Tree(call_[i + 1]) : leaf(Kind::Nil));
    code += fresh_copy(body->roots(), function_, facts_, out_, std::move(renamed));
    if (result_count_ == 0) {
      edit.replace(statement_, std::move(code));
    } else {
      edit.insert(facts_.parent(statement_), statement_.begin(), std::move(code))
          .replace(call_, results_);
    }
    return true;
  }

  Ref function_, call_, statement_;
  const Facts& facts_;
  Proposals& out_;
  Tree results_;
  int result_count_ = 0;
};

void propose_inlining(Ref node, size_t least, size_t most, const Facts& facts, Proposals& out) {
  const auto routine = as_routine(node, facts);
  if (!routine || routine->calls.size() < least || routine->calls.size() > most) return;
  if (facts.is_reentrant(routine->function) &&
      (routine->calls.size() > 1 || node.contains(routine->calls[0])))
    return;
  Edit edit;
  edit.remove(node);
  Ref previous;
  for (const Ref call : routine->calls) {
    if (node.contains(call) || (previous && previous.contains(call))) return;
    if (!Expansion(*routine, call, facts, out).add_to(edit)) return;
    previous = call;
  }
  out.add(std::move(edit));
}

void inline_only_call(Ref node, const Facts& facts, Proposals& out) {
  propose_inlining(node, 1, 1, facts, out);
}
void inline_every_call(Ref node, const Facts& facts, Proposals& out) {
  propose_inlining(node, 2, 12, facts, out);
}

// The global that every call passes, if the function can as well read that.
Ref common_global(const Routine& routine, int place, const Facts& facts) {
  const Ref first = routine.calls[0][place + 1];
  if (!first.is(Kind::Variable) || facts.is_local(first.id()) ||
      facts.usage(routine.function[place].id()).writes != 1)
    return {};
  if (facts.usage(routine.function[place].id()).captured) return {};
  for (const Ref call : routine.calls) {
    if (!call[place + 1].is_variable(first.id()) ||
        (facts.effects(call).writes & facts.bit_of(first.id())) != 0)
      return {};
  }
  return first;
}

void drop_parameter(Ref node, const Facts& facts, Proposals& out) {
  const auto routine = as_routine(node, facts);
  if (!routine || routine->calls.empty()) return;
  for (int place = 0; place < routine->parameters(); ++place) {
    const Ref parameter = routine->function[place];
    const auto can_go = [&](Ref call) {
      return !call[place + 1] || facts.can_drop(call[place + 1]);
    };
    if (facts.is_pinned(parameter.id()) ||
        !std::all_of(routine->calls.begin(), routine->calls.end(), can_go))
      continue;
    const Ref global = common_global(*routine, place, facts);
    if (!global && facts.occurrences(parameter.id()).size() > 1) continue;
    Edit edit;
    const Node* done = nullptr;
    for (const Ref call : routine->calls) {
      if (call.begin() < done) return;
      if (call[place + 1]) edit.remove(call[place + 1]);
      done = std::max(done, call.end());
    }
    for (const Ref name : facts.occurrences(parameter.id()))
      edit.replace(name, name == parameter ? Tree() : Tree(global));
    out.add(std::move(edit));
  }
}

void drop_unused_result(Ref node, const Facts& facts, Proposals& out) {
  const auto routine = as_routine(node, facts);
  const Ref last = routine ? routine->function.last().last() : Ref();
  if (!last.is(Kind::Return) || !facts.effects(last.children()).changes_nothing()) return;
  const auto ignores = [&](Ref call) { return facts.parent(call).is(Kind::Perform); };
  if (std::all_of(routine->calls.begin(), routine->calls.end(), ignores))
    out.add(Edit().remove(last));
}

// Nothing but the function itself names it.
void drop_unused_function(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || !node[1].is(Kind::Function) || facts.is_pinned(node[0].id())) return;
  const std::span<const Ref> names = facts.occurrences(node[0].id());
  if (std::all_of(names.begin(), names.end(), [&](Ref name) { return node.contains(name); }))
    out.add(Edit().remove(node));
}

constexpr Rule kFunctionRules[] = {
    {"unused-function",
     "drop a function that is never called",
     {Kind::Assign, Kind::Local},
     drop_unused_function,
     kBlind | kTidy | kTogether | kOneWay},
    {"inline-function",
     "put a function's body where it is called",
     {Kind::Assign, Kind::Local},
     inline_only_call,
     kTidy | kBold | kFollowsUp | kContained},
    {"inline-everywhere",
     "put a function's body in each place where it is called",
     {Kind::Assign, Kind::Local},
     inline_every_call,
     kBold | kOneWay},
    {"parameter",
     "drop a parameter that is unused or always the same global",
     {Kind::Assign, Kind::Local},
     drop_parameter,
     kOneWay | kFollowsUp},
    {"unused-result",
     "drop a result that no caller takes",
     {Kind::Assign, Kind::Local},
     drop_unused_result,
     kOneWay},
};

}  // namespace

std::span<const Rule> function_rules() { return kFunctionRules; }

}  // namespace tcart::minify
