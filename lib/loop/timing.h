#pragma once

#include <string_view>

#include "analysis/periods.h"
#include "base/diagnostic.h"

namespace tcart::loop {

// The analysis of a cart's periods, and where in its code the findings are.
class SourceTiming {
 public:
  // Throws CartError if the code does not parse.
  SourceTiming(std::string_view code, int fps);

  const analysis::Timing& timing() const { return timing_; }
  // Of an expression or statement.
  Span span_of(analysis::Ref node) const;

 private:
  syntax::Block source_;
  analysis::Symbols symbols_;
  analysis::Tree program_;
  analysis::Facts facts_;
  analysis::Timing timing_;
};

}  // namespace tcart::loop
