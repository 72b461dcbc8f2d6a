#include "minify/names.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "analysis/tree/import.h"
#include "minify/environments.h"
#include "minify/name_supply.h"

namespace tcart::minify {
namespace {

bool keeps_name(const Facts& facts, VariableId id) {
  const VariableInfo& info = facts.symbols.variable(id);
  return info.pinned || (info.predefined() && (facts.symbols.opaque() || facts.is_unset(id)));
}

// The wish that is kept for an id, which is a place in the supply or else -1.
int& wish_for(std::vector<int>& wishes, int id) {
  if (id >= std::ssize(wishes)) wishes.resize(id + 1, -1);
  return wishes[id];
}

}  // namespace

class VariableNamer {
 public:
  VariableNamer(const Facts& facts, const NameSupply& supply)
      : facts_(facts), supply_(supply), among_fields_(facts.variable_count(), false) {
    find_environments();
    for (VariableId id = 0; id < facts.variable_count(); ++id) {
      if (facts.occurrences(id).empty()) continue;
      if (keeps_name(facts, id)) {
        reserved_.insert(facts.symbols.variable(id).name);
      } else {
        order_.push_back(id);
      }
    }
    std::stable_sort(order_.begin(), order_.end(), [&](VariableId a, VariableId b) {
      return facts.occurrences(a).size() > facts.occurrences(b).size();
    });
    if (facts.names(Builtin::T)) reserved_.insert("t");
    after_zero_.assign(facts.variable_count(), false);
    for (const Ref part : facts.root().nodes()) {
      if (part.is(Kind::Number) && part->form != 0)
        reserved_.emplace(1, static_cast<char>(part->form));
      if (!part.is_statement() || !Ref(part.begin() - 1).is(0_fx)) continue;
      const Node* first =
          std::find_if(part.begin(), part.end(), [](const Node& node) { return node.size == 1; });
      if (first != part.end() && first->kind == Kind::Variable) after_zero_[first->value] = true;
    }
    find_clashes();
  }

  // For each variable, the first letter of its old name.
  std::vector<int> initials() const {
    std::vector<int> wishes(facts_.variable_count(), -1);
    for (const VariableId id : order_) {
      const std::string& name = facts_.symbols.variable(id).name;
      if (!name.empty()) wishes[id] = static_cast<int>(kLetters.find(name[0]));
    }
    return wishes;
  }

  bool must_differ(VariableId a, VariableId b) const { return clashes_.has(a, b); }

  // A variable gets its wish if that is free. The wishes become what was given.
  std::vector<std::string> name_all(std::vector<int>& wishes,
                                    const std::vector<std::string>& keys) const {
    std::vector<std::string> names(facts_.variable_count());
    std::vector<int> choices(facts_.variable_count(), -1);
    for (VariableId id = 0; id < facts_.variable_count(); ++id)
      names[id] = facts_.symbols.variable(id).name;
    std::vector<bool> taken;
    for (const VariableId id : order_) {
      taken.assign(order_.size() + reserved_.size() + keys.size() + 64, false);
      clashes_.for_each(id, [&](VariableId other) {
        if (choices[other] >= 0) taken[choices[other]] = true;
      });
      const auto is_free = [&](size_t choice) {
        const std::string name = supply_[choice];
        return !taken[choice] && suits(id, name) &&
               !(among_fields_[id] && std::ranges::count(keys, name) > 0);
      };
      auto choice = static_cast<size_t>(wish_for(wishes, id));
      if (choice >= taken.size() || !is_free(choice)) {
        for (choice = 0; !is_free(choice);) ++choice;
      }
      choices[id] = static_cast<int>(choice);
      names[id] = supply_[choice];
    }
    for (const VariableId id : environments_) names[id] = "_ENV";
    wishes = std::move(choices);
    return names;
  }

  int weight_of(const std::vector<std::string>& names) const {
    int total = 0;
    for (const VariableId id : order_) {
      total += weigh(names[id], facts_.symbols.weights()) *
               static_cast<int>(facts_.occurrences(id).size());
    }
    return total;
  }

