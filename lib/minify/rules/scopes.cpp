// Rules about where names live: in a table that serves as _ENV, or in locals that cost less.

#include <algorithm>
#include <map>

#include "minify/environments.h"
#include "minify/rules/rule.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

using namespace trait;

Tree declaration(const Tree& names, const Tree& values) {
  return branch({.kind = Kind::Local, .value = static_cast<int32_t>(names.nodes().size())},
                names + values);
}

// Makes a local of everything that _ENV would hide.
class Localising {
 public:
  Localising(const Facts& facts, Proposals& out) : facts_(facts), out_(out) {}

  bool add(Ref name) {
    if (name.is(Kind::Number)) {
      edit_.replace(name, number(name.number()));
    } else if (name.is(Kind::Builtin) && name.builtin() == Builtin::T &&
               facts_.can_name(Builtin::Time)) {
      edit_.replace(name, builtin(Builtin::Time));
    } else if (std::none_of(done_.begin(), done_.end(),
                            [&](Ref other) { return same(other, name); })) {
      done_.push_back(name);
      return name.is(Kind::Builtin) ? add_builtin(name) : add_variable(name.id());
    }
    return true;
  }

  Edit finish() {
    if (!done_.empty())
      edit_.insert(facts_.root(), facts_.root().begin() + 1, declaration(set_ + unset_, values_));
    return std::move(edit_);
  }

 private:
  Tree declare(const Tree& first_value) {
    Tree name = variable(out_.fresh_variable());
    (first_value.empty() ? unset_ : set_) += name;
    values_ += first_value;
    return name;
  }

  bool add_builtin(Ref name) {
    const Tree alias = declare(name);
    for (const Ref other : facts_.root().nodes()) {
      if (same_node(other, name)) edit_.replace(other, alias);
    }
    return true;
  }

  bool add_variable(VariableId id) {
    const VariableInfo& info = facts_.symbols.variable(id);
    if (info.pinned || (info.builtin && facts_.is_unset(id))) return false;
    const Tree local =
        declare(info.constant && facts_.is_unset(id) ? number(*info.constant) : Tree());
    for (const Ref other : facts_.occurrences(id)) edit_.replace(other, local);
    return true;
  }

  const Facts& facts_;
  Proposals& out_;
  Edit edit_;
  std::vector<Ref> done_;
  Tree set_, unset_, values_;
};

void use_environment(Ref node, const Facts& facts, Proposals& out) {
  // The name _ENV has to be paid for.
  constexpr int kFewestFields = 2;
  constexpr size_t kMostHidden = 60;
  if (asks_for_environment(node) || !node[0].is(Kind::Variable)) return;
  int fields = 0;
  for (const Ref name : facts.occurrences(node[0].id()))
    fields += facts.parent(name).is(Kind::Index) && facts.parent(name)[1].is(Kind::Key) ? 1 : 0;
  const auto hidden = fields >= kFewestFields ? hidden_by_environment(node, facts) : std::nullopt;
  if (!hidden || hidden->size() > kMostHidden) return;
  Localising localising(facts, out);
  if (std::all_of(hidden->begin(), hidden->end(), [&](Ref name) { return localising.add(name); }))
    out.add(localising.finish().set_form(node, 1));
}

