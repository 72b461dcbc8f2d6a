#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "program_writer.h"
#include "syntax/parser.h"

namespace tcart::minify::testing {

// Makes one small change to a program, by chance. The result need not do the same, nor even run.
class Mutator {
 public:
  // Throws CartError if the code does not parse.
  Mutator(std::string code, ProgramWriter& writer) : code_(std::move(code)), writer_(writer) {
    const syntax::Block program = syntax::parse(code_);
    std::vector<const syntax::Expr*> no_values;
    const auto note_statement = [&](const syntax::Stmt& s) {
      statements_.push_back(s.span);
      if (s.kind == syntax::StmtKind::Assign) assignments_.push_back(s.span);
      if (s.kind == syntax::StmtKind::Call) no_values.push_back(s.values.data());
      for (const syntax::Expr& target : s.targets) {
        no_values.push_back(&target);
        if (target.kind == syntax::ExprKind::Name && s.kind != syntax::StmtKind::Function &&
            target.text != "_ENV" && !is_variable(target))
          variables_.push_back(target.text);
      }
    };
    syntax::walk(program, note_statement, [&](const syntax::Expr& e) {
      if (e.kind == syntax::ExprKind::Call) {
        no_values.push_back(e.children.data());
        callees_.push_back(e.children[0].span);
        if (e.children.size() > 1) last_arguments_.push_back(e.children.back().span);
        if (e.children.size() > 2)
          later_arguments_.push_back({e.children.rbegin()[1].span.end, e.children.back().span.end});
      }
      if (e.kind == syntax::ExprKind::String) strings_.push_back(e.span);
      if (e.kind == syntax::ExprKind::Number) numbers_.push_back(e.span);
      if (is_variable(e)) names_.push_back(e.span);
      if (e.kind == syntax::ExprKind::Binary)
        operators_.push_back({e.children[0].span.end, e.children[1].span.begin});
      if (std::ranges::count(no_values, &e) == 0) values_.push_back(e.span);
    });
  }

  std::string mutated() && {
    if (statements_.empty()) return std::move(code_);
    switch (writer_.below(26)) {
      case 0:
      case 1: rewrite(numbers_, "K"); break;
      case 2: rewrite(strings_, "CODES"); break;
      case 3: rewrite(operators_, "OPERATOR"); break;
      case 4: rewrite(callees_, "BUILTIN"); break;
      case 5: rewrite(later_arguments_, ""); break;
      case 6: rewrite(last_arguments_, "{},ARGUMENT"); break;
      case 7: rewrite(values_, "AROUNDVALUE"); break;
      case 8: rewrite(statements_, "AROUNDSTATEMENT"); break;
      case 9: rewrite(statements_, ""); break;
      case 10:
      case 11: rewrite(names_, "V"); break;
      case 12: copy_value(); break;
      case 13: insert_statement(text(any_of(statements_))); break;
      case 14:
      case 15: hide(values_, "return"); break;
      case 16: hide(statements_, ""); break;
      case 17:
      case 18:
      case 19: pass_value(); break;
      case 20: make_field(); break;
      case 21: make_local(); break;
      case 22: rename(any_of(variables_), {writer_.write("PREDEFINED")}); break;
      case 23: insert_statement(written("PLAIN")); break;
      default: insert_statement(written("INTRUDER"));
    }
    return std::move(code_);
  }

 private:
  template <class List>
  const typename List::value_type& any_of(const List& list) {
    return list[writer_.below(list.size())];
  }
  bool is_variable(const syntax::Expr& e) const {
    return e.kind == syntax::ExprKind::Name && std::ranges::count(variables_, e.text) > 0;
  }
  std::string text(Span span) const { return code_.substr(span.begin, span.end - span.begin); }
  void replace(Span span, const std::string& with) {
    code_.replace(span.begin, span.end - span.begin, " " + with + " ");
  }
  // With one of the program's own variables among those that it may read and set.
  std::string written(std::string_view pattern) {
    return writer_.write(
        fmt::format("WITH_V={0} WITH_T={0} {1}", to_utf8(any_of(variables_)), pattern));
  }
  void insert_statement(const std::string& statement) {
    const Span near = any_of(statements_);
    const uint32_t at = writer_.below(2) == 0 ? near.begin : near.end;
    replace({at, at}, statement);
  }

