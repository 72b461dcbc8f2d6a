#pragma once

#include <vector>

#include "minify/rules/rule.h"

// Adding the same to each of a set of arguments.
namespace tcart::minify {

// The sum of the terms that are always the same.
Fix constant_part(Ref sum, const Facts& facts);
// A sum with `offset` added to its constant part.
Tree offset_by(Ref sum, Fix offset, const Facts& facts);

// The sums to change in order to change all the arguments: an argument itself, or else what is
// assigned to a variable that only ever adds to those arguments.
std::vector<Ref> sums_behind(const std::vector<Ref>& arguments, const Facts& facts);

// Whether none of the nodes is inside another, so that one Edit can replace them all.
bool are_apart(std::vector<Ref> nodes);

}  // namespace tcart::minify
