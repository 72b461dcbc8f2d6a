#pragma once

#include <map>
#include <optional>
#include <vector>

#include "minify/rules/rule.h"

namespace tcart::minify {

// Pieces of code that are alike but for their constants and temporaries, as the turns of a loop.
class Series {
 public:
  Series(Ref::Siblings first, const Facts& facts) : first_(first), facts_(facts) {}

  // Takes one more turn on, if it is like the first.
  bool add(Ref::Siblings turn);
  int turns() const { return turns_; }

  // Loops that run each turn in order. `finish` makes statements of a turn's code.
  std::vector<Tree> loops(const std::function<Tree(Tree)>& finish, Proposals& out) const;

 private:
  // What differs at one place: a number that is added there, or else a string.
  struct Column {
    std::vector<Fix> numbers = {};
    std::vector<Ref> texts = {};

    std::optional<Fix> step() const;
    Tree list() const;
  };
  using Values = std::map<Ref, Tree>;

  bool match(Ref a, Ref b, Ref::Siblings turn);
  bool is_temporary(Ref name, Ref::Siblings turn) const;
  Tree turn_with(Ref::Siblings code, const Values& values) const;
  Tree lookup(const Column& column, const Tree& place) const;
  std::optional<Tree> counted_loop(Fix first, Fix step, VariableId counter,
                                   const std::function<Tree(Tree)>& finish) const;
  std::optional<Tree> unpacking_loop(const std::function<Tree(Tree)>& finish, Proposals& out) const;

  Ref::Siblings first_;
  const Facts& facts_;
  int turns_ = 1;
  std::map<Ref, Column> columns_;

  // Of the turn that is being matched.
  std::vector<std::pair<Ref, Ref>> differences_;
  std::vector<std::pair<VariableId, VariableId>> temporaries_;
};

}  // namespace tcart::minify
