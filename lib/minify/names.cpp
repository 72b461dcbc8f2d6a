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

class VariableNamer {
 public:
  VariableNamer(const Facts& facts, const NameSupply& supply, const std::vector<std::string>& keys)
      : facts_(facts),
        supply_(supply),
        keys_(keys.begin(), keys.end()),
        among_fields_(facts.variable_count(), false) {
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

  // With `by_initial`, a variable takes the first letter of its old name if that is free.
  std::vector<std::string> name_all(bool by_initial) const {
    std::vector<std::string> names(facts_.variable_count());
    std::vector<int> choices(facts_.variable_count(), -1);
    for (VariableId id = 0; id < facts_.variable_count(); ++id)
      names[id] = facts_.symbols.variable(id).name;
    std::vector<bool> taken;
    for (const VariableId id : order_) {
      taken.assign(order_.size() + reserved_.size() + keys_.size() + 64, false);
      clashes_.for_each(id, [&](VariableId other) {
        if (choices[other] >= 0) taken[choices[other]] = true;
      });
      const auto is_free = [&](size_t choice) {
        return !taken[choice] && suits(id, supply_[choice]);
      };
      size_t choice =
          by_initial && !names[id].empty() ? kLetters.find(names[id][0]) : std::string_view::npos;
      if (choice == std::string_view::npos || !is_free(choice)) {
        for (choice = 0; !is_free(choice);) ++choice;
      }
      choices[id] = static_cast<int>(choice);
      names[id] = supply_[choice];
    }
    for (const VariableId id : environments_) names[id] = "_ENV";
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
    if (among_fields_[id] && keys_.contains(name)) return false;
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
        facts_.live_sets().for_each(facts_.point_of(name), [&](VariableId other) {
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
  std::set<std::string> keys_;
  std::vector<VariableId> environments_;
  std::vector<bool>
      among_fields_;  // By variable: whether it is in sight where fields have bare names.
  std::vector<VariableId> order_;  // The most used first.
  std::set<std::string> reserved_;
  std::vector<bool> after_zero_;
  VariableSets clashes_;
};

std::vector<std::string> name_keys(const Facts& facts, const NameSupply& supply) {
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
  size_t choice = 0;
  for (const TextId id : order) {
    if (uses[id] == 0 || symbols.text(id).pinned) continue;
    std::string name = symbols.text(id).bytes.substr(0, 1);
    if (name.empty() || kLetters.find(name) == std::string_view::npos) name = supply[choice];
    while (!taken.insert(name).second) name = supply[choice++];
    names[id] = name;
  }
  return names;
}

std::vector<std::string> name_labels(const Outline& facts, const NameSupply& supply) {
  std::vector<std::string> names(facts.unused_label());
  std::map<Ref, size_t> counts;
  for (LabelId id = 0; id < facts.unused_label(); ++id) {
    if (!facts.label(id)) continue;
    const size_t index = counts[facts.function_of(facts.label(id))]++;
    names[id] = index == 0 ? "_" : supply[index - 1 + (index > kLetters.find('_') ? 1 : 0)];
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

Names choose_names(const Facts& facts) {
  const NameSupply supply(facts.symbols.weights());
  std::vector<std::string> keys = name_keys(facts, supply);
  const VariableNamer namer(facts, supply, keys);
  std::vector<std::string> familiar = namer.name_all(true);
  std::vector<std::string> packed = namer.name_all(false);
  const bool pays = namer.weight_of(packed) < namer.weight_of(familiar);
  return {std::move(pays ? packed : familiar), std::move(keys), name_labels(facts, supply)};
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
  Names names{.variables = {}, .keys = {}, .labels = name_labels(outline, NameSupply(weights))};
  for (VariableId id = 0; id < symbols.variable_count(); ++id)
    names.variables.push_back(symbols.variable(id).name);
  for (TextId id = 0; id < symbols.text_count(); ++id) names.keys.push_back(symbols.text(id).bytes);
  return print_shortest(tree.root(), symbols, names);
}

}  // namespace tcart::minify
