#include "minify/opaque_names.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>

#include "minify/name_supply.h"

namespace tcart::minify {
namespace {

// With _ENV, builtins are variables like any other.
bool is_name_of(Builtin builtin, Ref node, const Symbols& symbols) {
  if (node.is(Kind::Key) || node.is(Kind::String))
    return symbols.text(node.id()).bytes == signature_of(builtin).name;
  return node.is(Kind::Builtin)
             ? node.builtin() == builtin
             : node.is(Kind::Variable) && symbols.variable(node.id()).builtin == builtin;
}

bool is_name_of_any(std::initializer_list<Builtin> builtins, Ref node, const Symbols& symbols) {
  return std::any_of(builtins.begin(), builtins.end(),
                     [&](Builtin builtin) { return is_name_of(builtin, node, symbols); });
}

// Whether it goes straight to the screen or the log, and nowhere else.
bool is_only_shown(Ref text, const Facts& facts) {
  while (facts.parent(text).is(Op::Concat)) text = facts.parent(text);
  const Ref user = facts.parent(text);
  return user.is(Kind::Call) &&
         is_name_of_any({Builtin::Print, Builtin::Printh}, user[0], facts.symbols);
}

// As __index, a function gets the key as its second argument.
bool has_key_taking_function(const Value& value, const Facts& facts) {
  bool found = false;
  facts.for_each_callable(value.functions, [&](Ref callable) {
    found |= !callable.is(Kind::Function) || callable.count() > 2 || callable[0].is(Kind::Vararg);
  });
  return found;
}

bool is_handed_keys(Ref part, const Facts& facts) {
  if (is_name_of_any({Builtin::Pairs, Builtin::Next}, part, facts.symbols)) return true;
  if (!part.is(Kind::Key) && !part.is(Kind::String)) return false;
  const std::string& name = facts.symbols.text(part.id()).bytes;
  if (name != "__index") return name == "__newindex";
  const Ref holder = facts.parent(part);
  if (holder.is(Kind::Index) && facts.is_read(holder)) return false;
  const Ref stored = holder.is(Kind::Entry)   ? holder[1]
                     : holder.is(Kind::Index) ? facts.assigned_value(holder)
                                              : Ref();
  if (!stored) return true;
  const bool is_table =
      (holder.is(Kind::Index) && same(holder[0], stored)) ||
      (stored.is(Kind::Variable) && facts.symbols.variable(stored.id()).name == "_ENV");
  return !is_table && has_key_taking_function(facts.value(stored), facts);
}

// The strings that a computed key may be part of. There is no answer if any name could be seen.
std::optional<std::vector<std::string>> possible_keys(const Facts& facts) {
  std::vector<std::string> strings;
  bool computes_keys = false;
  bool makes_strings = false;
  for (const Ref part : facts.root().nodes()) {
    if (is_handed_keys(part, facts)) return {};
    const Ref key = part.is(Kind::Index) ? part[1] : part.is(Kind::Entry) ? part[0] : Ref();
    computes_keys |=
        is_name_of_any({Builtin::Rawget, Builtin::Rawset}, part, facts.symbols) ||
        (key && !key.is(Kind::Key) && !key.is(Kind::Number) &&
         (facts.symbols.uses_env || !facts.value(key).only(type::kNumber | type::kNil)));
    makes_strings |= is_name_of_any({Builtin::Chr, Builtin::Stat, Builtin::Type, Builtin::Costatus},
                                    part, facts.symbols) ||
                     (part.op() == Op::Concat && !is_only_shown(part, facts));
    if (part.is(Kind::String) && !is_only_shown(part, facts))
      strings.push_back(facts.symbols.text(part.id()).bytes);
    if (is_name_of(Builtin::Pack, part, facts.symbols)) strings.emplace_back("n");
  }
  if (computes_keys && makes_strings) return {};
  if (!computes_keys) std::erase_if(strings, [](const std::string& text) { return text != "n"; });
  return strings;
}

// The name of a field, or of a global that is one. It is empty for any other node.
std::string field_name(Ref part, const Facts& facts) {
  if (part.is(Kind::Key)) return facts.symbols.text(part.id()).bytes;
  const bool is_field =
      facts.symbols.uses_env && part.is(Kind::Variable) && !facts.is_local(part.id());
  return is_field ? facts.symbols.variable(part.id()).name : std::string();
}

std::map<std::string, std::string> choose_field_names(const Facts& facts,
                                                      std::set<std::string> kept,
                                                      const std::vector<std::string>& strings) {
  const auto has_meaning = [&](const std::string& name) {
    const auto spells_it = [&](const std::string& text) {
      return text.find(name) != std::string::npos;
    };
    const bool predefined = facts.symbols.uses_env &&
                            (name.starts_with('_') || find_builtin(name) || glyph_value(name));
    return predefined || name.starts_with("__") || kept.contains(name) ||
           std::any_of(strings.begin(), strings.end(), spells_it);
  };
  std::map<std::string, int> uses;
  for (const Ref part : facts.root().nodes()) {
    const std::string name = field_name(part, facts);
    if (!name.empty()) ++uses[name];
    if (!name.empty() && part->kept) kept.insert(name);
  }
  std::multimap<int, std::string, std::greater<>> by_use;
  for (const auto& [name, count] : uses) {
    if (!has_meaning(name)) by_use.emplace(count, name);
  }
  const NameSupply supply(facts.symbols.weights());
  std::map<std::string, std::string> names;
  size_t choice = 0;
  for (const auto& [count, name] : by_use) {
    while (has_meaning(supply[choice])) ++choice;
    names[name] = supply[choice++];
  }
  return names;
}

}  // namespace

Tree with_short_opaque_names(const Facts& facts, const std::vector<std::string>& kept_names) {
  Tree program = facts.root();
  const auto strings = possible_keys(facts);
  if (!strings) return program;
  const auto names = choose_field_names(facts, {kept_names.begin(), kept_names.end()}, *strings);
  std::map<VariableId, std::string> globals;
  for (const Ref part : facts.root().nodes()) {
    const auto found = names.find(field_name(part, facts));
    if (found == names.end()) continue;
    if (part.is(Kind::Key))
      program.nodes()[facts.at(part)].value = facts.symbols.intern(found->second);
    if (part.is(Kind::Variable)) globals[part.id()] = found->second;
  }
  for (const auto& [id, name] : globals) facts.symbols.source_variable(id).name = name;
  return program;
}

}  // namespace tcart::minify
