#pragma once

#include <array>
#include <vector>

#include "minify/printer/printer.h"
#include "minify/printer/token_writer.h"

namespace tcart::minify {

// What a statement weighed, for as long as neither it nor its surroundings change.
struct StatementWeight {
  static constexpr uint8_t kUnknown = 0xff;

  int weight = 0;
  uint8_t surroundings = kUnknown;
  bool turned_down = false;
  char first = 0;
  Edge last = {};
};

// Finds the weights of a program's statements for an edited copy of it.
class WeightCache {
 public:
  void reset(Ref program);
  void forget_copy() { stretches_.clear(); }
  // The copy has `count` nodes of the program, from `original`, at `copy`. In order of position.
  void note_copy(const Node* original, const Node* copy, ptrdiff_t count);
  // Null if the statement was changed.
  StatementWeight* find(Ref statement, bool one_line);

 private:
  struct Stretch {
    const Node *begin, *end, *original;
  };

  Ref program_;
  std::vector<Stretch> stretches_;
  std::vector<std::array<StatementWeight, 2>> weights_;  // By node.
};

// Behind print_shortest() and measure(). The one real choice is whether an `if` or `while` takes
// the shorthand, since that forbids line ends within it, and so most other shorthand. It is written
// short first, and the other ways are tried only if that turned something down.
class ShortPrinter {
 public:
  ShortPrinter(const Symbols& symbols, const Names& names, std::string& text)
      : symbols_(symbols), names_(&names), out_{.text = &text} {}
  explicit ShortPrinter(const Symbols& symbols, WeightCache* cache = nullptr)
      : symbols_(symbols), cache_(cache) {}

  // Gives the weight.
  int print(Ref tree);

 private:
  // What comes after a statement. LineEnd is an outer shorthand's, or the end of the code.
  enum class Follower : uint8_t { Word, Mark, End, Until, Else, LineEnd };
  enum class Side : uint8_t { Left, Right };

  // Where a value stands.
  struct Spot {
    bool spreads = false;    // All of a call's results would be used.
    bool ends_line = false;  // A line end comes next in any case.
    bool starts_condition = false;
  };

  // The parentheses of a shorthand's condition, as it is being written.
  struct Condition {
    bool open = false;
    int depth = 0;
    int groups = 0;  // Pairs that are inside no other.
    // A space before `and` or `or` that `)` could replace, having no parenthesis after it.
    bool has_spare_space = false;
    size_t spare_space = 0;
  };

  // short_statements.cpp
  void block(Ref statements, Follower follower);
  void cached_statement(Ref node, Follower follower);
  void statement(Ref node, Follower follower);
  void assignment(Ref node, bool ends_line);
  void loop(Ref node);
  void conditional(Ref node, Follower follower);
  void shorthand(Ref node, Follower follower);
  void shorthand_condition(Ref node);
  void longhand(Ref node);
  void branches(Ref node, Follower follower);
  void label(Ref node);

  // short_expressions.cpp
  void value(Ref node, Spot spot);
  void values(Ref::Siblings list, Spot last);
  void bare_value(Ref node, Spot spot);
  void operand(Ref node, Side side, Op op, Spot spot);
  void operation(Op op);
  void number(Fix value, bool before_power);
  void string(TextId id);
  void name(Ref node);
  void free_name(const std::vector<std::string> Names::*table, int id);
  void word(std::string_view token);
  void key(Ref node);
  void suffixed(Ref node);
  void arguments(Ref::Siblings list);
  bool is_print_call(Ref node) const;
  bool is_print_statement(Ref node) const;
  bool try_print_shorthand(Ref call, bool ends_line);
  void function_body(Ref function);
  VariableId environment_of(Ref holder) const;
  void in_parens(Ref node);
  void open_paren();
  void close_paren();

  const Symbols& symbols_;
  const Names* names_ = nullptr;
  WeightCache* cache_ = nullptr;
  TokenWriter out_;
  Condition condition_;
  VariableId environment_ = -1;  // The variable that is called _ENV.
  bool one_line_ = false;        // Inside a shorthand.
  int turned_down_ = 0;          // Shorthands that were not used, for want of a line end.
};

}  // namespace tcart::minify