 private:
  void find_environments() {
    for (const Ref holder : facts_.root().nodes()) {
      if (!asks_for_environment(holder) || !can_have_environment(holder, facts_)) continue;
      environments_.push_back(holder[0].id());
      for (VariableId id = 0; id < facts_.variable_count(); ++id) {
        if (mentions(holder, id) || (facts_.is_local(id) && facts_.is_visible(id, holder)))
          among_fields_[id] = true;
      }
    }
  }

  bool suits(VariableId id, const std::string& name) const {
    if (reserved_.contains(name) || (after_zero_[id] && (name[0] == 'b' || name[0] == 'x')))
      return false;
    const bool starts_as_nil =
        !facts_.is_local(id) && (facts_.symbols.opaque() || facts_.is_unset(id));
    return !starts_as_nil || (name != "t" && !glyph_value(name));
  }

  void clash(VariableId a, VariableId b) {
    if (a == b) return;
    clashes_.add(a, b);
    clashes_.add(b, a);
  }

  void find_clashes() {
    clashes_.reset(facts_.variable_count(), facts_.variable_count());
    for (const VariableId id : order_) {
      if (facts_.is_local(id)) {
        for (const Ref part : facts_.scope_of(id)) {
          if (part.is(Kind::Variable) && !shadows(part.id(), id)) clash(id, part.id());
        }
      }
      for (const Ref name : facts_.occurrences(id)) {
        if (facts_.is_read(name)) continue;
        for (const Ref sibling : facts_.parent(name).children()) {
          if (sibling.is(Kind::Variable) && !facts_.is_read(sibling)) clash(id, sibling.id());
        }
        if (facts_.is_local(id)) continue;
        facts_.for_each_live_out_of(facts_.point_of(name), [&](VariableId other) {
          if (!facts_.is_local(other)) clash(id, other);
        });
      }
      if (!facts_.symbols.opaque() || facts_.is_local(id)) continue;
      for (const VariableId other : order_) {
        if (!facts_.is_local(other)) clash(id, other);
      }
    }
  }

  // Whether `inner` is declared within the scope of `outer`, and so may hide it.
  bool shadows(VariableId inner, VariableId outer) const {
    return facts_.is_local(inner) &&
           facts_.usage(inner).declaration > facts_.usage(outer).declaration;
  }

  const Facts& facts_;
  const NameSupply& supply_;
  std::vector<VariableId> environments_;
  std::vector<bool>
      among_fields_;  // By variable: whether it is in sight where fields have bare names.
  std::vector<VariableId> order_;  // The most used first.
  std::set<std::string> reserved_;
  std::vector<bool> after_zero_;
  VariableSets clashes_;
};

namespace {

std::vector<std::string> name_keys(const Facts& facts, const NameSupply& supply,
                                   std::vector<int>& wishes) {
  const Symbols& symbols = facts.symbols;
  std::vector<std::string> names(symbols.text_count());
  std::vector<int> uses(symbols.text_count());
  std::set<std::string> taken;
  for (const Ref part : facts.root().nodes()) {
    if (!part.is(Kind::Key)) continue;
    ++uses[part.id()];
    if (symbols.text(part.id()).pinned)
      taken.insert(names[part.id()] = symbols.text(part.id()).bytes);
  }
  std::vector<TextId> order(symbols.text_count());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](TextId a, TextId b) { return uses[a] > uses[b]; });
  int choice = 0;
  for (const TextId id : order) {
    if (uses[id] == 0 || symbols.text(id).pinned) continue;
    int& wish = wish_for(wishes, id);
    const std::string& old_name = symbols.text(id).bytes;
    if (wish < 0 && !old_name.empty()) wish = static_cast<int>(kLetters.find(old_name[0]));
    while (wish < 0 || !taken.insert(supply[wish]).second) wish = choice++;
    names[id] = supply[wish];
  }
  return names;
}

