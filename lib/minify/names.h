#pragma once

#include <memory>
#include <vector>

#include "analysis/facts.h"
#include "minify/printer/printer.h"

namespace tcart::minify {

using namespace analysis;

// Lets the Keys change that the cart can only ever reach by writing them out.
void release_keys(const Facts& facts, const std::vector<std::string>& kept_names);

class NameSupply;
class VariableNamer;

// By id, which name of the supply each would like, or -1.
struct NameWishes {
  std::vector<int> variables = {}, keys = {}, labels = {};

  bool empty() const { return variables.empty() && keys.empty() && labels.empty(); }
};

// Knows which names a program allows. Variables that are never needed at the same time can share.
class Namer {
 public:
  Namer(const Facts& facts, const NameSupply& supply);
  Namer(const Namer&) = delete;
  Namer& operator=(const Namer&) = delete;
  ~Namer();

  Names lightest() const;
  // Each wish that cannot be met is changed to one that can.
  Names grant(NameWishes& wishes) const;
  bool clash(VariableId a, VariableId b) const;

 private:
  const Facts& facts_;
  const NameSupply& supply_;
  std::unique_ptr<VariableNamer> variables_;
};

// With no wishes, the lightest.
Names choose_names(const Facts& facts, NameWishes wishes = {});

// The names of the source, where there are any, for showing code to its author.
Names source_names(const Facts& facts);

// The lightest text for a program that keeps the names of its variables and fields.
std::string lay_out(syntax::Block program, const ByteWeights& weights);

}  // namespace tcart::minify