  // Many rules look for code that is alike, so half of the time its copies change with it.
  void replace_alike(Span span, const std::vector<Span>& among, const std::string& with) {
    if (writer_.below(2) == 0) return replace(span, with);
    const std::string old = text(span);
    std::vector<Span> copies;
    std::ranges::copy_if(among, std::back_inserter(copies),
                         [&](Span other) { return text(other) == old; });
    std::ranges::sort(copies, std::greater(), &Span::begin);
    for (const Span copy : copies) replace(copy, with);
  }

  // Braces in what the pattern gives stand for the old code.
  void rewrite(const std::vector<Span>& among, std::string_view pattern) {
    if (among.empty()) return;
    const Span old = any_of(among);
    // A short `if` takes the rest of its line.
    const bool is_statement = &among == &statements_;
    replace_alike(
        old, among,
        fmt::format(fmt::runtime(written(pattern)), text(old) + (is_statement ? "\n" : "")));
  }

  void copy_value() {
    if (values_.empty()) return;
    const Span old = any_of(values_);
    replace_alike(old, values_, "(" + text(any_of(values_)) + ")");
  }

  void pass_value() {
    if (values_.empty()) return;
    const Span old = any_of(values_);
    const std::string name = writer_.write("NEW");
    replace_alike(old, values_, fmt::format("{}({})", name, text(old)));
    code_.insert(0, written(fmt::format("T=V or J function {}(it) PASSING end ", name)));
  }

  // Moves code into a function, where a rule that looks only at the nodes around it will miss it.
  void hide(const std::vector<Span>& among, std::string_view keyword) {
    if (among.empty()) return;
    const Span old = any_of(among);
    const std::string name = writer_.write("NEW");
    const std::string function =
        fmt::format(" function {}() {} {}\nend ", name, keyword, text(old));
    // Further down, more locals are in sight.
    const uint32_t later = any_of(statements_).begin;
    const auto is_before = [&](Span each) { return each.begin < later && text(each) == text(old); };
    const uint32_t at = std::ranges::any_of(among, is_before) ? 0 : later;
    replace_alike(old, among, name + "()");
    code_.insert(at, function);
  }

  // Each occurrence becomes any of the spellings.
  void rename(const std::string& name, const std::vector<std::string>& spellings) {
    std::ranges::sort(names_, std::greater(), &Span::begin);
    for (const Span each : names_) {
      if (text(each) == name) replace(each, any_of(spellings));
    }
    if (name == "x" || name == "y" || name == "k") code_.insert(0, spellings[0] + "=" + name + " ");
  }

  // The table has two names, so that stores and reads need not look alike.
  void make_field() {
    const std::string& name = any_of(variables_);
    rename(name, {"box." + name, "box." + name, "box." + name, "twin." + name});
    code_.insert(0, "box={} twin=box ");
  }

  void make_local() {
    if (assignments_.empty() || writer_.below(2) == 0) {
      code_.insert(0, fmt::format("local {0}={0} ", any_of(variables_)));
    } else {
      code_.insert(any_of(assignments_).begin, " local ");
    }
  }

  std::string code_;
  ProgramWriter& writer_;
  std::vector<Span> statements_, assignments_, values_, numbers_, strings_, names_, operators_;
  std::vector<Span> callees_, last_arguments_;
  std::vector<Span> later_arguments_;  // The last of several, with its comma.
  std::vector<std::string> variables_ = {"x", "y", "k"};
};

}  // namespace tcart::minify::testing