std::vector<std::string> name_labels(const Outline& facts, const NameSupply& supply,
                                     std::vector<int>& wishes) {
  std::vector<std::string> names(facts.unused_label());
  std::map<Ref, std::set<int>> taken;  // By function.
  for (LabelId id = 0; id < facts.unused_label(); ++id) {
    if (!facts.label(id)) continue;
    std::set<int>& others = taken[facts.function_of(facts.label(id))];
    int& wish = wish_for(wishes, id);
    if (wish < 0) wish = static_cast<int>(kLetters.find('_'));
    for (int choice = 0; !others.insert(wish).second;) wish = choice++;
    names[id] = supply[wish];
  }
  return names;
}

}  // namespace

void release_keys(const Facts& facts, const std::vector<std::string>& kept_names) {
  Symbols& symbols = facts.symbols;
  if (symbols.opaque()) return;
  std::vector<bool> needed(symbols.text_count(), false);
  for (const Ref key : facts.root().nodes()) {
    if (!key.is(Kind::Key)) continue;
    const Ref holder = facts.parent(key);
    const Sites tables = holder.is(Kind::Entry) ? facts.site_of(facts.parent(holder))
                                                : facts.value(holder[0]).tables | facts.inherited();
    if (key->kept || (tables & facts.reflected()) != 0) needed[key.id()] = true;
  }
  for (TextId id = 0; id < symbols.text_count(); ++id) {
    const std::string& name = symbols.text(id).bytes;
    const bool kept = std::count(kept_names.begin(), kept_names.end(), name) > 0;
    if (!needed[id] && !kept && !name.starts_with("__")) symbols.unpin_key(id);
  }
}

Namer::Namer(const Facts& facts, const NameSupply& supply)
    : facts_(facts), supply_(supply), variables_(std::make_unique<VariableNamer>(facts, supply)) {}

Namer::~Namer() = default;

bool Namer::clash(VariableId a, VariableId b) const { return variables_->must_differ(a, b); }

Names Namer::grant(NameWishes& wishes) const {
  std::vector<std::string> keys = name_keys(facts_, supply_, wishes.keys);
  std::vector<std::string> variables = variables_->name_all(wishes.variables, keys);
  return {std::move(variables), std::move(keys), name_labels(facts_, supply_, wishes.labels)};
}

Names Namer::lightest() const {
  NameWishes none, initials = {.variables = variables_->initials()};
  Names packed = grant(none), familiar = grant(initials);
  const bool pays =
      variables_->weight_of(packed.variables) < variables_->weight_of(familiar.variables);
  return std::move(pays ? packed : familiar);
}

Names choose_names(const Facts& facts, NameWishes wishes) {
  const NameSupply supply(facts.symbols.weights());
  const Namer namer(facts, supply);
  return wishes.empty() ? namer.lightest() : namer.grant(wishes);
}

Names source_names(const Facts& facts) {
  Names names = choose_names(facts);
  for (VariableId id = 0; id < facts.symbols.variable_count(); ++id)
    names.variables[id] = facts.symbols.variable(id).name;
  for (TextId id = 0; id < facts.symbols.text_count(); ++id) {
    if (!facts.symbols.text(id).bytes.empty()) names.keys[id] = facts.symbols.text(id).bytes;
  }
  return names;
}

std::string lay_out(syntax::Block program, const ByteWeights& weights) {
  Symbols symbols(weights);
  const Tree tree = import_program(std::move(program), {}, symbols);
  Outline outline(symbols);
  outline.survey(tree.root());
  std::vector<int> wishes;
  Names names{
      .variables = {}, .keys = {}, .labels = name_labels(outline, NameSupply(weights), wishes)};
  for (VariableId id = 0; id < symbols.variable_count(); ++id)
    names.variables.push_back(symbols.variable(id).name);
  for (TextId id = 0; id < symbols.text_count(); ++id) names.keys.push_back(symbols.text(id).bytes);
  return print_shortest(tree.root(), symbols, names);
}

}  // namespace tcart::minify
