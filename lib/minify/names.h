#pragma once

#include "analysis/facts.h"
#include "minify/printer/printer.h"

namespace tcart::minify {

using namespace analysis;

// Lets the Keys change that the cart can only ever reach by writing them out.
void release_keys(const Facts& facts, const std::vector<std::string>& kept_names);

// The lightest names. Variables that are never needed at the same time share one.
Names choose_names(const Facts& facts);

// The names of the source, where there are any, for showing code to its author.
Names source_names(const Facts& facts);

// The lightest text for a program that keeps the names of its variables and fields.
std::string lay_out(syntax::Block program, const ByteWeights& weights);

}  // namespace tcart::minify