// `local a,b ... b=1` is `local b,a=1 ...`.
void declare_with_value(Ref node, const Facts& facts, Proposals& out) {
  const int given = node.count() - node.targets();
  if (given >= node.targets() || node.last().spreads()) return;
  for (int place = given; place < node.targets(); ++place) {
    const std::span<const Ref> names = facts.occurrences(node[place].id());
    const Ref first = names.size() > 1 ? facts.parent(names[1]) : Ref();
    if (!is_plain_assignment(first) || first[0] != names[1] ||
        facts.parent(first) != facts.parent(node))
      continue;
    const Effects between = facts.effects(Ref::Siblings(node.end(), first.begin()));
    if (node.targets() == 1 && !between.jumps &&
        (first[1].is(Kind::Function) || !mentions(first[1], node[0].id())))
      out.add(Edit(first, declaration(first[0], first[1])).remove(node));

    const Effects& effects = facts.effects(first[1]);
    const bool is_fixed = effects.repeatable() && effects.depends_on_nothing() &&
                          facts.usage(first[0].id()).writes == 2;
    const auto names_own = [&](const Node& part) {
      return part.kind == Kind::Variable && facts.usage(part.value).declaration &&
             facts.usage(part.value).declaration > node &&
             facts.usage(part.value).declaration < first[1];
    };
    // A jump back would set it again, which matters unless it is always the same.
    const bool can_move = between.jumps ? is_fixed && !facts.live_after(node, first[0].id())
                                        : between.commutes_with(effects);
    if (!can_move || std::any_of(first[1].begin(), first[1].end(), names_own)) continue;
    const Tree targets = Tree(node.children(0, given)) + node[place] + node.children(given, place) +
                         node.children(place + 1, node.targets());
    out.add(Edit(node, declaration(targets, Tree(node.children(node.targets())) + single(first[1])))
                .remove(first));
  }
}

// Whether a statement runs at most once each time that a local's declaration does.
bool follows_once(Ref statement, Ref declaration, const Facts& facts) {
  const Ref function = facts.function_of(statement);
  for (Ref outer = facts.parent(statement); !outer.contains(declaration);
       outer = facts.parent(outer)) {
    if (outer.is_loop() || outer.is(Kind::Function)) return false;
  }
  return facts.function_of(declaration) == function && !has_kind(function, Kind::Label);
}

// A new local can take over one that it is made from, if that is not named again.
void reuse_local(Ref node, const Facts& facts, Proposals& out) {
  if (!sets_variable(node) || node[1].is(Kind::Function) || facts.is_untracked(node[0].id()))
    return;
  for (const Ref source : node[1].nodes()) {
    if (!source.is(Kind::Variable) || !facts.is_local(source.id()) ||
        facts.is_untracked(source.id()) || facts.occurrences(source.id()).back() != source ||
        facts.function_of(source) != facts.function_of(node) ||
        !follows_once(node, facts.usage(source.id()).declaration, facts))
      continue;
    Edit edit(node, source == node[1] ? Tree() : assign(source, node[1]));
    for (const Ref name : facts.occurrences(node[0].id()).subspan(1)) edit.replace(name, source);
    out.add(std::move(edit));
  }
}

// A parameter is a local that needs no keyword.
void declare_as_parameter(Ref node, const Facts& facts, Proposals& out) {
  const Ref function = facts.function_of(node);
  if (function == facts.root() || has_kind(function, Kind::Vararg)) return;
  for (const Ref name : node.children(0, node.targets())) {
    if (facts.is_untracked(name.id())) return;
  }
  Tree parts = node.children();
  if (!node[node.targets()]) parts += leaf(Kind::Nil);
  out.add(Edit(node, branch({.kind = Kind::Assign, .value = node.targets()}, parts))
              .insert(function, function.last().begin(), node.children(0, node.targets())));
}

constexpr Rule kScopeRules[] = {
    {"environment",
     "call a table _ENV, so that its fields need no prefix",
     {Kind::ForIn, Kind::Function},
     use_environment,
     kLate | kBold | kOneWay | kFollowsUp},
    {"declare-with-value",
     "give a local its first value where it is declared",
     {Kind::Local},
     declare_with_value,
     kOneWay | kFollowsUp},
    {"reuse-local",
     "carry on in a local that is done with",
     {Kind::Local},
     reuse_local,
     kOneWay | kFollowsUp},
    {"local-as-parameter",
     "declare a local as a parameter that no call gives",
     {Kind::Local},
     declare_as_parameter,
     kLate | kOneWay},
};

}  // namespace

std::span<const Rule> scope_rules() { return kScopeRules; }

}  // namespace tcart::minify
