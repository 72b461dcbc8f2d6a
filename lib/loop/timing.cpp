#include "loop/timing.h"

#include <algorithm>
#include <limits>

#include "analysis/tree/import.h"
#include "syntax/parser.h"

namespace tcart::loop {

SourceTiming::SourceTiming(std::string_view code, int fps)
    : source_(syntax::parse(code)),
      symbols_(kUnitWeights),
      program_(analysis::import_program(source_, {}, symbols_)),
      facts_(symbols_) {
  facts_.analyse(program_.root());
  timing_ = find_timing(facts_, fps);
  // A cycle with few knobs has the least choice, so it comes first.
  std::ranges::stable_sort(timing_.cycles, {},
                           [](const analysis::Cycle& cycle) { return cycle.knobs.size(); });
}

// A node knows only where it starts, so this is the shortest of its sort that holds all of it.
Span SourceTiming::span_of(analysis::Ref node) const {
  uint32_t last = 0;
  for (const analysis::Ref part : node.nodes()) last = std::max(last, part->origin);
  Span best = {node->origin, std::numeric_limits<uint32_t>::max()};
  const auto consider = [&](Span span) {
    if (span.begin == node->origin && span.end > last && span.end < best.end) best = span;
  };
  syntax::walk(
      source_,
      [&](const syntax::Stmt& statement) {
        if (node.is_statement()) consider(statement.span);
      },
      [&](const syntax::Expr& expr) {
        if (!node.is_statement() && is_call(expr) == node.is_call()) consider(expr.span);
      });
  return best.end == std::numeric_limits<uint32_t>::max() ? Span{best.begin, last + 1} : best;
}

}  // namespace tcart::loop
