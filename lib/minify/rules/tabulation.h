#pragma once

#include <optional>
#include <vector>

#include "analysis/tree/build.h"
#include "minify/rules/calculator.h"

// Expressions as tables of what they give.
namespace tcart::minify {

using namespace analysis;

struct Sample {
  Fix input, output;
};

struct ByteString {
  Tree text;
  int skipped = 0;  // How many of the first numbers it leaves out.
};

// The lightest Strings whose bytes agree with the numbers in the bits that matter. A builtin takes
// nil for 0, so zeros at either end may be left out.
std::vector<ByteString> strings_for(std::vector<Fix> values, DemandedBits demand, Symbols& symbols);

// The one variable in an expression that is not always the same, at its first read.
Ref only_variable(Ref expression, const Facts& facts);

// What an expression gives when `subject` has each of these values, if it is always a number or
// taken for one. The subject is a part of it, or a variable that stands for all its reads.
std::optional<std::vector<Sample>> samples_of(Ref expression, Ref subject,
                                              const std::vector<Fix>& inputs, const Facts& facts);

// Calls of ord() that give the samples' outputs, one after another, as `place` counts up from 1.
std::vector<Tree> lookups_of(const std::vector<Sample>& samples, Ref place, DemandedBits demand,
                             const Facts& facts);

}  // namespace tcart::minify
