#pragma once

#include <algorithm>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "minify/barriers.h"
#include "minify/draft.h"
#include "minify/names.h"
#include "minify/scope_faults.h"
#include "syntax/parser.h"
#include "syntax/printer.h"
#include "trace/compare.h"
#include "trace/trials.h"

namespace tcart::minify::testing {

inline const Rule& rule_named(std::string_view name,
                              const std::vector<const Rule*>& rules = all_rules()) {
  const auto found = std::find_if(rules.begin(), rules.end(),
                                  [&](const Rule* rule) { return rule->name == name; });
  if (found == rules.end()) throw std::out_of_range(std::string(name));
  return **found;
}

// A program that rules can be applied to one edit at a time, whatever that does to its length.
class Workbench {
 public:
  explicit Workbench(std::string_view p8scii, bool flipless = false)
      : program_(import_program(syntax::parse(p8scii), {}, symbols_)) {
    facts_.analyse(program_.root());
    symbols_.uses_hooks = facts_.finds_hooks();
    Tree marked = with_barriers(facts_);
    symbols_.flipless = flipless;
    become(std::move(marked));
    release_keys(facts_, {});
  }

  const Facts& facts() const { return facts_; }

  std::vector<Edit> edits(const Rule& rule, Ref node) const {
    if (!rule.anchors.has(node.kind()) || (symbols_.opaque() && !rule.has(trait::kBlind)))
      return {};
    if (symbols_.flipless && (rule.assurance != Assurance::Proved || rule.has(trait::kNeedsPace)))
      return {};
    Proposals proposals;
    proposals.start(facts_);
    rule.propose(node, facts_, proposals);
    return std::move(proposals.edits());
  }

  std::vector<Tree> results(const Rule& rule, Ref node) const {
    std::vector<Tree> all;
    for (const Edit& edit : edits(rule, node))
      edit.apply(facts_.root(), facts_.parents(), all.emplace_back());
    return all;
  }

  std::vector<Tree> results(const Rule& rule) const {
    std::vector<Tree> all;
    for (const Ref node : facts_.root().nodes()) {
      for (Tree& result : results(rule, node)) all.push_back(std::move(result));
    }
    return all;
  }

  void become(Tree program) {
    program_ = std::move(program);
    facts_.analyse(program_.root());
  }

  void drop_spare_parentheses() {
    const Rule& one_result = rule_named("one-result");
    while (!results(one_result).empty()) become(results(one_result).front());
  }

  std::string text(const Tree& program) {
    Facts facts(symbols_);
    facts.analyse(program.root());
    return write_out(facts);
  }
  std::string text() const { return write_out(facts_); }

  // The search takes such an edit back, as PICO-8 might not compile the result.
  bool adds_scope_fault(const Tree& program) {
    Facts facts(symbols_);
    facts.analyse(program.root());
    return scope_faults(facts) > scope_faults(facts_);
  }

  // The same for programs that differ only in their names, and in parentheses around calls.
  std::string shape(Tree program) const {
    Names names;
    const auto name = [](std::vector<std::string>& table, int id, char letter) {
      table.resize(std::max<size_t>(table.size(), id + 1));
      const auto named = std::ssize(table) - std::count(table.begin(), table.end(), "");
      if (table[id].empty()) table[id] = letter + std::to_string(named);
    };
    for (Node& node : program.nodes()) {
      if (Ref(&node).is_multiple()) node.form = static_cast<uint8_t>(Results::One);
      if (node.kind == Kind::Variable) name(names.variables, node.value, 'v');
      if (node.kind == Kind::Key) name(names.keys, node.value, 'k');
      if (node.kind == Kind::Label || node.kind == Kind::Goto) name(names.labels, node.value, 'l');
    }
    return to_utf8(print_shortest(program.root(), symbols_, names));
  }
  std::string shape() const { return shape(program_); }

  // Applies one proposal, picked by chance, and gives its rule.
  const Rule* take_random_step(std::mt19937& random) {
    const std::vector<const Rule*> rules = all_rules();
    for (int attempt = 0; attempt < 60; ++attempt) {
      const Rule* rule = rules[random() % rules.size()];
      const int start = static_cast<int>(random() % facts_.size());
      for (int i = 0; i < facts_.size(); ++i) {
        std::vector<Tree> all = results(*rule, facts_.node((start + i) % facts_.size()));
        if (all.empty()) continue;
        become(std::move(all[random() % all.size()]));
        return rule;
      }
    }
    return nullptr;
  }

 private:
  Symbols symbols_{kUnitWeights};
  Tree program_;
  Facts facts_{symbols_};
};

// With cycles free, so that only the meaning of the code counts.
inline bool behave_alike(std::string_view first, std::string_view second,
                         runtime::Ticks length = 20) {
  const trace::Trial trial{
      .name = {},
      .settings = {.cpu = runtime::Cpu::Unlimited, .seed = 5_fx, .screen_fill = 0x21},
      .length = length};
  const trace::Trace wanted = record(runtime::Program(first, {}), trial);
  return !compare(wanted, runtime::Program(second, {}), trial, trace::kMovedStart).difference;
}

}  // namespace tcart::minify::testing
