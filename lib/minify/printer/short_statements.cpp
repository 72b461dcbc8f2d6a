#include <algorithm>
#include <utility>

#include "minify/printer/short_printer.h"

namespace tcart::minify {
namespace {

// PICO-8 loses count of a condition's parentheses at an `if` or `while` inside it.
bool hides_a_condition(Ref condition) {
  return std::any_of(condition.begin(), condition.end(), [](const Node& node) {
    return node.kind == Kind::If || node.kind == Kind::While;
  });
}

// The `if` that makes up an `else`, and so can be an `elseif`.
Ref chained_branch(Ref node) {
  const Ref otherwise = node[2];
  const Ref first = otherwise ? otherwise[0] : Ref();
  return first.is(Kind::If) && first.end() == otherwise.end() ? first : Ref();
}

}  // namespace

std::string print_shortest(Ref tree, const Symbols& symbols, const Names& names) {
  std::string text;
  ShortPrinter(symbols, names, text).print(tree);
  return text;
}

int measure(Ref tree, const Symbols& symbols) { return ShortPrinter(symbols).print(tree); }

int ShortPrinter::print(Ref tree) {
  if (tree.is(Kind::Block)) {
    block(tree, Follower::LineEnd);
  } else if (tree.is_statement()) {
    statement(tree, Follower::LineEnd);
  } else {
    one_line_ = true;
    value(tree, {});
  }
  return out_.weight;
}

void ShortPrinter::block(Ref statements, Follower follower) {
  for (const Ref node : statements.children()) {
    out_.edge.starts_statement = true;
    if (node.end() == statements.end()) return cached_statement(node, follower);
    if (node.kind() == Kind::Return) {
      // Lua allows it only at the end of a block.
      out_.keyword("do");
      statement(node, Follower::End);
      out_.keyword("end");
      continue;
    }
    const Ref next(node.end());
    const bool chooses = node.kind() == Kind::If || node.kind() == Kind::While;
    cached_statement(node, chooses && (next.is(Kind::Label) || is_print_statement(next))
                               ? Follower::Mark
                               : Follower::Word);
  }
}

void ShortPrinter::cached_statement(Ref node, Follower follower) {
  StatementWeight* const known =
      cache_ != nullptr && !condition_.open ? cache_->find(node, one_line_) : nullptr;
  if (known == nullptr) return statement(node, follower);
  const auto surroundings =
      static_cast<uint8_t>(2 * static_cast<int>(follower) + (environment_ < 0 ? 0 : 1));
  if (known->surroundings == StatementWeight::kUnknown) {
    const TokenWriter before = std::exchange(out_, {});
    const int turned_down_before = turned_down_;
    statement(node, follower);
    *known = {out_.weight, surroundings, turned_down_ != turned_down_before, out_.first, out_.edge};
    out_ = before;
  }
  if (known->surroundings != surroundings) return statement(node, follower);
  out_.make_way(known->first, known->weight, known->last);
  turned_down_ += known->turned_down ? 1 : 0;
}

void ShortPrinter::statement(Ref node, Follower follower) {
  const bool ends_line = follower == Follower::LineEnd;
  switch (node.kind()) {
    case Kind::Assign:
    case Kind::Local: return assignment(node, ends_line);
    case Kind::Compound:
      value(node[0], {});
      // `~=` means "not equal".
      node.op() == Op::BitXor ? out_.put("^^", 2, Edge::Kind::Plain) : operation(node.op());
      out_.mark('=');
      return value(node[1], {.ends_line = ends_line});
    case Kind::If:
    case Kind::While: return conditional(node, follower);
    case Kind::For:
    case Kind::ForIn: return loop(node);
    case Kind::Perform: return value(node[0], {.ends_line = ends_line});
    case Kind::Do:
      out_.keyword("do");
      block(node[0], Follower::End);
      return out_.keyword("end");
    case Kind::Repeat:
      out_.keyword("repeat");
      block(node[0], Follower::Until);
      out_.keyword("until");
      return value(node[1], {.ends_line = ends_line});
    case Kind::Return:
      out_.keyword("return");
      return values(node.children(), {.spreads = true, .ends_line = ends_line});
    case Kind::Goto: out_.keyword("goto"); return free_name(&Names::labels, node.id());
    case Kind::Label: return label(node);
    default: return out_.keyword("break");
  }
}

void ShortPrinter::label(Ref node) {
  out_.put("::", 2, Edge::Kind::Plain);
  free_name(&Names::labels, node.id());
  out_.put("::", 2, Edge::Kind::Plain);
}

void ShortPrinter::assignment(Ref node, bool ends_line) {
  const bool local = node.kind() == Kind::Local;
  const Ref::Siblings sources = node.children(node.targets());
  const Ref target(node.begin() + 1);
  const Ref first = sources.empty() ? Ref() : *sources.begin();
  if (local) out_.keyword("local");
  // `local function` can name itself, and so would hide an outer variable of that name.
  if (first.is(Kind::Function) && node.count() == 2 && target.is(Kind::Variable) &&
      (!local || mentions(first, target.id()))) {
    out_.keyword("function");
    name(target);
    return function_body(first);
  }
  values({target.begin(), sources.begin().at}, {});
  if (!first) {
    out_.edge.takes_suffix = false;
    return;
  }
  out_.mark('=');
  values(sources, {.spreads = node.targets() > 1 && 2 * node.targets() > node.count(),
                   .ends_line = ends_line});
}

void ShortPrinter::loop(Ref node) {
  const bool counts = node.kind() == Kind::For;
  const int targets = counts ? 1 : node.targets();
  const Ref body = node.last();
  const VariableId outer = std::exchange(environment_, environment_of(node));
  out_.keyword("for");
  values(node.children(0, targets), {});
  counts ? out_.mark('=') : out_.keyword("in");
  constexpr int kIteratorParts = 3;
  values({node[targets].begin(), body.begin()},
         {.spreads = !counts && node.count() - targets - 1 < kIteratorParts});
  out_.keyword("do");
  block(body, Follower::End);
  out_.keyword("end");
  environment_ = outer;
}

void ShortPrinter::conditional(Ref node, Follower follower) {
  if (hides_a_condition(node[0])) return longhand(node);

  // An `if` would take the `else` for its own. Before `until`, a label does not end its block.
  Ref innermost = node;
  while (const Ref chained = chained_branch(innermost)) innermost = chained;
  const bool closed_by_follower =
      follower == Follower::End || follower == Follower::LineEnd ||
      (follower == Follower::Else && (node.is(Kind::While) || innermost[2])) ||
      (follower == Follower::Until && !innermost.last().last().is(Kind::Label));
  if (one_line_) {
    if (closed_by_follower) return shorthand(node, follower);
    ++turned_down_;
    return longhand(node);
  }

  const TokenWriter before = out_;
  const size_t begin = out_.text != nullptr ? out_.text->size() : 0;
  const int turned_down_before = turned_down_;
  shorthand(node, closed_by_follower ? follower : Follower::LineEnd);
  if (turned_down_ == turned_down_before) return;

  const auto weight_with_separator = [&] {
    const bool separated = follower != Follower::LineEnd &&
                           out_.needs_separator(follower == Follower::Mark ? '?' : 'e');
    return out_.weight + (separated ? 1 : 0);
  };
  const auto keep_if_lighter = [&](auto write) {
    const int weight = weight_with_separator();
    const TokenWriter earlier = std::exchange(out_, before);
    const std::string earlier_text = out_.text != nullptr ? out_.text->substr(begin) : "";
    if (out_.text != nullptr) out_.text->resize(begin);
    write();
    if (weight_with_separator() < weight) return;
    out_ = earlier;
    if (out_.text != nullptr) out_.text->replace(begin, std::string::npos, earlier_text);
  };
  if (closed_by_follower && follower != Follower::LineEnd)
    keep_if_lighter([&] { shorthand(node, Follower::LineEnd); });
  keep_if_lighter([&] { longhand(node); });
}

void ShortPrinter::shorthand(Ref node, Follower follower) {
  const bool was_one_line = std::exchange(one_line_, true);
  out_.keyword(node.is(Kind::If) ? "if" : "while");
  shorthand_condition(node);
  // A shorthand needs a token after its condition, and one other than `do`.
  const Ref first = node[1][0];
  const bool starts_with_do =
      first.is(Kind::Do) || (first.is(Kind::Return) && first.end() != node[1].end());
  if (first ? starts_with_do : !node[2] && follower == Follower::LineEnd) out_.mark(';');
  branches(node, follower);
  if (follower == Follower::LineEnd) out_.end_line();
  one_line_ = was_one_line;
}

// The condition must start with a parenthesis, and open no other once that has closed. So
// `if(a+b)*c` needs no more, and `if(a)and b` saves a space.
void ShortPrinter::shorthand_condition(Ref node) {
  out_.mark('(');
  const size_t begin = out_.text != nullptr ? out_.text->size() : 0;
  const char first = std::exchange(out_.first, 0);
  condition_ = {.open = true};
  value(node[0], {.starts_condition = true});

  if (std::exchange(out_.first, first) == '(' && condition_.groups == 1) {
    --out_.weight;
    if (out_.text != nullptr) out_.text->erase(begin, 1);
  } else if (condition_.has_spare_space &&
             (out_.edge.kind != Edge::Kind::Word || is_print_statement(node[1][0]))) {
    if (out_.text != nullptr) (*out_.text)[condition_.spare_space] = ')';
  } else {
    out_.mark(')');
  }
  condition_ = {};
  out_.edge.takes_suffix = true;
}

// PICO-8 takes `do` for `then`.
void ShortPrinter::longhand(Ref node) {
  out_.keyword(node.is(Kind::If) ? "if" : "while");
  value(node[0], {});
  out_.keyword("do");
  branches(node, Follower::End);
  out_.keyword("end");
}

void ShortPrinter::branches(Ref node, Follower follower) {
  while (const Ref chained = chained_branch(node)) {
    block(node[1], Follower::Else);
    out_.keyword("elseif");
    value(chained[0], {});
    out_.keyword("do");
    node = chained;
  }
  if (const Ref otherwise = node[2]) {
    block(node[1], Follower::Else);
    out_.keyword("else");
    return block(otherwise, follower);
  }
  block(node[1], follower);
}

}  // namespace tcart::minify
